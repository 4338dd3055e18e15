package network_test

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
)

// A reader follows the lines and marks of a drawing as a person would who sees no colour.
// Each user's name is one capital letter.
type reader struct {
	glyphs   map[image.Point]rune
	reversed map[image.Point]bool
	// owners has the cells of each user's box or bar, and followed those of the lines that have been read.
	owners   map[image.Point]model.Name
	followed map[image.Point]bool
}

var (
	north, east, south, west = image.Pt(0, -1), image.Pt(1, 0), image.Pt(0, 1), image.Pt(-1, 0)

	compass = []image.Point{north, east, south, west}
	arrows  = map[rune]image.Point{'▲': north, '►': east, '▼': south, '◄': west}
	sides   = map[string][]image.Point{
		"│┃╎╏": {north, south}, "─━╌╍": {east, west}, "╭┏": {east, south}, "╮┓": {west, south}, "╰┗": {east, north}, "╯┛": {west, north},
	}
	styledText = regexp.MustCompile(`(?:\x1b\[([\d;]*)m)?([^\x1b]*)`)
)

// newReader reads the part of a frame, drawn without colour, that lies within an area.
func newReader(frame string, area image.Rectangle) *reader {
	r := &reader{map[image.Point]rune{}, map[image.Point]bool{}, map[image.Point]model.Name{}, map[image.Point]bool{}}
	for y, row := range strings.Split(frame, "\n") {
		at := image.Pt(0, y)
		for _, run := range styledText.FindAllStringSubmatch(row, -1) {
			for _, glyph := range run[2] {
				if at.In(area) {
					r.glyphs[at], r.reversed[at] = glyph, slices.Contains(strings.Split(run[1], ";"), "7")
				}
				at.X++
			}
		}
	}
	for at := range r.glyphs {
		if name := r.name(at); name != "" {
			r.claim(at, name)
		}
	}
	return r
}

func (r *reader) name(at image.Point) model.Name {
	if unicode.IsUpper(r.glyphs[at]) && !unicode.IsLetter(r.glyphs[at.Add(east)]) {
		return model.Name(r.glyphs[at])
	}
	return ""
}

func (r *reader) is(at image.Point, glyphs string) bool {
	return strings.ContainsRune(glyphs, r.glyphs[at])
}

// seek returns the first cell in a direction that is none of the glyphs.
func (r *reader) seek(at, towards image.Point, glyphs string) image.Point {
	for at = at.Add(towards); r.is(at, glyphs); {
		at = at.Add(towards)
	}
	return at
}

// claim gives a user the box round their name, or else its bar, or else the blank on each side.
func (r *reader) claim(at image.Point, name model.Name) {
	box := image.Rect(r.seek(at, west, " ").X, r.seek(at, north, " ").Y, r.seek(at, east, " ").X, r.seek(at, south, " ").Y)
	switch {
	case r.is(box.Min, "╭┏") && r.is(box.Max, "╯┛") && r.is(image.Pt(at.X, box.Min.Y), "─━") && r.is(image.Pt(box.Min.X, at.Y), "│┃") && !r.isBar(at, box):
	case r.reversed[at]:
		r.claimBar(at, name)
		return
	default:
		box = image.Rectangle{at.Add(west), at.Add(east)}
	}
	for y := box.Min.Y; y <= box.Max.Y; y++ {
		for x := box.Min.X; x <= box.Max.X; x++ {
			r.owners[image.Pt(x, y)] = name
		}
	}
}

// isBar tells a bar that lines happen to surround from a box.
func (r *reader) isBar(at image.Point, box image.Rectangle) bool {
	return r.reversed[at] && !r.reversed[image.Pt(box.Min.X+1, at.Y)]
}

func (r *reader) claimBar(at image.Point, name model.Name) {
	if r.reversed[at] && r.owners[at] == "" {
		r.owners[at] = name
		for _, towards := range compass {
			r.claimBar(at.Add(towards), name)
		}
	}
}

// sides returns the two directions in which a piece of line leads, or nil.
func (r *reader) sides(at image.Point) []image.Point {
	for glyphs, two := range sides {
		if r.is(at, glyphs) && r.owners[at] == "" {
			return two
		}
	}
	return nil
}

// statements returns all that the lines and the marks say, or what a reader could not make out.
func (r *reader) statements() (all []networkview.Statement, err error) {
	for at, glyph := range r.glyphs {
		towards, isHead := arrows[glyph]
		if glyph == '✗' {
			ways := slices.DeleteFunc(slices.Clone(compass), func(way image.Point) bool {
				return r.owners[at.Add(way)] == "" || !slices.Contains(r.sides(at.Sub(way)), way)
			})
			if isHead = len(ways) == 1; isHead {
				towards = ways[0]
			}
		}
		if isHead {
			s, err := r.follow(at, towards)
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		} else if s, marked := r.mark(at); marked {
			all = append(all, s)
		}
	}
	for at := range r.glyphs {
		if r.sides(at) != nil && !r.followed[at] {
			return nil, fmt.Errorf("the line at %v has no head", at)
		}
	}
	return all, nil
}

// follow goes back along a line from its head.
func (r *reader) follow(head, towards image.Point) (s networkview.Statement, err error) {
	s.To, s.Distrust = r.owners[head.Add(towards)], r.glyphs[head] == '✗'
	at := head.Sub(towards)
	for ; r.owners[at] == ""; at = at.Sub(towards) {
		two := r.sides(at)
		switch i := slices.Index(two, towards); {
		case i < 0 && towards.Y == 0 && r.is(at, "│┃╎╏"): // it passes behind
		case i < 0 || r.followed[at]:
			return s, fmt.Errorf("the line to %v breaks off or joins another at %v", head, at)
		case s.Distrust && r.is(at, "│┃─━"), !s.Distrust && r.is(at, "╎╏╌╍"):
			return s, fmt.Errorf("the line to %v is of the wrong kind at %v", head, at)
		default:
			r.followed[at], towards = true, two[1-i].Mul(-1)
		}
	}
	s.From = r.owners[at]
	return s, nil
}

// mark reads a cell of the matrix, by the name in its row and the name that its column leads up to.
func (r *reader) mark(at image.Point) (s networkview.Statement, marked bool) {
	const cells = " ·✓✗"
	row := r.seek(at, west, cells)
	s.To, s.Distrust = r.name(row), r.glyphs[at] == '✗'
	_, amongHeadings := r.glyphs[r.seek(row, west, " ▸")]
	if !r.is(at, "✓✗") || unicode.IsDigit(r.glyphs[at.Add(east)]) || s.To == "" || amongHeadings {
		return s, false
	}
	switch heading := r.seek(at, north, cells+"┊"); r.glyphs[heading] {
	case '┐':
		s.From = r.name(r.seek(heading, west, " "))
	case '┌':
		s.From = r.name(r.seek(heading, east, " "))
	default:
		s.From = r.name(heading)
	}
	return s, true
}
