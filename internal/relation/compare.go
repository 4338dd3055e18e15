package relation

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A Measure is what one form costs and gets wrong, for one event or summed over many.
type Measure struct {
	// Bytes is the storage billed: a record for each pair, or for each text field.
	Bytes int
	// Count is what the form reports: its records or set bits, or a Bloom filter's estimate from its fill.
	Count, TrueCount int
	// Miscounted is how far Count is from TrueCount. In a sum, too many on one event does not cancel too few on another.
	Miscounted int
	// Absent counts the members who did not take part, and FalseYes those of them whom the form wrongly includes.
	FalseYes, Absent int
}

// CountError returns Miscounted as a share of the true count.
func (m Measure) CountError() float64 { return format.Share(m.Miscounted, m.TrueCount) }

// FalseYesRate returns FalseYes as a share of the absent.
func (m Measure) FalseYesRate() float64 { return format.Share(m.FalseYes, m.Absent) }

// Inaccuracy returns the larger of the two errors, which is what a tolerance bounds.
func (m Measure) Inaccuracy() float64 { return max(m.CountError(), m.FalseYesRate()) }

func (m *Measure) add(other Measure) {
	m.Bytes += other.Bytes
	m.Count += other.Count
	m.TrueCount += other.TrueCount
	m.Miscounted += other.Miscounted
	m.FalseYes += other.FalseYes
	m.Absent += other.Absent
}

// A Comparer builds each form from the rows of one roster. It is safe for concurrent use.
type Comparer struct {
	settings Settings
	members  int
	codecs   map[Form]*Codec
}

// NewComparer hashes the roster. The settings must be valid.
func NewComparer(roster Roster, settings Settings) *Comparer {
	c := &Comparer{settings: settings, members: roster.Members(), codecs: map[Form]*Codec{}}
	for _, form := range FieldForms() {
		c.codecs[form] = settings.Codec(form, roster)
	}
	return c
}

// Codec returns the codec of any form but [Junction].
func (c *Comparer) Codec(form Form) *Codec { return c.codecs[form] }

// Fit says how a row goes into the text field in one form. Junction records take none.
func (c *Comparer) Fit(form Form, row Row) Fit {
	if form == Junction {
		return Fit{}
	}
	return c.codecs[form].Fit(row)
}

// Measure stores a row in one form, and questions it about every member.
func (c *Comparer) Measure(form Form, row Row) Measure {
	m := Measure{
		Bytes: c.Fit(form, row).Fields * c.settings.RecordBytes,
		Count: row.Count(), TrueCount: row.Count(), Absent: c.members - row.Count(),
	}
	if form == Junction {
		m.Bytes = row.Count() * c.settings.RecordBytes
	}
	if form.Exact() {
		return m // the row is itself the indexed bitset, the list, and the records
	}
	set, passing := c.codecs[form].placement.count(row)
	if m.Count = set; form == Bloom {
		m.Count = c.settings.config(Bloom).KeysFromSet(set)
	}
	m.Miscounted = max(m.Count-m.TrueCount, m.TrueCount-m.Count)
	m.FalseYes = passing - row.Count() // everyone who took part passes
	return m
}

// A Result is how one form does on a whole relation.
type Result struct {
	Form Form
	// Fit is that of the event whose field is the longest.
	Fit   Fit
	Total Measure
	// Events has a measure for each event, in the relation's order.
	Events []Measure
	// Worst is the measure of WorstEvent, the least accurate. An exact form has none.
	Worst      Measure
	WorstEvent model.Name
	// Within counts the events that are within the tolerance.
	Within int
}

// Acceptable reports whether the form fits the field, and every event is within the tolerance.
func (r Result) Acceptable() bool { return r.Fit.Fits() && r.Within == len(r.Events) }

// A Comparison sets the forms side by side.
type Comparison struct {
	Settings Settings
	Summary  Summary
	// Results is in the order of [Forms].
	Results []Result
}

// Compare builds every form of every event. The settings must be valid.
func Compare(ctx context.Context, r *Relation, settings Settings, progress model.ProgressFunc) (*Comparison, error) {
	comparer := NewComparer(r.Roster, settings)
	comparison := &Comparison{Settings: settings, Summary: r.Summary()}
	for _, form := range Forms() {
		comparison.Results = append(comparison.Results, Result{Form: form, Fit: comparer.Fit(form, Row{})})
	}
	for done, event := range r.Events {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress.Report("Comparing", done, len(r.Events))
		for i := range comparison.Results {
			result := &comparison.Results[i]
			if fit := comparer.Fit(result.Form, event.Row); fit.Chars > result.Fit.Chars {
				result.Fit = fit
			}
			result.add(event.Name, comparer.Measure(result.Form, event.Row), settings.Tolerance)
		}
	}
	return comparison, nil
}

func (r *Result) add(event model.Name, m Measure, tolerance float64) {
	r.Events = append(r.Events, m)
	r.Total.add(m)
	if m.Inaccuracy() > r.Worst.Inaccuracy() {
		r.Worst, r.WorstEvent = m, event
	}
	if m.Inaccuracy() <= tolerance {
		r.Within++
	}
}
