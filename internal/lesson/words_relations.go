package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/nearest"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/model"
)

var (
	pageNames     = []string{relationsview.MatrixPage: "matrix", relationsview.OffersPage: "offers", relationsview.CachePage: "cache"}
	errNoRelation = errors.New(`there is no relation yet; set one first, as in "set: campaign"`)
)

type relationState struct {
	page     relationsview.Page
	cursor   model.Pair
	zoomedIn bool
	form     relation.Form
	settings relation.Settings
	cache    lab.Cache
}

func (s *Sandbox) relationState() relationState {
	r := s.Relations
	state := relationState{page: r.Page, zoomedIn: r.Zoom == relationsview.Checkboxes, form: r.Form, settings: r.Settings, cache: r.Cache}
	if r.HasCells() {
		state.cursor = r.Pair(r.Cursor())
	}
	return state
}

func relationWords() vocabulary {
	type measure = relation.Measure
	return vocabulary{
		settings: relationSettings(),
		edits:    []func(start, now Snapshot) int{toggled},
		commands: []command{
			{"campaign", func(_ context.Context, s *Sandbox, _ []string) error {
				return s.showMatrix(relationsview.NewMatrix(fixtures.CampaignName, fixtures.Campaign()))
			}},
			{"pairs EVENT MEMBERS", addPairs},
			{"toggle", func(_ context.Context, s *Sandbox, _ []string) error {
				if !s.Relations.HasCells() {
					return errNoRelation
				}
				s.Relations.Toggle() // the relation is kept nowhere else
				return nil
			}},
			combine(relation.And), combine(relation.Or), combine(relation.Not),
		},
		figures: []figure{
			computed("members", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return count(s.Matrix.Members) }),
			computed("events", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return count(len(s.Matrix.Events)) }),
			computed("query", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return word(s.Query().String()) }),
			computed("count", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return count(s.Row.Count()) }),
			computed("record", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return size(s.Settings.RecordBytes) }),
			computed("field", (*evaluator).analyse, func(s *relationsview.Analysis) Value { return count(s.Settings.FieldChars) }),
			{"has EVENT MEMBER", has},
			computed("size EVENT", (*evaluator).row, func(row relation.Row) Value { return count(row.Count()) }),
			computed("charged FORM", (*evaluator).measure, func(m measure) Value { return size(m.Bytes) }),
			{"data-size FORM", dataSize},
			computed("shared EVENT EVENT", shared, count),
			computed("counts FORM", (*evaluator).measure, func(m measure) Value { return count(m.Count) }),
			computed("false-yes FORM", (*evaluator).measure, func(m measure) Value { return count(m.FalseYes) }),
			computed("wasted GUARD", (*evaluator).guarded, func(r lab.GuardResult) Value { return share(r.WastedRate()) }),
			computed("missed GUARD", (*evaluator).guarded, func(r lab.GuardResult) Value { return count(r.Missed) }),
		},
	}
}

// toggled counts the cells in which two snapshots of one relation differ.
func toggled(start, now Snapshot) (cells int) {
	before, after := start.analysisKey.Matrix, now.analysisKey.Matrix
	if before == after || before == nil || after == nil || before.Relation == nil || after.Relation == nil || !slices.Equal(before.Events, after.Events) {
		return 0
	}
	for i, event := range before.Relation.Events {
		other := after.Relation.Events[i].Row
		cells += event.Row.Count() + other.Count() - 2*inBoth(event.Row, other)
	}
	return cells
}

func relationSettings() []setting {
	// The sliders of the filter on screen: the guard's, or else the lossy forms'.
	filter := func(name string, guard func(*bloom.Config) *int, forms func(*relation.Settings) *int) setting {
		return counter(name, func(snap Snapshot) int {
			if snap.matrix.page == relationsview.CachePage {
				return *guard(&snap.matrix.cache.Filter)
			}
			return *forms(&snap.matrix.settings)
		}, func(s *Sandbox, n int) error {
			settings, cache := s.Relations.Settings, s.Relations.Cache
			*guard(&cache.Filter), *forms(&settings) = n, n
			return s.simulate(settings, cache)
		})
	}
	cursor := func(name string, get func(model.Pair) model.Name, seek func(*relationsview.State, model.Name) bool) setting {
		return setting{name: name, loose: true, get: func(snap Snapshot) Value { return word(get(snap.matrix.cursor)) }, set: func(s *Sandbox, text string) error {
			if !s.Relations.HasCells() {
				return errNoRelation
			}
			if wanted, err := model.ParseName(text); err != nil || !seek(s.Relations, wanted) {
				return fmt.Errorf("the relation has no %s %.40q", name, text)
			}
			return nil
		}}
	}
	return []setting{
		forDisplay(oneOf("page", pageNames, func(snap Snapshot) relationsview.Page { return snap.matrix.page },
			func(s *Sandbox) *relationsview.Page { return &s.Relations.Page })),
		cursor("event", func(p model.Pair) model.Name { return p.Event }, (*relationsview.State).SelectEvent),
		cursor("member", func(p model.Pair) model.Name { return p.Member }, (*relationsview.State).SelectMember),
		loosely(onOff("checkboxes", func(snap Snapshot) bool { return snap.matrix.zoomedIn }, (*Sandbox).zoom)),
		forDisplay(choice("form", relation.FieldForms(), func(snap Snapshot) relation.Form { return snap.matrix.form },
			func(s *Sandbox, form relation.Form) error { s.Relations.Form = form; return nil })),
		filter("bits", func(c *bloom.Config) *int { return &c.Bits }, func(s *relation.Settings) *int { return &s.Bits }),
		filter("hashes", func(c *bloom.Config) *int { return &c.Hashes }, func(s *relation.Settings) *int { return &s.Hashes }),
		counter("reports", func(snap Snapshot) int { return snap.matrix.cache.Reports }, func(s *Sandbox, n int) error {
			cache := s.Relations.Cache
			cache.Reports = n
			return s.simulate(s.Relations.Settings, cache)
		}),
	}
}

// simulate takes new settings, if they are valid.
func (s *Sandbox) simulate(settings relation.Settings, cache lab.Cache) error {
	err := cmp.Or(settings.Validate(), cache.Validate())
	if err == nil {
		s.Relations.Settings, s.Relations.Cache = settings, cache
	}
	return err
}

func (s *Sandbox) zoom(in bool) error {
	if !s.Relations.HasCells() {
		return errNoRelation
	}
	if s.Relations.Zoom = len(s.Relations.Matrix.Roster); in {
		s.Relations.Zoom = relationsview.Checkboxes
	}
	return nil
}

func (s *Sandbox) showMatrix(m *relationsview.Matrix, err error) error {
	if err == nil {
		s.Relations.Show(m)
	}
	return err
}

// addPairs puts members, who are separated by commas, into an event of the lesson's own relation, and shows that.
func addPairs(_ context.Context, s *Sandbox, args []string) error {
	for member := range strings.SplitSeq(args[1], ",") {
		s.pairs = append(s.pairs, [2]string{args[0], member})
	}
	var pairs model.PairsBuilder
	for _, pair := range s.pairs {
		if err := pairs.Add(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return s.showMatrix(relationsview.NewMatrix("example", pairs.Pairs()))
}

func combine(operator relation.Operator) command {
	return command{operator.String() + " EVENT", func(_ context.Context, s *Sandbox, args []string) error {
		event, err := eventOf(s.Relations.Matrix, args[0])
		if err == nil {
			s.Relations.Combine(relation.Term{Operator: operator, Event: event})
		}
		return err
	}}
}

func eventOf(m *relationsview.Matrix, text string) (model.Name, error) {
	if m == nil {
		return "", errNoRelation
	}
	event, err := model.ParseName(text)
	if err == nil && !slices.Contains(m.Events, event) {
		err = fmt.Errorf("the relation has no event %.40q%s", text, nearest.Clause(nearest.Names(event, m.Events)))
	}
	return event, err
}

func (e *evaluator) row(args []string) (relation.Row, error) {
	event, err := eventOf(e.analysisKey.Matrix, args[0])
	if err != nil {
		return relation.Row{}, err
	}
	return e.analysisKey.Matrix.Row(event)
}

func (e *evaluator) analyse([]string) (*relationsview.Analysis, error) {
	if e.analysisKey.Matrix == nil {
		return nil, errNoRelation
	}
	return e.analysis.get(func() (*relationsview.Analysis, error) { return e.analysisKey.Run(e.ctx, nil) })
}

func (e *evaluator) measure(args []string) (relation.Measure, error) {
	form, err := choose(args[0], relation.Forms())
	if err != nil {
		return relation.Measure{}, err
	}
	analysis, err := e.analyse(nil)
	if err != nil {
		return relation.Measure{}, err
	}
	return analysis.Measures[form], nil
}

func dataSize(e *evaluator, args []string) (Value, error) {
	form, err := choose(args[0], relation.Forms())
	if err != nil {
		return Value{}, err
	}
	analysis, err := e.analyse(nil)
	if err != nil {
		return Value{}, err
	}
	return size(analysis.Sizes[form]), nil
}

func shared(e *evaluator, args []string) (int, error) {
	first, err := e.row(args)
	if err != nil {
		return 0, err
	}
	second, err := e.row(args[1:])
	return inBoth(first, second), err
}

func inBoth(a, b relation.Row) (members int) {
	for member := range a.All() {
		if b.Has(member) {
			members++
		}
	}
	return members
}

func has(e *evaluator, args []string) (Value, error) {
	row, err := e.row(args)
	if err != nil {
		return Value{}, err
	}
	name, err := model.ParseName(args[1])
	if member, known := e.analysisKey.Matrix.Roster.Find(name); known && row.Has(member) {
		return word("yes"), nil
	}
	return word("no"), err
}

func (e *evaluator) guarded(args []string) (lab.GuardResult, error) {
	guard, err := choose(args[0], []lab.Guard{lab.AnyClear, lab.AllClear})
	if err != nil {
		return lab.GuardResult{}, err
	}
	results, err := e.guards.get(func() ([]lab.GuardResult, error) { return e.matrix.cache.Run(e.ctx) })
	if err != nil {
		return lab.GuardResult{}, err
	}
	return results[slices.IndexFunc(results, func(r lab.GuardResult) bool { return r.Guard == guard })], nil
}
