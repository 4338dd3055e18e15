package table

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// mostCompared is how many columns are compared with each other, which bounds the work on a very wide table.
const mostCompared = 30

// An overlap measures how far two columns draw on the same names.
type overlap struct {
	from, to *column
	// ofAll is the share of all their names that are in both, and ofFewer that of the column with fewer.
	ofAll, ofFewer float64
}

func (t *table) overlapOf(from, to *column) overlap {
	shared := 0
	for name := range from.distinct {
		if to.distinct[name] {
			shared++
		}
	}
	// One column may copy another, as a label does an id.
	same := t.body.count(func(cells []string) bool { return value.At(cells, from.at) == value.At(cells, to.at) })
	if shared == 0 || 2*same > len(t.body) {
		return overlap{from: from, to: to}
	}
	a, b := len(from.distinct), len(to.distinct)
	return overlap{from, to, format.Share(shared, a+b-shared), format.Share(shared, min(a, b))}
}

// overlaps returns the pairs of columns that share any name, the closest first.
func (t *table) overlaps(columns []*column) (found []overlap) {
	columns = firstOf(columns, mostCompared)
	for i, from := range columns {
		for _, to := range columns[i+1:] {
			if o := t.overlapOf(from, to); o.ofAll > 0 {
				found = append(found, o)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b overlap) int { return cmp.Compare(b.ofAll, a.ofAll) })
	return found
}

// endsByOverlap takes the one pair of columns that draw on the same names, where the headings do not name the ends.
func (t *table) endsByOverlap(candidates []*column) (ends, error) {
	if len(candidates) > 2 && len(t.body) >= enoughRows {
		candidates = slices.DeleteFunc(candidates, func(c *column) bool { return c.counter })
	}
	// Numbers are often the same by chance.
	found := narrow(t.overlaps(candidates), func(o overlap) bool { return !o.from.isNumeric() || arePeople(o.from, o.to) })
	if len(found) == 0 {
		return t.endsWithoutOverlap(candidates)
	}
	best := found[0]
	if len(found) > 1 {
		// So numbers in the first two columns win if they share twice as many as any other pair.
		comesFirst := best.from == candidates[0] && best.to == candidates[1]
		if !comesFirst || !best.from.isNumeric() || best.ofAll < 2*found[1].ofAll {
			return ends{}, t.errColumns("more than two columns draw on the same names")
		}
	}
	if t.areAttributes(best) {
		return ends{}, t.errNodes()
	}
	return ends{from: best.from, to: best.to}, nil
}

// areAttributes reports whether two columns that overlap may only describe the thing that each row is about.
// The numbers that describe a node may well be other nodes' ids too, and two of its attributes may share their words.
func (t *table) areAttributes(o overlap) bool {
	key := t.keyColumn()
	if key == nil || arePeople(o.from, o.to) {
		return false
	}
	isQuantity := o.to.isNumeric() && !o.to.heading.Has(heading.Person|heading.Identifier)
	describeKey := key.kind == words && o.from != key && !t.numbersRows(key)
	return isQuantity || describeKey
}

// endsWithoutOverlap takes two columns that share no name, if there are no others and the table is no list of nodes.
func (t *table) endsWithoutOverlap(candidates []*column) (ends, error) {
	hasKey := t.keyColumn() != nil
	if candidates = narrow(candidates, func(c *column) bool { return c.heading.Has(heading.Person) }); len(candidates) == 2 {
		from, to := candidates[0], candidates[1]
		authorsRecur := !from.unique && !hasKey && !from.heading.Has(heading.Event)
		isOneEdge := len(t.body) == 1 && !from.differsInKind(to) && !from.heading.Has(heading.Identifier)
		if arePeople(from, to) || authorsRecur || isOneEdge {
			return ends{from: from, to: to}, nil
		}
	}
	if columns := t.filledColumns(); hasKey || len(columns) > 0 && columns[0].unique && len(t.body) > 1 && !t.numbersRows(columns[0]) {
		return ends{}, t.errNodes()
	}
	problem := t.errColumns("nothing shows which columns are from and to; the columns are %s", t.columnNames())
	if pairSchema.namesFields(headings(t.header)) {
		problem = problem.Offer("if the rows are events and their members, load them", model.OptionLoadRelation.Set("FILE"))
	}
	return ends{}, problem
}

// keyColumn returns the first or the second column if it is a key, and else nil.
func (t *table) keyColumn() *column {
	if keys := keep(firstOf(t.filledColumns(), 2), t.isKey); len(keys) > 0 {
		return keys[0]
	}
	return nil
}

// isKey reports whether a column names a different somebody in each row, as in a table of nodes.
func (t *table) isKey(c *column) bool {
	countsRows := c.counter && c.heading.HasWord("index", "idx", "no", "nr", "number")
	return c.unique && len(t.body) > 1 && c.isWordsOrWhole() && c.namesSomebody() && !countsRows
}

// arePeople reports whether two columns are headed by words for two different people, such as mentor and mentee.
func arePeople(from, to *column) bool {
	return from.heading.Has(heading.Person) && to.heading.Has(heading.Person) && !sharesPerson(from.heading, to.heading) && !from.differsInKind(to)
}

// sharesPerson reports whether two headings are about the same somebody, as user_id and user_name are.
func sharesPerson(one, other heading.Heading) bool {
	persons := func(h heading.Heading) heading.Heading {
		return slices.DeleteFunc(slices.Clone(h), func(word string) bool { return heading.ClassOf(word)&heading.Identifier != 0 })
	}
	return slices.Equal(persons(one), persons(other))
}

func (t *table) errNodes() error {
	return model.ChoiceErrorf("this looks like a table of nodes: it has a row for each thing, and no two columns of the same names").
		Offer("to name the users of a network, give it", model.OptionNames.Ask("")).Offer("if each row is an edge, say what each column holds", t.columnsOption.Ask(""))
}
