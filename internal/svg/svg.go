// Package svg writes pictures as SVG. It uses only paths and plain text, which slide and word processors read as browsers do.
package svg

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/bloomvine/bloomvine/internal/palette"
)

// A Theme is the background of a picture, and the colour of plain text on it.
type Theme struct{ Background, Text palette.Colour }

// ThemeOf returns the dark theme or the white one.
func ThemeOf(dark bool) Theme {
	if dark {
		return Theme{Background: "#14161a", Text: "#dcdfe4"}
	}
	return Theme{Background: "#ffffff", Text: "#1c1e22"}
}

// A Drawing is a picture that is being made. Later things cover earlier ones.
type Drawing struct {
	Theme
	out bytes.Buffer
}

// New starts a picture of a size in pixels. The title is not drawn, but screen readers say it.
func New(width, height float32, theme Theme, title string) *Drawing {
	d := &Drawing{Theme: theme}
	fmt.Fprintf(&d.out, `%s<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[2]f %.0[3]f" role="img" xml:space="preserve">`+"\n<title>", xml.Header, width, height)
	d.escape(title)
	fmt.Fprintf(&d.out, "</title>\n"+`<rect width="100%%" height="100%%" fill="%s"/>`+"\n", theme.Background)
	return d
}

func (d *Drawing) escape(text string) {
	_ = xml.EscapeText(&d.out, []byte(text)) // a Buffer never fails
}

// Finish writes the picture.
func (d *Drawing) Finish(w io.Writer) error {
	d.out.WriteString("</svg>\n")
	_, err := d.out.WriteTo(w)
	return err
}

// A Paint is how a [Path] is drawn: filled, or stroked, or both.
type Paint struct {
	Fill, Stroke palette.Colour
	Width        float32
	// Opacity is full if it is 0.
	Opacity float32
	// Dash is the length of the dashes, and 0 for a solid line.
	Dash float32
	// Round rounds the ends of lines. Crisp keeps seams from showing between rectangles that touch.
	Round, Crisp bool
}

// Shape draws a path, unless it is empty.
func (d *Drawing) Shape(paint Paint, path Path) {
	if len(path) == 0 {
		return
	}
	fmt.Fprintf(&d.out, `<path fill="%s"`, cmp.Or(paint.Fill, "none"))
	if paint.Stroke != "" {
		fmt.Fprintf(&d.out, ` stroke="%s" stroke-width="%.3g"`, paint.Stroke, paint.Width)
	}
	if paint.Dash > 0 {
		fmt.Fprintf(&d.out, ` stroke-dasharray="%.3g %.3g"`, paint.Dash, paint.Dash*2/3)
	}
	if paint.Round {
		d.out.WriteString(` stroke-linecap="round"`)
	}
	if paint.Crisp {
		d.out.WriteString(` shape-rendering="crispEdges"`)
	}
	d.opacity(paint.Opacity)
	fmt.Fprintf(&d.out, ` d="%s"/>`+"\n", []byte(path))
}

func (d *Drawing) opacity(opacity float32) {
	if 0 < opacity && opacity < 1 {
		fmt.Fprintf(&d.out, ` opacity="%.2g"`, opacity)
	}
}

// An Anchor is a part of a line of text.
type Anchor string

// The anchors.
const (
	Start  Anchor = ""
	Middle Anchor = "middle"
	End    Anchor = "end"
)

// A Font is how text is drawn.
type Font struct {
	Size float32
	// Colour is that of plain text if it is empty.
	Colour          palette.Colour
	Opacity         float32
	Bold, Monospace bool
	// Anchor is the part of the text that is at x.
	Anchor Anchor
	// Length, if set, is the width to which the text is spaced.
	Length float32
}

// Text draws a line of any text, whose middle is at the height y.
func (d *Drawing) Text(x, y float32, font Font, text string) {
	const baseline = 0.35 // of the size, below the middle
	family := "Helvetica, Arial, sans-serif"
	if font.Monospace {
		family = "DejaVu Sans Mono, Menlo, Consolas, monospace"
	}
	fmt.Fprintf(&d.out, `<text x="%.1f" y="%.1f" font-family="%s" font-size="%.3g" fill="%s"`, x, y+baseline*font.Size, family, font.Size, cmp.Or(font.Colour, d.Theme.Text))
	if font.Bold {
		d.out.WriteString(` font-weight="bold"`)
	}
	if font.Anchor != Start {
		fmt.Fprintf(&d.out, ` text-anchor="%s"`, font.Anchor)
	}
	if font.Length > 0 {
		fmt.Fprintf(&d.out, ` textLength="%g"`, font.Length)
	}
	d.opacity(font.Opacity)
	d.out.WriteByte('>')
	d.escape(text)
	d.out.WriteString("</text>\n")
}
