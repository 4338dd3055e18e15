package netfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/bloomvine/bloomvine/model"
)

// An edgeList reads a table with one edge to a row.
type edgeList struct {
	*reading
	table *Table
	// suspects are the ignored columns, if no column gives the weight.
	suspects []int
	// guessedTimes says that the third column was taken for times by the look of its first rows.
	guessedTimes bool
	// guarded says that names may have the apostrophe that our CSV puts before a formula.
	guarded bool
	// dictionaries says that the weights are inside {'weight': 3}.
	dictionaries bool
}

func (r *reading) readEdgeList(separators []separator) error {
	table, err := newTable(r.text, separators, edgeFields, r.TableOptions)
	if err != nil {
		return err
	}
	list := &edgeList{reading: r, table: table}
	if err := list.settleColumns(); err != nil {
		return err
	}
	for {
		row, err := table.Next()
		if isEOF(err) {
			break
		} else if err != nil {
			return err
		}
		if err := list.add(row); err != nil {
			return table.Fault(err)
		}
	}
	if table.header == nil && r.weights.given == 0 {
		table.width = min(table.width, len(table.body[0].cells))
	}
	notes := r.report.Notes
	r.report = table.Report()
	r.report.Notes = notes
	return nil
}

func (l *edgeList) add(row []string) (err error) {
	from, to, weight := row[fromField], row[toField], row[weightField]
	if l.guarded {
		from, to = UnguardFormula(from), UnguardFormula(to)
	}
	if l.dictionaries {
		weight = l.weightInDictionary(weight)
	}
	var e model.Edge
	if e.Weight, err = l.weights.read(weight, l.table.Line()); err != nil {
		return err
	}
	if e.Time, err = l.times.read(row[timeField]); err != nil {
		return err
	}
	if err := l.checkGuesses(row); err != nil {
		return err
	}
	mutual, err := isMutual(row[typeField])
	if err != nil {
		return err
	}
	into, err := l.collectorFor(row[contextField])
	if err != nil {
		return err
	}
	return into.row(from, to, e, mutual || l.Undirected)
}

func (l *edgeList) checkGuesses(row []string) error {
	if l.guessedTimes && row[timeField] != "" && !isUnmistakableTime(row[timeField]) {
		return fmt.Errorf("column 3 held times so far, but has %.40q; pass --columns from,to,time or from,to,weight", row[timeField])
	}
	for _, column := range l.suspects {
		if cell := cellAt(l.table.records.cells, column); looksLikeDistrust(cell) {
			return errMayBeDistrust(l.table.columnName(column), strconv.Itoa(column+1), cell)
		}
	}
	return nil
}

// isMutual reads the type of an edge, as Gephi and GEXF spell it.
func isMutual(kind string) (bool, error) {
	switch {
	case kind == "" || strings.EqualFold(kind, "directed"):
		return false, nil
	case strings.EqualFold(kind, "undirected") || strings.EqualFold(kind, "mutual"):
		return true, nil
	}
	return false, fmt.Errorf("the type of edge %.40q is neither directed nor undirected", kind)
}

var dictionaryEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'([^']*)': '?([^,'}]*)`) })

// weightInDictionary reads the third cell that networkx writes by default.
func (l *edgeList) weightInDictionary(cell string) string {
	if cell == "{}" {
		return ""
	}
	for _, entry := range dictionaryEntry().FindAllStringSubmatch(cell, -1) {
		if l.isWeightName(entry[1]) {
			return entry[2]
		}
	}
	return cell
}
