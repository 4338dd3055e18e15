package palette_test

import (
	"testing"

	"github.com/muesli/termenv"

	"github.com/bloomvine/bloomvine/internal/palette"
)

// contrasts returns a colour's contrast with white and with black, as WCAG defines it.
func contrasts(colour palette.Colour) (onWhite, onBlack float64) {
	_, luminance, _ := termenv.ConvertToRGB(termenv.RGBColor(colour)).Xyz()
	return 1.05 / (luminance + 0.05), (luminance + 0.05) / 0.05
}

func TestTextReadsOnWhiteAndOnBlack(t *testing.T) {
	for colour, least := range map[palette.Colour]float64{
		palette.Grey: 4.25, palette.Accent: 3.5, palette.Trust: 3.5, palette.Distrust: 3.5, palette.Doubt: 3.5, palette.Data: 3.5,
	} {
		if onWhite, onBlack := contrasts(colour); min(onWhite, onBlack) < least {
			t.Errorf("%s has a contrast of %.2f on white and %.2f on black, want %v", colour, onWhite, onBlack, least)
		}
	}
}
