package table

import (
	"slices"

	"github.com/bloomvine/bloomvine/netfile/internal/heading"
)

// findHeaderInComments looks at the last comment above a table that has no header of its own.
func (t *table) findHeaderInComments() {
	if t.header != nil || len(t.body) == 0 {
		return
	}
	comment := t.body[0].comment
	if t.titles == 0 && len(t.comments) > 0 {
		comment = t.comments[len(t.comments)-1]
	}
	if names := t.headerInComment(comment); names != nil && !t.options.NoHeader {
		t.header, t.headerIsComment = names, true
	} else if names == nil && t.titles == 0 {
		t.rows.countIfLikeRow(comment, t.lastComment)
	}
}

// headerInComment returns the headings in a comment such as "# FromNodeId ToNodeId Sign", or nil.
// The # may itself be the heading of the rows' numbers, which then get an empty one.
func (t *table) headerInComment(comment string) []string {
	width, body := len(t.body[0].cells), t.withoutFooter(t.body)
	numbered := isCounter(body.column(0))
	for _, by := range []Separator{t.separator, Spaces, Commas} {
		rows, _ := takeSample(position{text: comment + "\n"}, dialect{separator: by}, 1)
		if len(rows) == 0 || slices.ContainsFunc(rows[0].cells, isNumberOrDate) {
			continue
		}
		cells, words := rows[0].cells, headings(rows[0].cells)
		namesFields, areColumnWords := t.namesFields(words), append(rows, t.body...).startsWithColumnWords()
		namesOneEnd := areColumnWords && slices.ContainsFunc(words, func(h heading.Heading) bool { return h.End().NamesUser() })
		hashIsACell := cells[0] == "" && (numbered || by != Tabs) // as in #,giver,taker
		switch {
		case len(cells) == width && (namesFields || namesOneEnd || hashIsACell):
			return cells
		case len(cells) == width-1 && by == Spaces && numbered:
			// Where the users are numbers too, a column that counts up may be users.
			if !body.hasNumericNames() || (namesFields || areColumnWords) && len(body) >= enoughRows && !isCounter(body[:len(body)-1].column(1)) {
				return append([]string{""}, cells...)
			}
		}
	}
	return nil
}
