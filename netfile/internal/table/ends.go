package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// ends are the columns of who speaks and of whom.
type ends struct {
	from, to *column
	// directed says that both headings name their end.
	directed bool
}

// findEnds goes by the headings, word by word, and else by which columns draw on the same names.
func (t *table) findEnds() (ends, error) {
	if t.width < 2 && t.header == nil {
		return ends{}, model.AtLine(t.body[0].line(), t.errWidth(t.body[0].cells))
	}
	if t.isPositional() {
		return t.endsByPosition()
	}
	if found, err := t.namedEnds(); found.from != nil || err != nil {
		return found, err
	}
	candidates := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !t.mayHoldNames(c) })
	if found, ok := t.halfNamedEnds(candidates); ok {
		return found, nil
	} else if found, ok := t.numberedEnds(candidates); ok {
		return found, nil
	}
	return t.endsByOverlap(slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool {
		return !slices.Contains(candidates, c) && !t.repeatsNames(c, candidates)
	}))
}

// mayHoldNames rules out the columns that their cells or their heading show to be something else.
func (t *table) mayHoldNames(c *column) bool {
	const other = heading.Weight | heading.Time | heading.Count | heading.Property | heading.Drawing
	isOther := c.heading.Has(other) && !c.heading.Is(heading.Person|heading.From|heading.To, heading.Identifier) && !c.heading.HasWord("first") ||
		c.heading.Is(heading.Property, heading.Identifier) || c.heading.IsLetter() && c.heading.HasWord("t", "w", "n") && t.width > 2
	areMarks := c.kind == wholeNumbers && len(t.body) > 2 && all(c.cells, isFlag) && !c.heading.Has(heading.Person|heading.Identifier|heading.From|heading.To)
	return (c.kind == wholeNumbers || c.kind == words) && c.full && !isOther && !areMarks && !t.numbersRows(c)
}

// repeatsNames reports whether a column's words are mostly those of a column of names, whatever its heading seems to say.
func (t *table) repeatsNames(c *column, names []*column) bool {
	return c.kind == words && c.full && slices.ContainsFunc(names[:min(len(names), 30)], func(other *column) bool { return t.overlapOf(other, c).ofFewer > 0.5 })
}

// namedEnds finds two headings that name the ends, such as "Source Name" and "Target Name".
func (t *table) namedEnds() (ends, error) {
	type pair struct {
		from, to *column
		cost     []int
	}
	var pairs []pair
	named := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool {
		return c.heading.End().Side == 0 || c.kind == dates || c.kind == flags
	})
	named = named[:min(len(named), 100)]
	for _, from := range named {
		for _, to := range named {
			a, b := from.heading.End(), to.heading.End()
			alike := slices.Equal(a.Rest, b.Rest)
			// Words that are as often about times or prose need cells that bear them out.
			weak := !a.NamesUser() || !b.NamesUser() || from.heading.HasWord("start", "subject") || to.heading.HasWord("end", "object", "trusted", "following", "follows", "trusts", "rated", "signed")
			if a.Side != heading.From || b.Side != heading.To || !alike && (!a.NamesUser() || !b.NamesUser()) ||
				weak && (!t.mayHoldNames(from) || !t.mayHoldNames(to) || from.times && len(a.Rest) == 0 || from.differsInKind(to)) {
				continue
			}
			pairs = append(pairs, pair{from, to, []int{costOf(weak), costOf(a.Family != b.Family), costOf(!alike), a.Family + b.Family, a.Rest.Form() + b.Rest.Form()}})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return slices.Compare(a.cost, b.cost) })
	switch {
	case len(pairs) == 0:
		return ends{}, nil
	case len(pairs) == 1 || !slices.Equal(pairs[0].cost, pairs[1].cost):
		return ends{pairs[0].from, pairs[0].to, true}, nil
	}
	one, other := pairs[0].from, pairs[1].from
	if one == other {
		one, other = pairs[0].to, pairs[1].to
	}
	if value.Normalize(t.header[one.at]) == value.Normalize(t.header[other.at]) {
		return ends{}, t.errColumns("two columns are called %s", t.columnName(one.at))
	}
	return ends{}, t.errColumns("both %s and %s could name the same end of an edge", t.columnName(one.at), t.columnName(other.at))
}

func costOf(worse bool) int {
	if worse {
		return 1
	}
	return 0
}

// halfNamedEnds finds a heading that names one end, as in "user" and "follower", and the column that goes with it.
func (t *table) halfNamedEnds(candidates []*column) (ends, bool) {
	named := slices.DeleteFunc(slices.Clone(candidates), func(c *column) bool {
		return !c.heading.End().NamesUser() || c.heading.HasWord("start", "end", "subject", "object")
	})
	if len(named) == 0 {
		return ends{}, false
	}
	one := slices.MinFunc(named, func(a, b *column) int { return a.heading.Form() - b.heading.Form() })
	others := slices.DeleteFunc(slices.Clone(candidates), func(c *column) bool { return slices.Contains(named, c) || c.differsInKind(one) })
	others = narrow(others, func(c *column) bool { return t.overlapOf(one, c).ofAll > 0 })
	others = narrow(others, func(c *column) bool { return c.heading.Is(heading.Person|heading.Identifier, 0) })
	side := one.heading.End().Side
	if len(others) != 1 || slices.ContainsFunc(named, func(c *column) bool { return c.heading.End().Family != one.heading.End().Family }) {
		return ends{}, false
	}
	// A list of things may say where each comes from: id, source.
	if other := others[0]; t.overlapOf(one, other).ofAll == 0 && other.unique && len(t.body) > 1 && !other.heading.Has(heading.Person) {
		return ends{}, false
	} else if side == heading.To {
		return ends{from: other, to: one}, true
	}
	return ends{from: one, to: others[0]}, true
}

// narrow keeps the items that pass a test, unless none does.
func narrow[T any](items []T, test func(T) bool) []T {
	if !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// numberedEnds finds headings that differ only by a count, such as "Vertex 1" and "Vertex 2".
func (t *table) numberedEnds(candidates []*column) (ends, bool) {
	var pairs []ends
	for i, from := range candidates[:min(len(candidates), 30)] {
		at := slices.IndexFunc(candidates[i+1:], func(c *column) bool { return from.heading.Precedes(c.heading) })
		if at >= 0 && !slices.Equal(from.heading, heading.Heading{"x"}) && !from.differsInKind(candidates[i+1+at]) {
			pairs = append(pairs, ends{from: from, to: candidates[i+1+at]})
		}
	}
	if len(pairs) == 0 {
		return ends{}, false
	}
	cost := func(e ends) []int {
		return []int{costOf(!e.from.heading.Only(heading.Person | heading.Identifier)), e.from.heading.Form()}
	}
	best := slices.MinFunc(pairs, func(a, b ends) int { return slices.Compare(cost(a), cost(b)) })
	// A third may follow, or the two may be what another column's users chose: name, friend1, friend2.
	for _, c := range t.columns {
		isOther := c != best.from && c != best.to && !t.numbersRows(c)
		if isOther && (!c.heading.IsLetter() && best.to.heading.Precedes(c.heading) || c.kind == words && t.overlapOf(c, best.from).ofAll+t.overlapOf(c, best.to).ofAll > 0 ||
			c.at < best.from.at && t.isKey(c) && t.overlapOf(best.from, best.to).ofAll == 0) {
			return ends{}, false
		}
	}
	return best, true
}

// isKey reports whether a column names a different somebody in each row.
func (t *table) isKey(c *column) bool {
	return c.unique && len(t.body) > 1 && (c.kind == words || c.kind == wholeNumbers) && c.heading.Is(heading.Person|heading.Identifier, 0) &&
		(!c.counter || !c.heading.HasWord("index", "idx", "no", "nr", "number"))
}

func (t *table) endsByOverlap(candidates []*column) (ends, error) {
	first := t.filledColumns()[:min(len(t.filledColumns()), 2)]
	key := slices.IndexFunc(first, t.isKey)
	if len(candidates) > 2 && len(t.body) >= enoughRows {
		candidates = slices.DeleteFunc(candidates, func(c *column) bool { return c.counter })
	}
	arePeople := func(from, to *column) bool {
		return from.heading.Has(heading.Person) && to.heading.Has(heading.Person) && !sharesPerson(from.heading, to.heading) && !from.differsInKind(to)
	}
	found := t.overlaps(candidates)
	// Numbers are often the same by chance.
	found = narrow(found, func(o overlap) bool { return !o.from.isNumeric() || arePeople(o.from, o.to) })
	switch {
	case len(found) > 1 && (found[0].from != candidates[0] || found[0].to != candidates[1] || !found[0].from.isNumeric() || found[0].ofAll < 2*found[1].ofAll):
		return ends{}, t.errColumns("more than two columns draw on the same names")
	case len(found) > 0:
		// The numbers that describe a node may well be other nodes' ids too, and two of its attributes may share their words.
		o := found[0]
		isAttribute := key >= 0 && !arePeople(o.from, o.to) && (o.to.isNumeric() && !o.to.heading.Has(heading.Person|heading.Identifier) && o.from != first[key] == (len(candidates) > 2 || t.numbersRows(first[key])) ||
			first[key].kind == words && o.from != first[key] && !t.numbersRows(first[key]))
		if !isAttribute {
			return ends{from: o.from, to: o.to}, nil
		}
		return ends{}, t.errNodes()
	}
	candidates = narrow(candidates, func(c *column) bool { return c.heading.Has(heading.Person) })
	switch {
	case len(candidates) == 2 && (arePeople(candidates[0], candidates[1]) || !candidates[0].unique && key < 0 && !candidates[0].heading.Has(heading.Event) || len(t.body) == 1 && !candidates[0].differsInKind(candidates[1]) && !candidates[0].heading.Has(heading.Identifier)):
		return ends{from: candidates[0], to: candidates[1]}, nil
	case key >= 0 || len(first) > 0 && first[0].unique && len(t.body) > 1 && !t.numbersRows(first[0]):
		return ends{}, t.errNodes()
	}
	problem := t.errColumns("nothing shows which columns are from and to; the columns are %s", t.columnNames())
	if pairSchema.namesFields(headings(t.header)) {
		problem = problem.Offer("if the rows are events and their members, load them", model.OptionLoadRelation.Set("FILE"))
	}
	return ends{}, problem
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

// endsByPosition takes the first two columns, unless the cells speak against it.
func (t *table) endsByPosition() (ends, error) {
	columns := slices.DeleteFunc(slices.Clone(t.filledColumns()), t.numbersRows)
	if len(columns) < 2 {
		return ends{}, t.errColumns("only one column has anything in it")
	}
	if len(columns) > 2 && columns[2].full && columns[2].kind == columns[0].kind && all(columns[1].cells, isLinkWord) && !all(columns[0].cells, isLinkWord) {
		return ends{from: columns[0], to: columns[2]}, nil
	} else if len(columns) > 2 {
		switch t.startsWithCounter(columns[0], columns[1], columns[2]) {
		case yes:
			columns = columns[1:]
		case maybe:
			return ends{}, model.ChoiceErrorf("%s counts up, and may be the rows' numbers", t.columnName(columns[0].at)).
				Offer("pass it over", t.setColumns(columns[1:min(len(columns), 5)]...)).Offer("read it as users", t.setColumns(columns[:min(len(columns), 4)]...))
		case no:
		}
	}
	lead := t.overlapOf(columns[0], columns[1])
	rivals := slices.DeleteFunc(t.overlaps(columns), func(o overlap) bool { return !t.rivals(o, lead) })
	switch {
	case len(rivals) == 0:
		return ends{from: lead.from, to: lead.to}, t.checkLead(lead, columns)
	case len(rivals) == 1 && lead.ofAll == 0 && (rivals[0].from.kind == words || lead.from.differsInKind(lead.to) || lead.from.times || lead.from.kind == otherNumbers):
		return ends{from: rivals[0].from, to: rivals[0].to}, nil
	case rivals[0].from.kind == words:
		return ends{}, model.ChoiceErrorf("more than two columns draw on the same names; a name with a %s needs quotes, and an adjacency list is not read", t.separator).
			Offer("if each row is one edge, say what each column holds", t.askColumns())
	}
	return ends{}, t.errColumns("the first two columns have few names in common, and %s and %s have many", t.columnName(rivals[0].from.at), t.columnName(rivals[0].to.at))
}

// isLinkWord reports whether a cell is an arrow or a verb that may stand between two names.
func isLinkWord(cell string) bool {
	_, notArrow := collect.ParseDirection(cell)
	return notArrow == nil && !unicode.IsLetter([]rune(cell)[0]) || slices.Contains([]string{"trusts", "distrusts", "follows", "blocks", "mutes", "likes", "dislikes", "knows"}, strings.ToLower(cell))
}

// rivals reports whether a pair of columns has a claim to be the ends, beside the leading pair.
func (t *table) rivals(o, lead overlap) bool {
	isName := func(c *column) bool { return c.kind == words || c.kind == wholeNumbers && !c.hasNegatives() }
	switch {
	case o == lead || !isName(o.from) || !isName(o.to):
		return false
	case o.from.kind == words && o.to.kind == words:
		return lead.ofAll == 0 || (o.from == lead.from || o.from == lead.to) && o.ofFewer > 0.25
	case lead.from.differsInKind(lead.to) || lead.from.kind == dates || lead.from.kind == otherNumbers && lead.ofAll == 0 || lead.from.times && !lead.to.times && lead.ofAll == 0:
		return o.from.full && o.to.full
	}
	// Weights are small numbers, and so are many ids.
	const fewWeights = 12
	varied := min(len(o.from.distinct), len(o.to.distinct)) >= max(min(fewWeights, len(t.body)/3), 3)
	return lead.from.isNumeric() && lead.ofFewer < 0.25 && o.ofAll >= 0.3 && varied
}

// startsWithCounter weighs whether the first of three columns only numbers the rows.
func (t *table) startsWithCounter(first, second, third *column) verdict {
	if !first.counter || first.cells[0] != "0" && first.cells[0] != "1" || !third.full || second.differsInKind(third) ||
		third.kind != words && (third.kind != wholeNumbers || third.hasNegatives() || third.times && !second.times) {
		return no
	}
	asUsers, asCounter := t.overlapOf(first, second), t.overlapOf(second, third)
	isChain := second.unique && isCounter(second.cells[:len(second.cells)-1]) && asUsers.ofAll > asCounter.ofAll
	switch {
	case first.differsInKind(second):
		return yes
	case len(t.body) < 3 && (asUsers.ofAll > 0 || asCounter.ofAll == 0), isChain:
		return no
	case asUsers.ofAll == 0 && asCounter.ofAll > 0:
		return yes
	case asCounter.ofAll > 0 && len(third.distinct) > 2, len(t.body) >= enoughRows && (asUsers.ofAll == 0 || asCounter.ofAll >= asUsers.ofAll):
		return maybe
	}
	return no
}

// checkLead refuses two leading columns that share no name, if there is more against them.
func (t *table) checkLead(lead overlap, columns []*column) error {
	const manyRows = 8
	from, to := lead.from, lead.to
	isName := func(c *column) bool { return c.kind == words || c.kind == wholeNumbers }
	hasKey := from.unique && len(t.body) > 1
	switch {
	case lead.ofAll > 0 && from.kind != dates:
		return nil
	case hasKey && (from.differsInKind(to) || to.kind == flags || to.kind == dates || to.kind == otherNumbers),
		hasKey && from.kind == words && len(columns) > 2 && len(t.body) >= manyRows && len(to.distinct) > 1 && 3*len(to.distinct) <= len(t.body),
		hasKey && len(columns) == 2 && len(t.filledColumns()) > 2 && t.header == nil:
		return t.errNodes()
	case !isName(from) || !isName(to), len(columns) > 2 && (from.times && !to.times || from.differsInKind(to) && !from.differsInKind(columns[2]) && len(to.distinct) < len(columns[2].distinct)):
		return t.errColumns("the first two columns do not look like two users")
	case len(columns) > 2 && columns[2].kind == words && !all(columns[2].cells, value.IsLevel) && !t.expectsWords && !slices.ContainsFunc(columns[2].cells, value.IsNumber):
		return model.ChoiceErrorf("three columns have words, and nothing shows which two are users; a name with a %s needs quotes", t.separator).
			Offer("say what each column holds", t.askColumns())
	}
	return nil
}

// checkLists refuses a column in which a cell lists several users.
func (t *table) checkLists(found ends) error {
	for _, pair := range [][2]*column{{found.to, found.from}, {found.from, found.to}} {
		for _, cell := range pair[0].cells {
			if !strings.ContainsAny(cell, ",;|") || pair[1].distinct[cell] {
				continue
			}
			parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;|", r) })
			if count(parts, func(part string) bool { return pair[1].distinct[strings.Trim(part, ` []'"`)] }) >= 2 {
				return model.ChoiceErrorf("%.40q in %s lists several users", cell, t.columnName(pair[0].at)).
					Offer("give each edge a row of its own").Offer("if it is one name, say what each column holds", t.setColumns(found.from, found.to))
			}
		}
	}
	return nil
}
