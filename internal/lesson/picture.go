package lesson

import (
	"errors"
	"slices"
	"strings"
)

// A Picture says how much of the screen a page shows, and what it points at. The zero Picture is the whole screen.
// Only the screen knows its panes, so it is for a reviewer to check their names.
type Picture struct {
	// Shown, unless it is empty, is all that is drawn. Hidden is left out of that.
	Shown, Hidden []Part
	// Pointed has no Pane if the page points at nothing.
	Pointed Pointer
}

// A Part is a whole pane or, if it has a Name, one of the pane's rows, columns or controls.
type Part struct {
	Pane, Name string
	Line       int
}

// A Pointer marks a pane or, if it has Words, the row of that pane which shows them furthest to the left.
type Pointer struct {
	Pane, Words string
	Line        int
}

// SameParts reports whether two pictures draw the same.
func (p Picture) SameParts(other Picture) bool {
	return slices.Equal(p.Shown, other.Shown) && slices.Equal(p.Hidden, other.Hidden)
}

var pictureKeywords = []string{"show", "hide", "point"}

// take changes the picture for the pages that follow. Those before keep theirs.
func (p *Picture) take(e entry) (err error) {
	switch {
	case e.keyword == "point" && e.value() == "nothing":
		p.Pointed = Pointer{}
	case e.keyword == "point":
		p.Pointed = Pointer{e.words[0], strings.Join(e.words[1:], " "), e.line}
	case e.keyword == "show" && e.value() == "all":
		p.Shown, p.Hidden = nil, nil
	case e.keyword == "show":
		p.Hidden = nil
		p.Shown, err = parseParts(e)
	default:
		var parts []Part
		parts, err = parseParts(e)
		p.Hidden = slices.Concat(p.Hidden, parts)
	}
	return err
}

func parseParts(e entry) (parts []Part, err error) {
	for _, word := range e.words {
		pane, name, dotted := strings.Cut(strings.TrimSuffix(word, ","), ".")
		if pane == "" || dotted && name == "" {
			return nil, errors.New(`name a pane, or a pane and one of its parts, as in "grid filter.bits"`)
		}
		parts = append(parts, Part{pane, name, e.line})
	}
	return parts, nil
}
