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

const (
	// maxFooterRows is the most that a report puts below its table.
	maxFooterRows = 20
	// mostProseRows is how far into a footer a row of several cells may still be taken for a sentence.
	mostProseRows = 3
)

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

// A footerRule tells totals and footers from data, by comparing a row with the first rows of data.
type footerRule struct {
	separator Separator
	width     int
	// mostWords is the most that the first cell of a row of data has. Among spaces, it is the cells after the first.
	mostWords int
	// startsFilled says that the rows of data have something in their first cell.
	startsFilled bool
	// exported says that we wrote the table, so that any text may be a name.
	exported bool
}

// footerRuleFor measures the rows down to the first that may be no data.
func (t *table) footerRuleFor(rows sample) footerRule {
	f := footerRule{separator: t.separator, width: len(t.header), exported: t.exported}
	for i, r := range rows {
		if i == 0 {
			f.startsFilled = r.cells[0] != ""
		} else if r.gap || len(filled(r.cells)) < 2 || isNote(r.cells) {
			break
		}
		f.width, f.mostWords = max(f.width, len(r.cells)), max(f.mostWords, len(strings.Fields(r.cells[0])))
	}
	if f.separator == Spaces {
		f.mostWords = f.width - 1
	}
	return f
}

// mayBeRemark is a quick test that rules out nearly every row of data as a total or a footer.
func (f *footerRule) mayBeRemark(r *row) bool {
	return r.gap || len(r.cells) < 2 || r.cells[0] == "" || r.cells[1] == "" || len(r.cells) > f.width || startsRemark(r.cells[0]) || startsRemark(r.cells[1])
}

// isTotal reports whether a row sums up so many rows above it.
func (f *footerRule) isTotal(r *row, above int) bool {
	cells := filled(r.cells)
	if len(cells) > 1 && value.IsNumber(cells[0]) && slices.Contains(dropEmptyEnd(r.cells), "") {
		cells = cells[1:] // the row's number
	}
	if f.separator == Spaces && len(cells) > 2 && strings.EqualFold(cells[0], "grand") {
		cells = cells[1:]
	}
	if !totalLabel().MatchString(cells[0]) || len(cells) > 1 && !all(cells[1:], figure().MatchString) {
		return false
	}
	// In what we wrote, "Total" may be a user, so it takes another sign.
	return !f.exported || r.gap || value.At(r.cells, 0) == "" || value.At(r.cells, 1) == "" || len(cells) == 2 && cells[1] == strconv.Itoa(above)
}

// mayBeFooter reports whether a row is part of a footer, provided that no data follows. The footer has so many
// rows above this one. Apart says that the row is set apart from the data, by those, by an empty row or by a total.
func (f *footerRule) mayBeFooter(r *row, apart bool, above int) bool {
	cells := filled(r.cells)
	words := len(strings.Fields(cells[0]))
	if f.separator == Spaces {
		words = len(cells)
	}
	alone := len(cells) == 1
	misfit := alone || len(dropEmptyEnd(r.cells)) > f.width
	isProse := f.isProse(cells, words) && (alone || above < mostProseRows)
	switch {
	case f.exported && !misfit && r.cells[0] != "" && !apart:
		return false
	case isNote(cells), misfit && startsRemark(cells[0]) && words > 1, alone && isProse:
		return true
	case len(r.cells) > 2 && r.cells[0] == "" && r.cells[1] == "" && f.startsFilled:
		return all(cells, figure().MatchString) // sums without a label
	case !apart:
		return false
	}
	// Weaker signs are enough for a row that is set apart.
	isPhrase := words > 2 || words > 1 && f.separator != Spaces
	return isProse || alone && words > 1 || startsRemark(cells[0]) && (misfit || isPhrase)
}

// isProse reports whether a row starts with clearly more words than a row of data does.
func (f *footerRule) isProse(cells []string, words int) bool {
	if words <= max(f.mostWords+1, 2) || !unicode.IsLetter([]rune(cells[0])[0]) {
		return false
	}
	// Among spaces, a row of data may just have more columns than those above it.
	return f.separator != Spaces || words > 3 && !slices.ContainsFunc(cells[:4], isNumberOrDate)
}

// withoutFooter leaves the totals and the footer out of some rows of the sample. [table.take] does the same for the whole file.
func (t *table) withoutFooter(rows sample) (data sample) {
	f := t.footerRuleFor(rows)
	kept, apart := 0, false // data[kept:] is a footer, unless more data follows
	for _, r := range rows {
		apart = apart || r.gap
		switch suspect := len(data) > 0 && (apart || f.mayBeRemark(&r.row)); {
		case suspect && f.isTotal(&r.row, len(data)):
			apart = true
		case suspect && f.mayBeFooter(&r.row, apart, len(data)-kept):
			data, apart = append(data, r), true
		default:
			data = append(data, r)
			kept, apart = len(data), false
		}
	}
	return data[:kept]
}
