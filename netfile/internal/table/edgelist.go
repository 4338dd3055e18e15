package table

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// An edgeList reads a table with one edge to a row.
type edgeList struct {
	*table
	file *collect.File
	// The columns of the roles.
	from, to, weight, time, context, direction int
	// guessedTimes says that the column after the names was taken for times by the look of its first rows.
	guessedTimes bool
	// dictionaries says that the weights are inside {'weight': 3}.
	dictionaries bool
	// withdrawsByNegative is for KONECT's dynamic files, in which -1 removes an edge.
	withdrawsByNegative bool
	// plainWeights is the reader of weights as it was at the start, for any goroutine to use.
	plainWeights value.WeightReader
	watched      []watchedColumn
}

// ReadEdges adds the statements in an edge list or a matrix to file.
func ReadEdges(text *input.Text, options Options, file *collect.File) error {
	l := &edgeList{table: newTable(text, edgeSchema, options), file: file}
	l.expectsWords = file.Weight != "" || file.Weights.Levels != nil
	err := l.read()
	l.describe(&file.Report)
	return err
}

func (l *edgeList) read() error {
	question, err := l.readLayout()
	if err != nil {
		return err
	} else if len(l.body) == 0 {
		return l.checkEmpty()
	}
	if err := l.checkKind(); err != nil {
		return err
	}
	if m, err := l.findAdjacencyMatrix(); err != nil || m != nil {
		if err != nil || l.options.LayoutOnly {
			return err
		}
		return m.readEdges(l.file)
	}
	if err := cmp.Or(question, l.chooseRoles()); err != nil || l.options.LayoutOnly {
		return err
	}
	if l.whole || l.dictionaries || l.context != noColumn || l.direction != noColumn {
		err = l.eachRow(l.add)
	} else {
		err = l.readInParallel()
	}
	if err != nil {
		return err
	}
	l.lateColumn = l.file.Weights.Given > 0
	return cmp.Or(l.checkFirstRow(), l.checkLeftOut(), l.checkDigits())
}

// checkKind reads what the comments and the first rows say about the kind of file.
func (l *edgeList) checkKind() error {
	for _, comment := range l.comments {
		comment = strings.ToLower(value.Trim(comment))
		words := append(strings.Fields(comment), "", "")
		if words[0] == "sym" && words[1] != "" || strings.HasPrefix(comment, "undirected graph") {
			l.file.Undirected = true // as KONECT and SNAP put it
		}
		if words[0] == "bip" && words[1] != "" {
			return errors.New(`the comment "bip" marks a network of two kinds of node, whose ids overlap; it is a relation, not a web of trust`)
		}
		if (words[0] == "sym" || words[0] == "asym") && words[1] == "dynamic" {
			l.withdrawsByNegative = true
		}
	}
	isVerb := func(cell string) bool {
		return slices.Contains([]model.Verb{model.Trust, model.Distrust, model.Untrust}, model.Verb(cell))
	}
	switch {
	case l.options.Columns != nil || l.header != nil:
	case l.width > 2 && l.body.all(0, isVerb):
		return model.AtLine(l.body[0].line(), model.ChoiceErrorf("this is a list of changes, not a network").Offer("apply them", model.OptionApplyChanges.Set("")))
	case l.isTGF():
		return model.AtLine(l.bareHash, errors.New("the # between a list of nodes and the edges marks Trivial Graph Format, which is not read; save it as GraphML"))
	}
	return nil
}

// isTGF reports whether a line that is only a # divides distinct ids from the edges between them.
func (l *edgeList) isTGF() bool {
	edges := slices.IndexFunc(l.body, func(r sampleRow) bool { return r.line() > l.bareHash })
	if l.bareHash == 0 || edges < 2 {
		return false
	}
	ids := distinct(l.body[:edges].column(0))
	isID := func(cell string) bool { return ids[cell] }
	return len(ids) == edges && !slices.ContainsFunc(l.body[:edges].column(1), isID) && l.body[edges:].all(0, isID) && l.body[edges:].all(1, isID)
}

func (l *edgeList) add(cells []string) error {
	from, noFrom := l.nameAt(cells, l.from)
	to, noTo := l.nameAt(cells, l.to)
	e, direction, err := l.readValues(cells)
	if err := cmp.Or(noFrom, noTo, err); err != nil {
		return err
	}
	for _, w := range l.watched {
		w.See(value.At(cells, w.at), e.Weight, l.line)
	}
	into, err := l.file.Network(value.At(cells, l.context))
	if err != nil {
		return err
	}
	if direction == collect.Reversed {
		from, to = to, from
	}
	return into.AddRow(from, to, e, direction == collect.BothWays || l.file.Undirected)
}

func (l *edgeList) readValues(cells []string) (e model.Edge, direction collect.Direction, err error) {
	when := value.At(cells, l.time)
	if l.dictionaries {
		e, err = l.file.ReadAttributes(parseDictionary(value.At(cells, l.weight)), l.line)
	} else if e.Weight, err = l.readWeight(cells); err == nil {
		e.Time, err = l.file.Times.Read(when)
	}
	if l.withdrawsByNegative {
		e.Weight = max(e.Weight, 0)
	}
	if err == nil && l.guessedTimes && e.Time.Known() && !value.IsLikelyTime(e.Time) && !format.IsDate(when) {
		return e, 0, model.ChoiceErrorf("column %d held times so far, but has %.40q", l.time+1, when).
			Offer("read it as times", model.OptionTime.Set(strconv.Itoa(l.time+1))).Offer("read it as weights", model.OptionWeight.Set(strconv.Itoa(l.time+1)))
	}
	if err == nil && l.direction != noColumn {
		direction, err = l.readDirection(value.At(cells, l.direction))
	}
	return e, direction, err
}

// readWeight tells an empty cell from a typed row that stops before the weight. A sheet's rows stop before their empty cells.
func (l *edgeList) readWeight(cells []string) (model.Weight, error) {
	if l.weight == noColumn || l.weight >= len(cells) && l.text.Sheet == "" {
		return l.file.Weights.Read("", l.line)
	}
	return l.file.Weights.ReadCell(value.At(cells, l.weight), l.line)
}

func (l *edgeList) readDirection(cell string) (collect.Direction, error) {
	if yes, isFlag := value.Flag(cell); isFlag {
		return collect.DirectionOf(yes != l.columns[l.direction].heading.HasWord("directed")), nil
	}
	return collect.ParseDirection(cell)
}

func (l *edgeList) checkDigits() error {
	if l.exported && l.literal {
		return nil
	}
	return l.file.CheckDigits()
}
