package canvas

import (
	"slices"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// A Frame is the whole terminal's cells, and the zones that take the mouse.
// The zero Frame is ready for [Frame.Begin].
type Frame struct {
	width, height int
	cells         []cell
	clusters      []cluster
	zones         []zone
	pressed       *tea.MouseMsg // where the button went down, while it is
	focused       Canvas
	out           []byte
}

type cell struct {
	glyph rune // a narrow character, or covered, or ^i for clusters[i]
	style Style
}

// covered marks the cells after the first of a wide cluster.
const covered rune = 0

// A cluster is a character on whose width terminals may disagree.
type cluster struct {
	text  string
	width int
}

// Begin blanks the frame at a size, and returns all of it to draw on.
func (f *Frame) Begin(width, height int) Canvas {
	f.width, f.height = max(width, 0), max(height, 0)
	f.cells = slices.Grow(f.cells[:0], f.width*f.height)[:f.width*f.height]
	for i := range f.cells {
		f.cells[i] = cell{glyph: ' '}
	}
	f.clusters, f.zones, f.focused = f.clusters[:0], f.zones[:0], Canvas{}
	return Canvas{Size: Size{f.width, f.height}, frame: f}
}

func (f *Frame) row(y int) []cell { return f.cells[y*f.width : (y+1)*f.width] }

// set writes one cell, and blanks the rest of any cluster that was there.
func (f *Frame) set(x, y int, c cell) {
	row := f.row(y)
	if row[x].glyph <= covered {
		start := x
		for row[start].glyph == covered {
			start--
		}
		for i := range f.clusters[^row[start].glyph].width {
			row[start+i].glyph = ' '
		}
	}
	row[x] = c
}

func (f *Frame) setCluster(x, y int, c cluster, style Style) {
	for i := range c.width {
		f.set(x+i, y, cell{covered, style})
	}
	f.row(y)[x].glyph = ^rune(len(f.clusters))
	f.clusters = append(f.clusters, c)
}

// Render returns the frame as lines for the terminal.
func (f *Frame) Render(p *Palette) string {
	f.out = f.out[:0]
	for y := range f.height {
		if y > 0 {
			f.out = append(f.out, '\n')
		}
		f.out = f.appendRow(f.out, f.row(y), p)
	}
	return string(f.out)
}

func (f *Frame) appendRow(out []byte, row []cell, p *Palette) []byte {
	const showsOnBlank = Reverse | Underline
	style := Plain
	for x, c := range row {
		if c.style != style && (c.glyph != ' ' || (c.style|style)&showsOnBlank != 0) {
			if p[style] != "" {
				out = append(out, ansi.ResetStyle...)
			}
			style = c.style
			out = append(out, p[style]...)
		}
		switch {
		case c.glyph > covered:
			out = utf8.AppendRune(out, c.glyph)
		case c.glyph < covered:
			out = f.clusters[^c.glyph].appendAt(out, x)
		}
	}
	if p[style] != "" {
		out = append(out, ansi.ResetStyle...)
	}
	return out
}

// appendAt clears the cluster's cells, and afterwards puts the cursor where we
// take it to be. The rest of the line is then straight on any terminal.
func (c cluster) appendAt(out []byte, x int) []byte {
	out = append(out, ansi.EraseCharacter(c.width)...)
	out = append(out, c.text...)
	return append(out, ansi.CursorHorizontalAbsolute(x+c.width+1)...)
}
