package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A pairList reads a table of events and members.
type pairList struct {
	*table
	// weightOption names the column that says whether a row counts, or is [value.None].
	weightOption string
	weights      value.WeightReader
	event        int
	// members holds the columns of which the first with a value counts, and weight is noColumn if all rows do.
	members []int
	weight  int
	// salesforce says that the table is one of Salesforce's exports.
	salesforce bool
	watched    []watchedColumn

	builder            model.PairsBuilder
	report             model.ReadReport
	absent, memberless int
}

// ReadPairs reads a table with an event and a member in each row, or a matrix of the two.
// Weight names a column that says which rows count, and levels give weights to its words.
func ReadPairs(text *input.Text, options Options, weight string, levels map[string]model.Weight) (*model.Pairs, model.ReadReport, error) {
	l := &pairList{table: newTable(text, pairSchema, options), weightOption: weight}
	l.weights.SetLevels(levels)
	err := l.read()
	l.describe(&l.report)
	if err = cmp.Or(l.weights.Err(), err); err != nil {
		return nil, l.report, err
	}
	pairs := l.builder.Pairs()
	l.report.Skip(l.absent, "row", "of members who did not take part")
	l.report.Skip(l.memberless, "row", "without a member")
	collect.NoteSpellings(&l.report, pairs.Events, "event")
	collect.NoteSpellings(&l.report, pairs.Members, "member")
	return pairs, l.report, nil
}

func (l *pairList) read() error {
	question, err := l.readLayout()
	if err != nil {
		return err
	} else if len(l.body) == 0 {
		return l.checkEmpty()
	}
	m, err := l.findAttendanceMatrix()
	if err == nil && m == nil {
		err = cmp.Or(question, l.chooseRoles())
	}
	switch {
	case err != nil || l.options.LayoutOnly:
		return err
	case m != nil:
		err = l.readMatrix(m)
	default:
		err = l.eachRow(l.add)
	}
	if err != nil {
		return err
	}
	return l.checkResult()
}

func (l *pairList) add(cells []string) error {
	event, err := l.nameAt(cells, l.event)
	if err != nil {
		return err
	}
	at := l.members[0]
	if l.salesforce || len(l.members) > 1 {
		i := slices.IndexFunc(l.members, func(at int) bool { return value.At(cells, at) != "" && !value.IsMissing(cells[at]) })
		if i < 0 { // a report lists a campaign that has no members, too
			l.memberless++
			return nil
		}
		at = l.members[i]
	}
	member, err := l.nameAt(cells, at)
	if err != nil {
		return err
	}
	for _, w := range l.watched {
		w.See(value.At(cells, w.at), model.DefaultWeight, l.line)
	}
	if l.weight != noColumn {
		if counts, err := l.counts(value.At(cells, l.weight)); !counts {
			l.absent++
			return err
		}
	}
	return l.builder.Add(event, member)
}

// counts reports whether a cell says that the member took part.
func (l *pairList) counts(cell string) (bool, error) {
	if yes, ok := value.Flag(cell); cell == "" || value.IsMissing(cell) || ok && l.weights.Levels == nil {
		return yes, nil
	}
	weight, err := l.weights.Read(cell, l.line)
	return weight > 0, err
}

func (l *pairList) checkResult() error {
	for _, w := range l.watched {
		if err := w.Err(value.Weighting{}); err != nil {
			return err
		}
	}
	pairs := l.builder.Pairs()
	if pairs.Len() == 0 {
		return errors.New("no row says that a member took part in an event")
	}
	if err := l.checkFirstRow(pairs); err != nil || l.exported && l.literal {
		return err
	}
	return collect.CheckDigits(pairs.Members)
}

// findAttendanceMatrix returns nil for a table that is none.
func (l *pairList) findAttendanceMatrix() (*matrix, error) {
	// The events of a matrix may have headings such as "Workshop".
	isTicked := func(c *column) bool { return c.kind == empty || all(c.cells, isFlag) }
	listsEvents := slices.ContainsFunc(l.columns, func(c *column) bool {
		return eventRank(c.heading) >= 0 && (!isTicked(c) || count(l.columns, isTicked) < 2)
	})
	if !l.options.Matrix && (l.options.Columns != nil || l.width < 3 || listsEvents && l.namesFields(headings(l.header))) {
		return nil, nil
	} else if l.header == nil {
		if bare := l.newMatrix(noColumn, 0); l.options.Matrix || bare.hasOnlyMarks() && bare.isMostlyBinary() || l.width > 3 && l.newMatrix(0, 1).isMostlyBinary() {
			return nil, l.errColumns("a matrix needs a header with the names of its columns, and a first column with those of its rows")
		}
		return nil, nil
	}
	// The names of the rows may take several columns, such as a name and an address.
	first := 1
	for first < l.width-2 && !all(l.columns[first].cells, isMark) && l.columns[first].kind != empty {
		first++
	}
	label := 0
	if named := l.bestColumns(memberRank, l.columns[:first]); len(named) > 0 {
		label = named[0].at
	}
	m := l.newMatrix(label, first)
	isCrossTable := l.columns[label].kind == words && l.header[label] == ""
	if !l.options.Matrix && (!m.hasOnlyMarks() || !m.isMostlyBinary() && !isCrossTable || len(m.cells) < 2 || !l.columns[label].full) {
		return nil, nil
	}
	l.isMatrix, l.ragged = true, true
	return m, nil
}

// rowsAreMembers goes by the option, the corner's heading and the look of the names. Without any of those, events come first.
func (l *pairList) rowsAreMembers(m *matrix) bool {
	if l.options.Columns != nil {
		return l.fieldOf(l.options.Columns[0]) == l.fieldOf(string(memberRole))
	}
	label := l.columns[m.label]
	switch {
	case eventRank(label.heading) >= 0, all(m.names, looksLikeMember):
		return false
	case memberRank(label.heading) >= 0, all(label.cells, looksLikeMember):
		return true
	}
	return all(m.names, looksLikeEvent) && !all(label.cells, looksLikeEvent)
}

func (l *pairList) readMatrix(m *matrix) error {
	rowsAreMembers, event, member := l.rowsAreMembers(m), "the row", "the column"
	if rowsAreMembers {
		event, member = member, event
	}
	l.report.Used = []model.FieldSource{{Field: string(eventRole), Source: event}, {Field: string(memberRole), Source: member}}
	return m.eachLine(func(name string, cells []string) error {
		for i, c := range m.cells {
			event, member := name, m.names[i]
			if rowsAreMembers {
				event, member = member, event
			}
			counts, err := l.counts(value.At(cells, c.at))
			if counts {
				err = l.builder.Add(event, member)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", l.columnName(c.at), err)
			}
		}
		return nil
	})
}
