package table

import (
	"slices"

	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A watchedColumn is not read, but its cells may show that not every row means trust.
type watchedColumn struct {
	at int
	*value.LeftOut
	// atStart is the watcher as it was before the first row, for any goroutine to use.
	atStart value.LeftOut
}

// watchLeftOut picks the columns to watch.
func (l *edgeList) watchLeftOut() {
	if l.file.Weight != "" || l.options.Columns != nil {
		return // the user has said what counts
	}
	hasWeights := slices.ContainsFunc(l.body.column(l.weight), func(cell string) bool { yes, _ := value.Flag(cell); return !yes })
	for _, c := range l.leftOut() {
		if c.counter && c.at == 0 || c.heading.HasWord("context") {
			continue
		}
		w := l.watch(c)
		// Beside real weights, a 0 or a negative number elsewhere matters only under a heading such as "sign" or "blocked".
		if hasWeights && !c.heading.Has(heading.Sign|heading.Against) {
			w.atStart.Flags, w.atStart.Negatives, w.Flags, w.Negatives = false, false, false, false
		}
		l.watched = append(l.watched, w)
	}
}

func (t *table) watch(c *column) watchedColumn {
	left := value.NewLeftOut(t.columnName(c.at), t.selector(c.at), c.heading, true)
	for _, cell := range t.body.column(c.at) {
		left.Preview(cell)
	}
	return watchedColumn{c.at, left, *left}
}

// checkLeftOut refuses the table, once all rows are read, if a watched column leaves a doubt.
func (l *edgeList) checkLeftOut() error {
	weights := value.Weighting{Varied: l.file.HasWeights()}
	if l.weight != noColumn && l.file.Weights.Given > 0 {
		weights.Source = l.selector(l.weight)
	}
	for _, w := range l.watched {
		if err := w.Err(weights); err != nil {
			return err
		}
	}
	return nil
}
