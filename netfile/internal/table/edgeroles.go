package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// The roles in an edge list.
const (
	fromRole      role = "from"
	toRole        role = "to"
	weightRole    role = "weight"
	timeRole      role = "time"
	contextRole   role = "context"
	directionRole role = "type"
)

var edgeSchema = schema{
	fields: []value.Field{
		{Name: string(fromRole), Aliases: []string{"source", "truster", "trustor", "src", "fromnodeid", "fromnode", "fromid", "fromuser",
			"sourceid", "sourcenode", "trusterid", "rater", "follower", "followerid", "voter", "sender", "ego"}},
		{Name: string(toRole), Aliases: []string{"target", "trustee", "dst", "dest", "destination", "tgt", "tonodeid", "tonode", "toid", "touser",
			"targetid", "targetnode", "trusteeid", "ratee", "followee", "followeeid", "followed", "receiver", "recipient", "alter"}},
		value.WeightField, value.TimeField,
		{Name: string(contextRole), Optional: true},
		{Name: string(directionRole), Optional: true, Aliases: []string{"direction"}},
	},
	usualOrder: "from,to,weight,time", weighted: true, columnsOption: model.OptionColumns,
	namesFields: func(headings []heading.Heading) bool {
		// The ends name users, or else the same other thing, as source_site and target_site do.
		sides := map[string]heading.Class{}
		for _, h := range headings {
			if !h.Has(heading.From | heading.To) {
				continue
			}
			end, thing := h.End(), ""
			if !end.NamesUser() {
				thing = strings.Join(end.Rest, " ")
			}
			if sides[thing] |= end.Side; sides[thing] == heading.From|heading.To {
				return true
			}
		}
		return false
	},
}

// chooseRoles decides what the options leave open.
func (l *edgeList) chooseRoles() (err error) {
	if l.options.Columns != nil {
		err = l.assignByList()
	} else {
		err = l.assignByEvidence()
	}
	if err != nil {
		return err
	}
	if at := l.columnOf(weightRole); at == noColumn || l.columns[at].kind != dictionaries {
		err = cmp.Or(l.assignByOption(weightRole, model.OptionWeight, l.file.Weight), l.assignByOption(timeRole, model.OptionTime, l.file.Time))
	} else {
		l.dictionaries = true
	}
	if l.file.Context != "" {
		l.assign(contextRole, noColumn)
	}
	l.from, l.to, l.weight, l.time = l.columnOf(fromRole), l.columnOf(toRole), l.columnOf(weightRole), l.columnOf(timeRole)
	l.context, l.direction = l.columnOf(contextRole), l.columnOf(directionRole)
	if l.guessedTimes = l.guessedTimes && l.time != noColumn && l.file.Time == ""; l.guessedTimes {
		l.file.Report.Note(l.columnName(l.time) + " holds only times, so it is not read as weights")
	}
	l.prepareValues()
	l.watchLeftOut()
	return err
}

// prepareValues tells the readers of weights and times what the sample shows.
func (l *edgeList) prepareValues() {
	weights := l.body.column(l.weight)
	showsDecimalComma := func(cell string) bool { return strings.Contains(cell, ",") && !format.MayGroupThousands(cell, ",") }
	l.file.Weights.DecimalComma = l.separator == Semicolons || !l.dictionaries && slices.ContainsFunc(weights, showsDecimalComma)
	l.file.Weights.MayBeNames = l.header == nil && l.options.Columns == nil && l.separator == Spaces && len(weights) < len(l.body)
	l.plainWeights = l.file.Weights
	l.file.Times.DetectOrder(l.body.column(l.time))
	l.file.Times.DayNumbers = l.time != noColumn && l.columns[l.time].holdsDayNumbers()
}

// holdsDayNumbers reports whether a column is headed as dates, and has the numbers that a spreadsheet keeps them as.
func (c *column) holdsDayNumbers() bool {
	return c.heading.HasWord("date", "day", "datetime") && all(c.cells, func(cell string) bool {
		number, err := format.ParseNumber(cell, false)
		return err == nil && value.MayBeDayNumber(number)
	})
}

// assignByEvidence finds the ends, and then the other roles: by their headings, and else by their place after the ends.
func (l *edgeList) assignByEvidence() error {
	found, err := l.findEnds()
	if err != nil {
		return err
	}
	if l.hasSplitHeadings(found) {
		return l.errColumns("the headings, and so perhaps the names, have been split at their spaces; those need quotes")
	}
	l.assign(fromRole, found.from.at)
	l.assign(toRole, found.to.at)
	if err := cmp.Or(l.checkLists(found), l.assignDirection(found), l.assignByHeadings()); err != nil {
		return err
	}
	if l.isPositional() {
		return l.assignByPosition(found)
	}
	// Where the headings do not even say which way an edge goes, a number beside the names is its weight.
	if !found.directed {
		if rest := l.assignLeadingTimes(l.leftOutAfter(found)); len(rest) > 0 && !l.has(weightRole) && rest[0].mayBeWeights() {
			l.assign(weightRole, rest[0].at)
		}
	}
	at := slices.IndexFunc(l.columns, func(c *column) bool { return c.kind == dictionaries })
	if at >= 0 && l.roles[at] == "" && !l.has(weightRole) && !l.has(timeRole) {
		l.assign(weightRole, at)
	}
	return nil
}

// hasSplitHeadings reports whether spaces have made four columns of a header such as "Source Name Target Name".
func (l *edgeList) hasSplitHeadings(found ends) bool {
	afterFrom, afterTo := value.At(l.header, found.from.at+1), value.At(l.header, found.to.at+1)
	return l.separator == Spaces && found.to.at > found.from.at+1 && afterFrom != "" && afterFrom == afterTo
}

// mayBeWeights reports whether a column has numbers other than 0 and 1, and no heading that says that they are something else.
func (c *column) mayBeWeights() bool {
	const ofWeights = heading.Weight | heading.Sign | heading.Count | heading.Edge | heading.Filler
	return c.isNumeric() && !c.times && !all(c.cells, isFlag) && !c.heading.Has(^ofWeights)
}

// assignLeadingTimes takes the first of some columns for the time if it holds only times, and returns the others.
func (l *edgeList) assignLeadingTimes(columns []*column) []*column {
	if len(columns) == 0 || !columns[0].times || l.has(timeRole) {
		return columns
	}
	l.assign(timeRole, columns[0].at)
	l.guessedTimes = true
	return columns[1:]
}

func (l *edgeList) leftOutAfter(found ends) []*column {
	return slices.DeleteFunc(l.leftOut(), func(c *column) bool { return c.at < max(found.from.at, found.to.at) })
}

// assignByHeadings finds the weight, the time and the context.
func (l *edgeList) assignByHeadings() error {
	var weights, times []*column
	if weights = l.columnsNamed(value.WeightField); weights == nil {
		weights = keep(l.leftOut(), func(c *column) bool { return c.isNumeric() && !c.times && value.NamesWeight(c.heading) })
	}
	if times = l.columnsNamed(value.TimeField); times == nil {
		times = keep(l.leftOut(), func(c *column) bool {
			return c.times && c.heading.Is(heading.Time, heading.Edge|heading.Weight) && value.AreTimes(c.cells)
		})
		if len(times) > 1 { // such as created and updated
			times = nil
		}
	}
	if len(weights) == 0 && l.file.Weights.Levels != nil {
		weights = l.columnsNamed(value.Field{Name: value.LevelName})
	}
	if len(weights) > 1 && l.file.Weight == "" {
		return model.ChoiceErrorf("both %s and %s could be the weight", l.columnName(weights[0].at), l.columnName(weights[1].at)).
			Offer("use the first", model.OptionWeight.Set(l.selector(weights[0].at))).Offer("use the second", model.OptionWeight.Set(l.selector(weights[1].at)))
	}
	for r, found := range map[role][]*column{weightRole: weights, timeRole: times, contextRole: l.columnsNamed(value.Field{Name: string(contextRole)})} {
		if len(found) > 0 {
			l.assign(r, found[0].at)
		}
	}
	return nil
}

// columnsNamed returns the left-out columns that have one of a field's names, best first.
func (t *table) columnsNamed(f value.Field) (columns []*column) {
	rank := func(c *column) int { return f.Rank(value.At(t.header, c.at)) }
	for _, c := range t.leftOut() {
		if rank(c) >= 0 {
			columns = append(columns, c)
		}
	}
	slices.SortStableFunc(columns, func(a, b *column) int { return cmp.Compare(rank(a), rank(b)) })
	return columns
}

// assignDirection finds a column that says which edges are mutual.
func (l *edgeList) assignDirection(found ends) error {
	isDirection := func(cell string) bool { _, err := collect.ParseDirection(cell); return err == nil }
	isInward := func(cell string) bool {
		return slices.Contains([]string{"in", "incoming", "inbound", "received"}, strings.ToLower(cell))
	}
	for _, c := range l.leftOut() {
		named := c.heading.HasWord("type", "direction", "dir")
		switch {
		case c.kind == words && all(c.cells, isDirection) && (named || !strings.EqualFold(c.cells[0], "both")),
			c.heading.HasWord("directed", "undirected") && all(c.cells, isFlag):
			l.assign(directionRole, c.at)
			return nil
		case named && !found.directed && slices.ContainsFunc(c.cells, isInward):
			return model.ChoiceErrorf("%s says that some rows go the other way", l.columnName(c.at)).
				Offer("swap the names in those rows").Offer("if it has no bearing, name the ends", l.setColumns(found.from, found.to))
		case named && slices.ContainsFunc(c.cells, func(cell string) bool { return strings.EqualFold(cell, "undirected") }):
			l.assign(directionRole, c.at) // so that its other words are refused by their line
			return nil
		}
	}
	return nil
}

// assignByPosition finds the weight and the time where no header names them: they
// follow the names, in that order unless the first is plainly a time.
func (l *edgeList) assignByPosition(found ends) error {
	if l.header == nil && l.width <= 3 && found.to.at == 1 && !l.body.hasNumericNames() {
		// People leave out the weight where it is 1. Among numbers, that could be an adjacency list.
		l.setWidth(3)
		l.ragged = true
	}
	for _, c := range l.leftOut() { // first, those that come before or between the names
		switch {
		case c.at > found.to.at || l.numbersRows(c):
		case c.times && !l.has(timeRole):
			l.assign(timeRole, c.at)
		case c.counter && c.at == 0:
		case c.isNumeric() && l.file.Weight == "":
			return l.errColumns("%s has numbers, and nothing says what they are", l.columnName(c.at))
		}
	}
	rest := l.assignLeadingTimes(l.leftOutAfter(found))
	// Words right after the names are read as weights too, so that they are refused unless there are levels for them.
	if len(rest) > 0 && (rest[0].isNumeric() || !l.guessedTimes && (l.header == nil || rest[0].kind == dictionaries)) {
		l.assign(weightRole, rest[0].at)
		rest = rest[1:]
	}
	mayBeTime := func(cell string) bool { return isNumberOrDate(cell) || '0' <= cell[0] && cell[0] <= '9' }
	if len(rest) > 0 && !l.has(timeRole) && (rest[0].times || l.header == nil && slices.ContainsFunc(rest[0].cells, mayBeTime)) {
		l.assign(timeRole, rest[0].at)
		rest = rest[1:]
	}
	if len(rest) > 0 && rest[0].isNumeric() && l.header == nil {
		return model.AtLine(l.body[0].line(), model.ChoiceErrorf("there are %d columns and no header", l.width).Offer("if each row is one edge, say what they hold", l.askColumns()))
	}
	return nil
}
