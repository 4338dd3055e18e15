package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// ends are the columns of each statement's author and subject.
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
	candidates := keep(t.columns, t.mayHoldNames)
	if found, ok := t.halfNamedEnds(candidates); ok {
		return found, nil
	}
	if found, ok := t.numberedEnds(candidates); ok {
		return found, nil
	}
	return t.endsByOverlap(keep(t.columns, func(c *column) bool { return slices.Contains(candidates, c) || t.repeatsNames(c, candidates) }))
}

// mayHoldNames rules out the columns that their cells or their heading show to be something else.
func (t *table) mayHoldNames(c *column) bool {
	const someone = heading.Person | heading.From | heading.To
	h := c.heading
	switch {
	case !c.isWordsOrWhole() || !c.full || t.numbersRows(c):
		return false
	case h.Is(heading.Property, heading.Identifier): // such as city_name
		return false
	case h.IsLetter() && h.HasWord("t", "w", "n") && t.width > 2: // a time, a weight or a count
		return false
	case c.kind == wholeNumbers && len(t.body) > 2 && all(c.cells, isFlag) && !h.Has(someone|heading.Identifier):
		return false
	}
	// A word may have both senses, and "first" may be the first user as well as a first name.
	const somethingElse = heading.Weight | heading.Time | heading.Count | heading.Property | heading.Drawing
	return !h.Has(somethingElse) || h.Is(someone, heading.Identifier) || h.HasWord("first")
}

// repeatsNames reports whether a column's words are mostly those of a column of names, whatever its heading seems to say.
func (t *table) repeatsNames(c *column, names []*column) bool {
	return c.kind == words && c.full && slices.ContainsFunc(firstOf(names, mostCompared), func(other *column) bool { return t.overlapOf(other, c).ofFewer > 0.5 })
}

// A namedPair is two columns whose headings have a word for from and a word for to.
type namedPair struct {
	from, to *column
	// weak says that the words are as often about something else, such as times.
	weak bool
	// mixed says that the words do not usually go together, and unalike that the rest of the headings differs.
	mixed, unalike bool
	// family and form are lower for the more usual words, and for ids than for names.
	family int
	form   heading.Form
}

// compareNamedPairs puts the more convincing pair first.
func compareNamedPairs(a, b namedPair) int {
	return cmp.Or(falseFirst(a.weak, b.weak), falseFirst(a.mixed, b.mixed), falseFirst(a.unalike, b.unalike), cmp.Compare(a.family, b.family), cmp.Compare(a.form, b.form))
}

// namedEnds finds two headings that name the ends, such as "Source Name" and "Target Name". If there are none, found.from is nil.
func (t *table) namedEnds() (found ends, err error) {
	const mostNamed = 100 // which bounds the work on a very wide table
	named := firstOf(keep(t.columns, func(c *column) bool { return c.heading.End().Side != 0 && c.kind != dates && c.kind != flags }), mostNamed)
	var pairs []namedPair
	for _, from := range named {
		for _, to := range named {
			if pair, ok := t.namedPairOf(from, to); ok {
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortStableFunc(pairs, compareNamedPairs)
	switch {
	case len(pairs) == 0:
		return ends{}, nil
	case len(pairs) == 1 || compareNamedPairs(pairs[0], pairs[1]) < 0:
		return ends{from: pairs[0].from, to: pairs[0].to, directed: true}, nil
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

// namedPairOf accepts headings that both name users, or else the same other thing, as source_site and target_site do.
func (t *table) namedPairOf(from, to *column) (pair namedPair, ok bool) {
	a, b := from.heading.End(), to.heading.End()
	nameUsers, alike := a.NamesUser() && b.NamesUser(), slices.Equal(a.Rest, b.Rest)
	if a.Side != heading.From || b.Side != heading.To || !nameUsers && !alike {
		return pair, false
	}
	// Weak words need cells that bear them out.
	weak := !nameUsers || from.heading.HasWord("start", "subject") || to.heading.HasWord("end", "object", "trusted", "following", "follows", "trusts", "rated", "signed")
	isStartTime := from.times && len(a.Rest) == 0
	if weak && (!t.mayHoldNames(from) || !t.mayHoldNames(to) || isStartTime || from.differsInKind(to)) {
		return pair, false
	}
	return namedPair{
		from: from, to: to, weak: weak, mixed: a.Family != b.Family, unalike: !alike,
		family: a.Family + b.Family, form: a.Rest.Form() + b.Rest.Form(),
	}, true
}

// halfNamedEnds finds a heading that names one end, as in "user" and "follower", and the column that goes with it.
func (t *table) halfNamedEnds(candidates []*column) (ends, bool) {
	named := keep(candidates, func(c *column) bool {
		return c.heading.End().NamesUser() && !c.heading.HasWord("start", "end", "subject", "object")
	})
	if len(named) == 0 {
		return ends{}, false
	}
	// There may be several for the one end, such as follower_id and follower_name.
	one := slices.MinFunc(named, func(a, b *column) int { return cmp.Compare(a.heading.Form(), b.heading.Form()) })
	if !all(named, func(c *column) bool { return c.heading.End().Family == one.heading.End().Family }) {
		return ends{}, false
	}
	sharesNames := func(c *column) bool { return t.overlapOf(one, c).ofAll > 0 }
	others := keep(candidates, func(c *column) bool { return !slices.Contains(named, c) && !c.differsInKind(one) })
	others = narrow(narrow(others, sharesNames), (*column).namesSomebody)
	if len(others) != 1 {
		return ends{}, false
	}
	switch other := others[0]; {
	case !sharesNames(other) && other.unique && len(t.body) > 1 && !other.heading.Has(heading.Person):
		return ends{}, false // a list of things that says where each comes from: id, source
	case one.heading.End().Side == heading.To:
		return ends{from: other, to: one}, true
	default:
		return ends{from: one, to: other}, true
	}
}

// numberedEnds finds headings that differ only by a count, such as "Vertex 1" and "Vertex 2".
func (t *table) numberedEnds(candidates []*column) (ends, bool) {
	var pairs []ends
	for i, from := range firstOf(candidates, mostCompared) {
		later := candidates[i+1:]
		at := slices.IndexFunc(later, func(c *column) bool { return from.heading.Precedes(c.heading) })
		isCoordinate := slices.Equal(from.heading, heading.Heading{"x"})
		if at >= 0 && !isCoordinate && !from.differsInKind(later[at]) {
			pairs = append(pairs, ends{from: from, to: later[at]})
		}
	}
	if len(pairs) == 0 {
		return ends{}, false
	}
	hasOtherWords := func(e ends) bool { return !e.from.heading.Only(heading.Person | heading.Identifier) }
	best := slices.MinFunc(pairs, func(a, b ends) int {
		return cmp.Or(falseFirst(hasOtherWords(a), hasOtherWords(b)), cmp.Compare(a.from.heading.Form(), b.from.heading.Form()))
	})
	return best, !slices.ContainsFunc(t.columns, func(c *column) bool { return t.isThirdUser(c, best) })
}

// isThirdUser reports whether another column shows that two numbered ones are not the ends of one edge, as in name, friend1, friend2.
func (t *table) isThirdUser(c *column, numbered ends) bool {
	from, to := numbered.from, numbered.to
	if c == from || c == to || t.numbersRows(c) {
		return false
	}
	countsOn := !c.heading.IsLetter() && to.heading.Precedes(c.heading)
	sharesNames := c.kind == words && (t.overlapOf(c, from).ofAll > 0 || t.overlapOf(c, to).ofAll > 0)
	isTheirOwner := c.at < from.at && t.isKey(c) && t.overlapOf(from, to).ofAll == 0
	return countsOn || sharesNames || isTheirOwner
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
