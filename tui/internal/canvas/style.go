package canvas

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/bloomvine/bloomvine/internal/palette"
)

// A Style is one colour, joined by | with any of [Bold], [Reverse] and [Underline].
// Colour is never the only signal: pair it with a glyph or a word.
type Style uint16

// The colours. Each means the same on every screen.
const (
	Plain  Style = iota // the terminal's own text colour
	Muted               // labels, units, explanations
	Faint               // borders, axes, clear bits; too pale on white for words
	Accent              // the focus, the selection, keys to press
	Good                // trust, gains, what is new, a right answer
	Bad                 // distrust, losses, errors, false positives
	Warn                // pending, estimated, not saved
	Info                // data: set bits, bars

	firstHeat
	firstCommunity = firstHeat + heatLevels
	// colours is a power of two, so that the attributes have bits of their own.
	colours = 2 * firstCommunity
)

// The attributes, which also show without colour.
const (
	Bold Style = colours << iota
	Reverse
	Underline

	styles
)

const heatLevels = 8

// Heat returns the colour of a share from 0 to 1, from cold to hot.
func Heat(share float64) Style {
	return firstHeat + Style(min(max(int(share*heatLevels), 0), heatLevels-1))
}

// Series returns the colour of the i-th of several things that are compared.
func Series(i int) Style {
	series := [...]Style{Info, Warn, Good, Heat(0.6), Accent, Bad}
	return series[i%len(series)]
}

// Community returns the colour of the i-th community.
func Community(i int) Style { return firstCommunity + Style(i%len(palette.Communities)) }

// We never ask the terminal for its background, so every colour has a middle
// lightness, which reads on black and on white. Of the 16 basic colours, yellow,
// cyan and dark blue fail on one or the other, and are left out.
var inks = [colours]lipgloss.CompleteColor{
	Muted:  {TrueColor: string(palette.Grey), ANSI256: "243"},
	Faint:  {TrueColor: string(palette.Grey), ANSI256: "243"},
	Accent: {TrueColor: string(palette.Accent), ANSI256: "99", ANSI: "5"},
	Good:   {TrueColor: string(palette.Trust), ANSI256: "29", ANSI: "2"},
	Bad:    {TrueColor: string(palette.Distrust), ANSI256: "167", ANSI: "1"},
	Warn:   {TrueColor: string(palette.Doubt), ANSI256: "136", ANSI: "9"},
	Info:   {TrueColor: string(palette.Data), ANSI256: "32", ANSI: "12"},

	firstHeat: {TrueColor: "#2b8fb8", ANSI256: "31", ANSI: "12"},
	{TrueColor: "#3287e0", ANSI256: "32", ANSI: "12"},
	{TrueColor: "#6b78f0", ANSI256: "63", ANSI: "12"},
	{TrueColor: "#9668f0", ANSI256: "99", ANSI: "5"},
	{TrueColor: "#c457c4", ANSI256: "133", ANSI: "5"},
	{TrueColor: "#dc4f8e", ANSI256: "168", ANSI: "5"},
	{TrueColor: "#e2533c", ANSI256: "167", ANSI: "1"},
	{TrueColor: "#d66a00", ANSI256: "166", ANSI: "1"},
}

func init() {
	nearest := [len(palette.Communities)][2]string{
		{"32", "12"}, {"172", "9"}, {"29", "2"}, {"133", "5"}, {"100", "2"}, {"99", "12"}, {"37", "9"}, {"168", "5"}, {"137", "2"}, {"67", "12"},
	}
	for i, colour := range palette.Communities {
		inks[Community(i)] = lipgloss.CompleteColor{TrueColor: string(colour), ANSI256: nearest[i][0], ANSI: nearest[i][1]}
	}
}

// A Palette holds the escape string that starts each [Style].
// The zero Palette draws bare text.
type Palette [styles]string

// NewPalette builds the escape strings for a colour profile.
// With [termenv.Ascii], which NO_COLOR selects, only the attributes remain.
func NewPalette(profile termenv.Profile) *Palette {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(min(profile, termenv.ANSI))
	var p Palette
	for style := range styles {
		colour := style % colours
		s := renderer.NewStyle().
			Bold(style&Bold != 0).Reverse(style&Reverse != 0).Underline(style&Underline != 0).
			Faint(colour == Faint || colour == Muted && profile >= termenv.ANSI)
		if profile != termenv.Ascii {
			s = s.Foreground(inks[colour])
		}
		p[style], _, _ = strings.Cut(s.Render("x"), "x")
	}
	return &p
}
