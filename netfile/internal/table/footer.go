package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A report puts at most so many rows below its table. Only among the first few is one that has several cells taken for a sentence.
const maxFooterRows, mostProseRows = 20, 3

var (
	totalLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|gesamtergebnis|totale|totaal)(?: (?:records|rows|count|members|edges|général|general))?|.* (?:sub)?total):?(?: ?\(.*\))?$`)
	})
	noteText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:\(?[\d,.]+ (?:rows?|records?)(?:\)|$| (?:selected|affected|in|returned|exported))|(?:report )?(?:generated|exported|printed|created|downloaded)(?: by| on| at| from|:)(?:[ :]|$)|copyright (?:\(c\)|©|\d)|©|total(?: \w+)?: \d|page \d+ of \d)`)
	})
	figure = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:[-+(]?\d[\d., ]*(?:%| records?| rows?)?\)?)$`) })
)

// startsRemark reports whether a cell could begin a total or a note. It is a quick test, which nearly all names fail.
func startsRemark(cell string) bool {
	if len(cell) < len("©") {
		return false
	} else if cell[len(cell)-1] == ':' || strings.HasSuffix(cell, "otal") || strings.HasPrefix(cell, "©") {
		return true
	}
	word := 0
	for word < len(cell) && 'a' <= cell[word]|0x20 && cell[word]|0x20 <= 'z' {
		word++
	}
	var lower [len("gesamtergebnis")]byte
	if word < 3 || word > len(lower) {
		return false
	}
	for i := range word {
		lower[i] = cell[i] | 0x20
	}
	switch string(lower[:word]) {
	case "total", "totals", "subtotal", "subtotals", "sub", "grand", "sum", "summe", "gesamt", "gesamtergebnis", "totale", "totaal", "row", "rows", "record", "records",
		"generated", "exported", "printed", "created", "downloaded", "copyright", "confidential", "report", "source", "note", "notes", "page", "end", "filters", "filtered":
		return true
	}
	return false
}

// isNote reports whether a row is plainly a report's remark about itself.
func isNote(cells []string) bool {
	return strings.HasSuffix(cells[0], ":") || noteText().MatchString(strings.Join(cells, " "))
}

// mayBeRemark is a quick test that rules out nearly every row of data as a total or a footer.
func (t *table) mayBeRemark(r *row) bool {
	return r.gap || len(r.cells) < 2 || r.cells[0] == "" || r.cells[1] == "" || len(r.cells) > t.width || startsRemark(r.cells[0]) || startsRemark(r.cells[1])
}

// isTotal reports whether a row sums up so many rows above it.
func (t *table) isTotal(r *row, above int) bool {
	cells := filled(r.cells)
	if len(cells) > 1 && value.IsNumber(cells[0]) && slices.Contains(dropEmptyEnd(r.cells), "") {
		cells = cells[1:] // the row's number
	}
	if t.separator == Spaces && len(cells) > 2 && strings.EqualFold(cells[0], "grand") {
		cells = cells[1:]
	}
	if !totalLabel().MatchString(cells[0]) || len(cells) > 1 && !all(cells[1:], figure().MatchString) {
		return false
	}
	// In what we wrote, any text may be a name.
	return !t.exported || r.gap || cellAt(r.cells, 0) == "" || cellAt(r.cells, 1) == "" || len(cells) == 2 && cells[1] == strconv.Itoa(above)
}

// mayBeFooter reports whether a row is part of a footer, provided that no data follows.
// So many rows of that footer are above it. It is apart if there are any, or an empty row or a total.
func (t *table) mayBeFooter(r *row, apart bool, above int) bool {
	cells := filled(r.cells)
	words := len(strings.Fields(cells[0]))
	if t.separator == Spaces {
		words = len(cells)
	}
	misfit := len(cells) == 1 || len(dropEmptyEnd(r.cells)) > t.width
	// Data that is only wider than the rows before must not pass for prose.
	isProse := words > max(t.mostWords+1, 2) && unicode.IsLetter([]rune(cells[0])[0]) && (t.separator != Spaces || words > 3 && !slices.ContainsFunc(cells[:4], isNumberOrDate)) && (len(cells) == 1 || above < mostProseRows)
	switch {
	case t.exported && !misfit && r.cells[0] != "" && !apart:
		return false
	case isNote(cells), misfit && startsRemark(cells[0]) && words > 1, len(cells) == 1 && isProse:
		return true
	case len(r.cells) > 2 && r.cells[0] == "" && r.cells[1] == "" && t.startsFilled:
		return all(cells, figure().MatchString) // sums without a label
	}
	return apart && (isProse || len(cells) == 1 && words > 1 || startsRemark(cells[0]) && (misfit || words > 2 || words > 1 && t.separator != Spaces))
}

// withoutFooter leaves the totals and the footer out of some rows of the sample.
func (t *table) withoutFooter(rows sample) (data sample) {
	if len(rows) == 0 {
		return nil
	}
	// The layout may not be settled, so the rows before the first gap stand in for it.
	t.width, t.mostWords, t.startsFilled = len(t.header), 0, rows[0].cells[0] != ""
	for i := 0; i < len(rows) && (i == 0 || !rows[i].gap && len(filled(rows[i].cells)) > 1 && !isNote(rows[i].cells)); i++ {
		t.width, t.mostWords = max(t.width, len(rows[i].cells)), max(t.mostWords, len(strings.Fields(rows[i].cells[0])))
	}
	if t.separator == Spaces {
		t.mostWords = t.width - 1
	}
	kept, apart := 0, false
	for _, r := range rows {
		if apart = apart || r.gap; len(data) > 0 && (apart || t.mayBeRemark(&r.row)) {
			if t.isTotal(&r.row, len(data)) {
				apart = true
				continue
			} else if t.mayBeFooter(&r.row, apart, len(data)-kept) {
				data, apart = append(data, r), true
				continue
			}
		}
		data = append(data, r)
		kept, apart = len(data), false
	}
	return data[:kept]
}
