package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// judgeFirstRow finds the first row below the titles, and weighs whether it differs in kind from the rest.
func (t *table) judgeFirstRow(rows sample) (at int, isHeader verdict) {
	for at < min(len(rows)-1, maxTitleRows) && rows.isTitle(at) {
		at++
	}
	if t.options.Header && at > 0 && len(rows[at-1].cells) > 1 && slices.ContainsFunc(rows[at].cells, isNumberOrDate) && !rows[at:].startsWithLabels() {
		at-- // the user says that there is a header, and this row is data, so the last title is the header
	}
	switch {
	case t.options.Header:
		return at, yes
	case t.options.NoHeader || len(rows) == at+1:
		return at, no
	}
	return at, t.withoutFooter(rows[at:]).judgeHeader()
}

// judgeHeader weighs whether the first row differs in kind from the rest, as words above numbers do.
func (s sample) judgeHeader() verdict {
	first, body := s[0].cells, s[1:]
	switch {
	case len(body) == 0:
		return no
	case s.startsWithLabels(), s.endsWithLabels():
		return yes
	case isCounter(first) && first[0] == "0": // pandas numbers the columns that have no name
		if len(body.column(0)) > 0 && !slices.ContainsFunc(body.names(), value.IsNumber) {
			return yes
		}
		return no
	case slices.ContainsFunc(first, isNumberOrDate) || body.repeats(first[:min(len(first), 2)]) > 0:
		return no
	}
	found, unlikeNames := no, 0
	for at, cell := range first {
		below := slices.DeleteFunc(body.column(at), value.IsMissing)
		if cell == "" || value.IsMissing(cell) || len(below) == 0 {
			continue
		}
		ofCell := judgeHeading(at, cell, below)
		if ofCell == no && at < 2 && isUnlike(cell, below) {
			unlikeNames++
		}
		found = max(found, ofCell)
	}
	switch {
	case unlikeNames < 2 || len(body) < 2:
		return found
	case len(body) >= enoughRows && !hasDigitOrAt(first[0]+first[1]) && hasDigitOrAt(body.column(0)[0]):
		return yes // plain words above ids or addresses
	}
	return max(found, maybe)
}

// judgeHeading weighs whether the first cell of a column is the heading of the cells below it.
func judgeHeading(column int, cell string, below []string) verdict {
	isColumnWord := func(text string) bool { return heading.Parse(text).IsForColumns() }
	named, holdsNames, many := isColumnWord(cell), column < 2, len(below) >= enoughRows
	aboveNumbers, aboveFlags := all(below, isNumberOrDate), all(below, isFlag)
	// Among the names, y and n may be users.
	wordAboveFlags := aboveFlags && !holdsNames && !isFlag(cell)
	switch {
	case aboveNumbers && (named || many || holdsNames), aboveFlags && named, wordAboveFlags && many:
		return yes
	case aboveNumbers, wordAboveFlags, named && holdsNames && !slices.ContainsFunc(below, isColumnWord):
		return maybe
	}
	return no
}

// hasDigitOrAt reports whether a name looks like an id or an address, and so unlike a heading.
func hasDigitOrAt(name string) bool { return strings.ContainsAny(name, "0123456789@") }

// startsWithLabels reports whether the first row could head a matrix, or a table whose first column names its rows.
func (s sample) startsWithLabels() bool {
	first, body := s[0].cells, s[1:]
	if len(first) < 3 || len(body) == 0 {
		return false
	}
	side := body.column(0)
	if first[0] == "" && len(side) == len(body) && !slices.Contains(first[1:], "") {
		return true // only the corner is empty
	}
	if !all(body, func(r sampleRow) bool { return len(r.cells) == 1 || all(r.cells[1:], isMark) }) {
		return false
	}
	// The cells are those of a matrix. What stands above them must be words, or else the same as down the side.
	top, cornerIsNumber := first[max(len(first)-max(body[0].width-1, 2), 0):], value.IsNumber(first[0])
	sameAsSide := len(body) > 2 && slices.Equal(top[:min(len(top), len(body))], side)
	return !slices.ContainsFunc(top, isMark) || sameAsSide && !cornerIsNumber
}

// endsWithLabels reports whether the first row could head a matrix whose last column names its rows.
func (s sample) endsWithLabels() bool {
	first, body := s[0].cells, s[1:]
	last, isHeading := len(body[0].cells)-1, distinct(first)
	return last > 1 && len(body) > 1 && !slices.ContainsFunc(filled(first), isMark) && all(body, func(r sampleRow) bool {
		return len(r.cells) == last+1 && isHeading[r.cells[last]] && all(r.cells[:last], isMark)
	})
}

// isUnlike reports whether the cells all have one shape, and another cell does not.
func isUnlike(other string, cells []string) bool {
	return shapeOf(other) != shapeOf(cells[0]) && all(cells, func(cell string) bool { return shapeOf(cell) == shapeOf(cells[0]) })
}

// A shape is what a name has in it besides small letters.
type shape struct{ capital, digit, space, address bool }

func shapeOf(cell string) shape {
	if strings.Contains(cell, "@") {
		return shape{address: true}
	} else if strings.ContainsFunc(cell, unicode.IsDigit) {
		return shape{digit: true}
	}
	return shape{capital: strings.ContainsFunc(cell, unicode.IsUpper), space: strings.Contains(cell, " ")}
}
