package relationsview

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// An AnalysisKey is all that an [Analysis] depends on. Keys are comparable.
type AnalysisKey struct {
	Matrix   *Matrix
	Form     relation.Form
	Settings relation.Settings

	event model.Name
	terms terms
}

// AnalysisKey returns what the screen should now analyse. There must be cells.
func (s *State) AnalysisKey() AnalysisKey {
	return AnalysisKey{Matrix: s.Matrix, Form: s.Form, Settings: s.Settings, event: s.Matrix.Events[s.Event], terms: s.terms}
}

// Query returns the event under the cursor, with the terms.
func (k AnalysisKey) Query() relation.Query {
	return relation.Query{Event: k.event, Terms: k.terms.list()}
}

// Title returns the query in words, with a context's users as they are shown.
func (k AnalysisKey) Title() string {
	names, q := k.Matrix.Names(), k.Query()
	q.Event, q.Terms = model.Name(names.Show(q.Event)), slices.Clone(q.Terms)
	for i, term := range q.Terms {
		q.Terms[i].Event = model.Name(names.Show(term.Event))
	}
	return q.String()
}

// An Analysis is one event, or one combination of events, stored in every form.
type Analysis struct {
	AnalysisKey
	Row      relation.Row
	Measures map[relation.Form]relation.Measure
	// Sizes has the bytes that each form's data takes, whatever it is billed: its bits, or the names in it.
	Sizes    map[relation.Form]int
	Comparer *relation.Comparer
	// Sketch and Text are in the key's Form, which is not [relation.Junction].
	// Text is empty if it does not fit the field.
	Sketch *relation.Sketch
	Text   string
}

// Run makes the analysis. If the previous one, which may be nil, had the same members and settings, they are not hashed again.
func (k AnalysisKey) Run(ctx context.Context, previous *Analysis) (*Analysis, error) {
	row, err := k.Query().Evaluate(k.Matrix.Row)
	if err != nil {
		return nil, err
	}
	a := &Analysis{AnalysisKey: k, Row: row, Measures: map[relation.Form]relation.Measure{}}
	if previous != nil && previous.Settings == k.Settings && previous.Matrix.sharesRoster(k.Matrix) {
		a.Comparer = previous.Comparer
	} else {
		a.Comparer = relation.NewComparer(k.Matrix.Roster, k.Settings)
	}
	a.Sizes = a.sizes()
	for _, form := range relation.Forms() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a.Measures[form] = a.Comparer.Measure(form, row)
	}
	a.Sketch = a.Comparer.Sketch(k.Form, row)
	if a.Text, err = a.Comparer.Codec(k.Form).Encode(row); errors.Is(err, bitset.ErrTooLong) {
		err = nil
	}
	return a, err
}

// Fit says how the row goes into the text field, in the key's form.
func (a *Analysis) Fit() relation.Fit { return a.Comparer.Fit(a.Form, a.Row) }

// Overlaps returns the other events that share members with the row, most shared first. The matrix must be a relation.
func (a *Analysis) Overlaps() []relation.Overlap {
	r := a.Matrix.Relation
	return slices.DeleteFunc(r.OverlapsWith(a.Row), func(o relation.Overlap) bool {
		return len(a.terms.list()) == 0 && r.Events[o.Second].Name == a.event
	})
}

func (a *Analysis) sizes() map[relation.Form]int {
	names, members := 0, a.Row.Count()
	for member := range a.Row.All() {
		names += len(a.Matrix.Roster[member])
	}
	bytes := func(bits int) int { return (bits + 7) / 8 }
	return map[relation.Form]int{
		relation.Junction: names + members*len(a.Query().Event),
		relation.Indexed:  bytes(len(a.Matrix.Roster)),
		relation.Hashed:   bytes(a.Settings.Bits),
		relation.Bloom:    bytes(a.Settings.Bits),
		relation.List:     names + max(members-1, 0),
	}
}
