package table

import (
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// enoughRows of one kind show that a row of another kind above them is no data.
const enoughRows = 5

// A verdict is what the evidence says about a yes-or-no question. The higher is the stronger.
type verdict int

const (
	no verdict = iota
	maybe
	yes
)

// splitAtHeader divides a sample into titles, a header if there is one, and the body.
func (t *table) splitAtHeader(rows sample) error {
	at, isHeader := t.findHeader(rows), yes
	if at < 0 || t.options.NoHeader {
		at, isHeader = t.judgeFirstRow(rows)
	}
	if t.titles, t.body = at, rows[at:]; isHeader == yes {
		t.header, t.body = rows[at].cells, rows[at+1:]
		if t.lacksRowNamesHeading(rows[at]) {
			t.header = append([]string{""}, t.header...)
		}
	}
	if isHeader == maybe {
		return errMayBeHeader(rows[at].row, "are unlike the names below them")
	}
	return nil
}

func errMayBeHeader(first row, why string) error {
	cells := filled(first.cells)
	return model.AtLine(first.line(), model.ChoiceErrorf("%.40q and %.40q %s, so this row may be a header", value.At(cells, 0), value.At(cells, 1), why).
		Offer("read it as a header", model.OptionHeader.Set("")).Offer("read it as data", model.OptionNoHeader.Set("")))
}

// findHeader returns the position of a row that is a header by its words alone, or -1.
func (t *table) findHeader(rows sample) int {
	top := min(len(rows), maxTitleRows)
	for at, r := range rows[:top] {
		if at == 0 && t.isExportHeader(r.cells) || t.hasListedColumns(r.cells) || t.namesFields(headings(r.cells)) && !rows.mayBeNoHeader(at) {
			return at
		}
	}
	// Failing that, any words for columns will do. A title may have some too, so the lowest such row counts.
	for at := top - 1; at >= 0; at-- {
		if rows[at:].startsWithColumnWords() && rows.hasOnlyTitlesAbove(at) {
			return at
		}
	}
	return -1
}

// mayBeNoHeader reports whether a row that names the fields may be data or a title even so. Users can be called "source" and "target".
func (s sample) mayBeNoHeader(at int) bool {
	cells, below := s[at].cells, s[at+1:]
	isData := func(above sampleRow) bool { return len(above.cells) == len(cells) && below.repeats(above.cells) > 0 }
	return below.repeats(cells) >= 2 || slices.ContainsFunc(s[:at], isData) || s[at:].startsWithSentence()
}

// hasOnlyTitlesAbove reports whether each row above a likely header is a note, or else shares no cell with the data and stands apart.
func (s sample) hasOnlyTitlesAbove(at int) bool {
	header, below := s[at], s[at+1:]
	return at == 0 || all(s[:at], func(above sampleRow) bool {
		standsApart := header.gap || len(filled(above.cells)) != len(filled(header.cells))
		return isNote(above.cells) || standsApart && below.repeats(above.cells) == 0
	})
}

func (t *table) isExportHeader(cells []string) bool {
	return strings.EqualFold(strings.Join(cells, ","), t.usualOrder)
}

// hasListedColumns reports whether a row has the headings that [Options.Columns] picks.
func (t *table) hasListedColumns(cells []string) bool {
	return t.picksColumns() && all(t.options.Columns, func(entry string) bool {
		return isSkip(entry) || !value.IsNumber(entry) && slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, entry) })
	})
}

func headings(cells []string) []heading.Heading {
	parsed := make([]heading.Heading, len(cells))
	for i, cell := range cells {
		parsed[i] = heading.Parse(cell)
	}
	return parsed
}

// startsWithColumnWords reports whether most of the first row is made of words for columns, and the rows below are not.
func (s sample) startsWithColumnWords() bool {
	cells, body := filled(s[0].cells), s[1:]
	isOther := func(r sampleRow) bool { return !slices.Equal(r.cells, s[0].cells) }
	if len(cells) < 2 || !slices.ContainsFunc(body, isOther) || slices.ContainsFunc(cells, isNumberOrDate) || s.startsWithSentence() {
		return false
	}
	stems := columnWordStems(headings(cells))
	if len(stems) < 2 || 2*len(stems) < len(cells) || body.repeats(cells) > 0 {
		return false
	}
	// Below user1 and user2, user3 shows that they are names.
	hasSameStem := func(cell string) bool { return !isFlag(cell) && slices.Contains(stems, heading.Parse(cell).Stem()) }
	return !slices.ContainsFunc(body[:min(len(body), maxTitleRows)], func(r sampleRow) bool {
		return isOther(r) && slices.ContainsFunc(r.cells[:min(len(r.cells), 3)], hasSameStem)
	})
}

// columnWordStems returns the stem of each cell in a row that looks like the heading of a column.
func columnWordStems(row []heading.Heading) (stems []string) {
	for i, h := range row {
		// Such as protein1 and protein2.
		counted := i < 3 && (i > 0 && row[i-1].Precedes(h) || i+1 < len(row) && h.Precedes(row[i+1]))
		// Such as gene_id.
		endsInColumnWord := len(h) > 1 && h[len(h)-1:].Has(heading.Identifier|heading.Time|heading.Count)
		if counted || endsInColumnWord || h.IsForColumns() || h.IsPlaceholder() || h.IsLetter() {
			stems = append(stems, h.Stem())
		}
	}
	return stems
}

// lacksRowNamesHeading recognises R's write.table, which starts each row with its name, and has no heading for that.
func (t *table) lacksRowNamesHeading(header sampleRow) bool {
	body := t.withoutFooter(t.body)
	names := body.column(0)
	areOneWider := all(body, func(r sampleRow) bool { return r.width == header.width+1 })
	if !areOneWider || len(distinct(names)) < len(body) || len(body.column(header.width)) == 0 {
		return false
	}
	quoted := header.start.text[0] == '"' && body[0].start.text[0] == '"'
	isMatrix := header.cells[0] == names[0]
	// Among commas and numbers, the cell too many may come of a decimal comma.
	numbered := isCounter(names) && names[0] == "1" && (t.separator != Commas || !body.hasNumericNames())
	return quoted || isMatrix || numbered
}
