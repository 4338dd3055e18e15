package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A kind is what all the cells of a column are.
type kind uint8

const (
	empty kind = iota
	wholeNumbers
	otherNumbers // some have a fraction
	dates
	flags // yes and no, in words
	dictionaries
	words
)

// A column is what the sample shows about one column of the table.
type column struct {
	at      int
	heading heading.Heading
	// cells leaves out the empty ones and missing values.
	cells    []string
	distinct map[string]bool
	kind     kind
	// full says that three rows in four have a cell, and unique that every row has a different one.
	full, unique bool
	// counter says that the cells count up by one. Times says that they are dates, or that nine in ten are plainly Unix times.
	counter, times bool
}

func (t *table) newColumn(at int) *column {
	present := t.body.column(at)
	c := &column{at: at, heading: heading.Parse(value.At(t.header, at)), cells: slices.DeleteFunc(slices.Clone(present), value.IsMissing)}
	c.distinct = distinct(c.cells)
	c.full, c.unique = 4*len(present) >= 3*len(t.body), len(c.distinct) == len(t.body)
	c.counter = c.unique && isCounter(c.cells)
	switch {
	case len(c.cells) == 0:
	case all(c.cells, isWhole):
		c.kind = wholeNumbers
	case all(c.cells, value.IsNumber):
		c.kind = otherNumbers
	case all(c.cells, format.IsDate):
		c.kind = dates
	case all(c.cells, isFlag) && slices.ContainsFunc(c.cells, func(cell string) bool { return len(cell) > 1 }):
		c.kind = flags
	case all(c.cells, func(cell string) bool { return cell[0] == '{' && (cell == "{}" || strings.Contains(cell, ":")) }):
		c.kind = dictionaries
	default:
		c.kind = words
	}
	c.times = c.kind == dates || c.isNumeric() && 10*count(c.cells, value.IsClearlyTime) >= 9*len(c.cells)
	return c
}

// distinct takes 2.0 for 2, since a tool may have made floats of one column.
func distinct(cells []string) map[string]bool {
	set := make(map[string]bool, len(cells))
	for _, cell := range cells {
		set[strings.TrimSuffix(cell, ".0")] = true
	}
	return set
}

func isWhole(cell string) bool {
	digits := strings.TrimSuffix(strings.TrimPrefix(cell, "-"), ".0")
	if digits != "" && strings.Trim(digits, "0123456789") == "" {
		return true
	}
	// R writes 1e+05, and numpy 1.000000e+00.
	number, err := format.ParseNumber(cell, true)
	return err == nil && strings.Contains(cell, "+") && number == float64(int64(number))
}

func (c *column) isNumeric() bool { return c.kind == wholeNumbers || c.kind == otherNumbers }

func (c *column) isWordsOrWhole() bool { return c.kind == words || c.kind == wholeNumbers }

// mayBeIDs reports whether the cells could be users' names or numbers.
func (c *column) mayBeIDs() bool { return c.isWordsOrWhole() && !c.hasNegatives() }

// namesSomebody reports whether the heading is one such as user, id or member_name.
func (c *column) namesSomebody() bool { return c.heading.Is(heading.Person|heading.Identifier, 0) }

func (c *column) hasNegatives() bool {
	return c.isNumeric() && slices.ContainsFunc(c.cells, func(cell string) bool { return cell[0] == '-' })
}

// differsInKind reports whether one has only numbers, and the other none.
func (c *column) differsInKind(other *column) bool {
	return c.isNumeric() && !slices.ContainsFunc(other.cells, value.IsNumber) || other.isNumeric() && !slices.ContainsFunc(c.cells, value.IsNumber)
}

// numbersRows reports whether, by its heading, the column holds the rows' own numbers or names, as pandas, R and databases write them.
func (t *table) numbersRows(c *column) bool {
	h := c.heading
	if t.header == nil || len(t.filledColumns()) < 3 {
		return false
	}
	switch {
	case len(h) == 0 || h[0] == "unnamed" || slices.Equal(h, heading.Heading{"level", "0"}): // pandas
		return c.counter || c == t.filledColumns()[0] && (c.unique || c.kind == wholeNumbers)
	case slices.Equal(h, heading.Heading{"x"}) && c.counter: // R's read.csv
		return true
	case len(h) == 1 && h.IsPlaceholder(): // readr's ...1
		return c.counter && strings.HasPrefix(t.header[c.at], "...")
	}
	// Such as id, edge_no or row.
	return h.Only(heading.Identifier|heading.Edge) && (h.Form() == heading.ByID || h.Has(heading.Edge)) && c.unique
}

func (t *table) filledColumns() []*column {
	if t.nonEmpty == nil {
		t.nonEmpty = slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return c.kind == empty })
	}
	return t.nonEmpty
}

// isCounter reports whether there are at least two cells, which count up by one.
func isCounter(cells []string) bool {
	first, ok := format.ParseDigits(value.At(cells, 0))
	for i, cell := range cells {
		ok = ok && cell == strconv.FormatUint(first+uint64(i), 10)
	}
	return ok && len(cells) >= 2
}

func isFlag(cell string) bool { _, ok := value.Flag(cell); return ok }

func isNumberOrDate(cell string) bool { return value.IsNumber(cell) || format.IsDate(cell) }
