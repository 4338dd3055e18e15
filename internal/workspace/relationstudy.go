package workspace

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
)

// A StudyPlan is all that a [Study] depends on.
type StudyPlan struct {
	Matrix   *Matrix
	Query    relation.Query
	Form     relation.Form
	Settings relation.Settings
}

// Plan returns what the screen should now be studying. There must be cells.
func (r *Relations) Plan() StudyPlan {
	return StudyPlan{Matrix: r.Matrix, Query: r.Query(), Form: r.Form, Settings: r.Settings}
}

// Equal reports whether two plans give the same study.
func (p StudyPlan) Equal(other StudyPlan) bool {
	return p.Matrix == other.Matrix && p.Form == other.Form && p.Settings == other.Settings &&
		p.Query.Event == other.Query.Event && slices.Equal(p.Query.Terms, other.Query.Terms)
}

// A Study is one event, or one combination of events, stored in every form.
type Study struct {
	StudyPlan
	Row      relation.Row
	Measures map[relation.Form]relation.Measure
	Comparer *relation.Comparer
	// Sketch and Text are in the plan's Form, which is not [relation.Junction].
	// Text is empty if it does not fit the field.
	Sketch *relation.Sketch
	Text   string
}

// Run makes the study. It saves hashing the members again if the previous one, which may be nil, had the same.
func (p StudyPlan) Run(ctx context.Context, previous *Study) (*Study, error) {
	row, err := p.Query.Evaluate(p.Matrix.Row)
	if err != nil {
		return nil, err
	}
	s := &Study{StudyPlan: p, Row: row, Measures: map[relation.Form]relation.Measure{}}
	if previous != nil && previous.Settings == p.Settings && previous.Matrix.sharesRoster(p.Matrix) {
		s.Comparer = previous.Comparer
	} else {
		s.Comparer = relation.NewComparer(p.Matrix.Roster, p.Settings)
	}
	for _, form := range relation.Forms() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.Measures[form] = s.Comparer.Measure(form, row)
	}
	s.Sketch = s.Comparer.Sketch(p.Form, row)
	if s.Text, _, err = p.Settings.Field(p.Form, p.Matrix.Roster, row); errors.Is(err, bitset.ErrTooLong) {
		err = nil
	}
	return s, err
}
