package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// isPositional reports whether the columns have no headings that mean anything, so that only their order is left to go by.
func (t *table) isPositional() bool {
	return t.header == nil || all(t.filledColumns(), func(c *column) bool { return c.heading.IsPlaceholder() || t.numbersRows(c) })
}

// endsByPosition takes the first two columns, unless the cells speak against it.
func (t *table) endsByPosition() (ends, error) {
	columns := slices.DeleteFunc(slices.Clone(t.filledColumns()), t.numbersRows)
	switch {
	case len(columns) < 2:
		return ends{}, t.errColumns("only one column has anything in it")
	case len(columns) == 2:
	case hasLinkWords(columns[0], columns[1], columns[2]):
		return ends{from: columns[0], to: columns[2]}, nil
	default:
		switch t.startsWithCounter(columns[0], columns[1], columns[2]) {
		case yes:
			columns = columns[1:]
		case maybe:
			const fields = 4 // from, to, weight and time
			return ends{}, model.ChoiceErrorf("%s counts up, and may be the rows' numbers", t.columnName(columns[0].at)).
				Offer("pass it over", t.setColumns(firstOf(columns[1:], fields)...)).Offer("read it as users", t.setColumns(firstOf(columns, fields)...))
		case no:
		}
	}
	lead := t.overlapOf(columns[0], columns[1])
	rivals := keep(t.overlaps(columns), func(o overlap) bool { return t.competes(o, lead) })
	if len(rivals) == 0 {
		return ends{from: lead.from, to: lead.to}, t.checkLead(lead, columns)
	}
	rival, leadIsNoUsers := rivals[0], lead.from.differsInKind(lead.to) || lead.from.times || lead.from.kind == otherNumbers
	switch {
	case len(rivals) == 1 && lead.ofAll == 0 && (rival.from.kind == words || leadIsNoUsers):
		return ends{from: rival.from, to: rival.to}, nil
	case rival.from.kind == words:
		return ends{}, model.ChoiceErrorf("more than two columns draw on the same names; a name with a %s needs quotes, and an adjacency list is not read", t.separator).
			Offer("if each row is one edge, say what each column holds", t.askColumns())
	}
	return ends{}, t.errColumns("the first two columns have few names in common, and %s and %s have many", t.columnName(rival.from.at), t.columnName(rival.to.at))
}

// hasLinkWords reports whether three columns read like "ann -> bob" or "ann trusts bob".
func hasLinkWords(first, second, third *column) bool {
	return third.full && third.kind == first.kind && all(second.cells, isLinkWord) && !all(first.cells, isLinkWord)
}

// isLinkWord reports whether a cell is an arrow or a verb that may stand between two names.
func isLinkWord(cell string) bool {
	_, notArrow := collect.ParseDirection(cell)
	return notArrow == nil && !unicode.IsLetter([]rune(cell)[0]) || slices.Contains([]string{"trusts", "distrusts", "follows", "blocks", "mutes", "likes", "dislikes", "knows"}, strings.ToLower(cell))
}

// competes reports whether another pair of columns that share names could be the ends, in place of the first two.
func (t *table) competes(other, lead overlap) bool {
	if other == lead || !other.from.mayBeIDs() || !other.to.mayBeIDs() {
		return false
	}
	if other.from.kind == words && other.to.kind == words {
		// If the first two share names too, a third column with the same ones suggests an adjacency list, or names split at a space.
		return lead.ofAll == 0 || (other.from == lead.from || other.from == lead.to) && other.ofFewer > 0.25
	}
	startsWithValues := lead.from.kind == otherNumbers || lead.from.times && !lead.to.times
	if lead.from.differsInKind(lead.to) || lead.from.kind == dates || startsWithValues && lead.ofAll == 0 {
		return other.from.full && other.to.full
	}
	// Weights are small numbers, and so are many ids. So the other pair must share many, and be more varied than weights are.
	const fewWeights = 12
	varied := min(len(other.from.distinct), len(other.to.distinct)) >= max(min(fewWeights, len(t.body)/3), 3)
	return lead.from.isNumeric() && lead.ofFewer < 0.25 && other.ofAll >= 0.3 && varied
}

// startsWithCounter weighs whether the first of three columns only numbers the rows.
func (t *table) startsWithCounter(first, second, third *column) verdict {
	countsFromStart := first.counter && (first.cells[0] == "0" || first.cells[0] == "1")
	thirdIsTimes := third.isNumeric() && third.times && !second.times
	if !countsFromStart || !third.full || !third.mayBeIDs() || second.differsInKind(third) || thirdIsTimes {
		return no
	}
	// Either way of reading the table gives a pair of ends. These are the shares of names that each pair has in common.
	ifUsers, ifCounter := t.overlapOf(first, second).ofAll, t.overlapOf(second, third).ofAll
	isPath := second.unique && isCounter(second.cells[:len(second.cells)-1]) && ifUsers > ifCounter // 1 2, 2 3, 3 4
	switch {
	case first.differsInKind(second), ifUsers == 0 && ifCounter > 0:
		return yes
	case isPath, len(t.body) < 3:
		return no
	case ifCounter > 0 && len(third.distinct) > 2, len(t.body) >= enoughRows && ifCounter >= ifUsers:
		return maybe
	}
	return no
}

// checkLead refuses the first two columns if they share no name, and something else speaks against them too.
func (t *table) checkLead(lead overlap, columns []*column) error {
	from, to := lead.from, lead.to
	switch {
	case lead.ofAll > 0 && from.kind != dates:
		return nil
	case t.listsNodes(columns):
		return t.errNodes()
	case !from.isWordsOrWhole() || !to.isWordsOrWhole():
		return t.errColumns("the first two columns do not look like two users")
	case len(columns) == 2:
		return nil
	}
	third := columns[2]
	thirdFitsBetter := from.differsInKind(to) && !from.differsInKind(third) && len(to.distinct) < len(third.distinct)
	thirdMayBeWeights := all(third.cells, value.IsLevel) || t.expectsWords || slices.ContainsFunc(third.cells, value.IsNumber)
	switch {
	case from.times && !to.times, thirdFitsBetter:
		return t.errColumns("the first two columns do not look like two users")
	case third.kind == words && !thirdMayBeWeights:
		return model.ChoiceErrorf("three columns have words, and nothing shows which two are users; a name with a %s needs quotes", t.separator).
			Offer("say what each column holds", t.askColumns())
	}
	return nil
}

// listsNodes reports whether the first column has a different thing in each row, and the second describes it.
func (t *table) listsNodes(columns []*column) bool {
	const manyRows = 8
	first, second := columns[0], columns[1]
	isValue := first.differsInKind(second) || second.kind == flags || second.kind == dates || second.kind == otherNumbers
	groups := len(second.distinct)
	isGroup := first.kind == words && len(columns) > 2 && len(t.body) >= manyRows && groups > 1 && 3*groups <= len(t.body)
	followsCounter := len(columns) == 2 && len(t.filledColumns()) > 2 && t.header == nil
	return first.unique && len(t.body) > 1 && (isValue || isGroup || followsCounter)
}
