package trust_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A timedOracle is the rules about times and lists, written as plainly as can be.
type timedOracle struct {
	// own holds what was said by itself, and withdrawn the times of withdrawals.
	own       map[trust.Pair]model.Change
	withdrawn map[trust.Pair]model.Time
	lists     map[model.Name]*[2]model.List[model.Name]
}

func (l *timedOracle) standing(p trust.Pair) (said model.Change, listed bool) {
	said = model.Change{From: p.From, To: p.To}
	for kind, weight := range [2]model.Weight{1, -1} {
		if lists := l.lists[p.From]; lists != nil && slices.Contains(lists[kind].Members, p.To) {
			said.Weight, said.Time, listed = weight, lists[kind].Time, true
		}
	}
	if own, found := l.own[p]; found {
		return own, false
	}
	if !listed {
		said.Time = l.withdrawn[p]
	}
	return said, listed
}

func (l *timedOracle) change(c model.Change, loaded bool) {
	p := trust.Pair{From: c.From, To: c.To}
	before, listed := l.standing(p)
	if c.Time.Before(before.Time) || !c.Time.Known() && c.Weight == before.Weight && !listed && !loaded {
		return
	}
	for kind := 0; listed && kind < 2; kind++ {
		members := &l.lists[c.From][kind].Members
		*members = slices.DeleteFunc(*members, func(name model.Name) bool { return name == c.To })
	}
	switch delete(l.own, p); {
	case c.Weight != 0:
		l.own[p] = c
		delete(l.withdrawn, p)
	case c.Time.Known():
		l.withdrawn[p] = c.Time
	}
}

func (l *timedOracle) apply(update model.Update, loaded bool) {
	switch u := update.(type) {
	case model.Change:
		l.change(u, loaded)
	case model.ListUpdate:
		if l.lists[u.Author] == nil {
			l.lists[u.Author] = new([2]model.List[model.Name])
		}
		if old := &l.lists[u.Author][u.Kind]; !old.Time.Known() || old.Time.Before(u.Time) {
			*old = model.List[model.Name](u)
			old.Members = slices.DeleteFunc(slices.Clone(u.Members), func(to model.Name) bool {
				p := trust.Pair{From: u.Author, To: to}
				return to == u.Author || l.own[p].Weight != 0 || u.Time.Before(l.withdrawn[p])
			})
		}
	}
}

func (l *timedOracle) statements(names []model.Name) (all []model.Change) {
	for _, from := range names {
		for _, to := range names {
			if said, _ := l.standing(trust.Pair{From: from, To: to}); said.Weight != 0 {
				all = append(all, said)
			}
		}
	}
	return all
}

// statements returns all that is stored, having checked that the graph and the lists of authors say the same.
func (r *rig) statements() (all []model.Change) {
	r.view(func(v *trust.View) error {
		g, err := v.Graph()
		r.must(err)
		authors := 0
		for e := range g.Edges() {
			from, _ := v.Lookup(g.Users[e.From])
			to, _ := v.Lookup(g.Users[e.To])
			said, _ := v.Statements(from)
			takers, _ := v.Authors(map[bool]trust.Stance{true: trust.Trusting, false: trust.Distrusting}[e.Weight > 0], to)
			if s := said.About(to); s.Weight != e.Weight || s.Time != e.Time || !slices.Contains(takers, from) {
				r.t.Fatalf("the graph has %+v, the statements %+v, and the authors %v", e, s, takers)
			}
			all = append(all, model.Change{From: g.Users[e.From], To: g.Users[e.To], Weight: e.Weight, Time: e.Time})
		}
		for user := range model.StoredID(len(g.Users)) {
			followers, _ := v.AuthorCount(trust.Trusting, user)
			distrusters, _ := v.AuthorCount(trust.Distrusting, user)
			authors += followers + distrusters
		}
		if g.Totals() != v.Stats().Totals || authors != g.Len() {
			r.t.Fatalf("the graph has %+v, the header %+v, and the lists %d authors", g.Totals(), v.Stats().Totals, authors)
		}
		return nil
	})
	return all
}

// rowsOf returns the graph of a file that holds these updates.
func rowsOf(updates []model.Update) *model.Graph {
	var users model.Index[model.Name]
	id := func(name model.Name) model.UserID {
		if id, found := users.Find(string(name)); found {
			return id
		}
		return users.Add(string(name))
	}
	rows := &model.Rows{Context: topic}
	for _, update := range updates {
		switch u := update.(type) {
		case model.ListUpdate:
			rows.Lists = append(rows.Lists, model.ConvertList(model.List[model.Name](u), id))
		case model.LabelUpdate:
			rows.Labels.Put(u.User, u.Label)
		case model.Change:
			if u.Weight == 0 {
				rows.Withdraw(u.From, u.To, u.Time)
			} else {
				rows.Add(model.Edge{From: id(u.From), To: id(u.To), Weight: u.Weight, Time: u.Time})
			}
		}
	}
	rows.Users = users.Texts()
	return rows.Settle()
}

func randomUpdates(random *rand.Rand, names []model.Name, now, n int) (updates []model.Update) {
	name := func() model.Name { return names[random.IntN(len(names))] }
	for len(updates) < n {
		when := model.Unix(float64(now + random.IntN(60)))
		if random.IntN(4) == 0 {
			list := model.ListUpdate{Author: name(), Kind: model.ListKind(random.IntN(2)), Time: when}
			for range random.IntN(len(names)) {
				list.Members = append(list.Members, name())
			}
			updates = append(updates, list)
		} else if c := (model.Change{From: name(), To: name(), Weight: []model.Weight{1, 2, -1, 0, 0}[random.IntN(5)]}); c.From != c.To {
			if random.IntN(3) > 0 {
				c.Time = when
			}
			updates = append(updates, c)
		}
	}
	return updates
}

// TestTimesAndListsFollowTheRules brings the same kinds of update by stream, by a small merge and by a large one.
func TestTimesAndListsFollowTheRules(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	names := []model.Name{"a", "b", "c", "d", "e", "f", "g"}
	for seed := range uint64(6) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 3))
		l := &timedOracle{own: map[trust.Pair]model.Change{}, withdrawn: map[trust.Pair]model.Time{}, lists: map[model.Name]*[2]model.List[model.Name]{}}
		for step := range 250 {
			updates := randomUpdates(random, names, step, 1+random.IntN([]int{2, 3, 40}[random.IntN(3)]))
			loaded := random.IntN(2) == 0
			if loaded {
				g := rowsOf(updates)
				_, err := r.Load(t.Context(), []*model.Graph{g}, trust.LoadOptions{Mode: trust.LoadMerge, Build: trust.BuildMode(seed % 3)})
				r.must(err)
				updates = g.Updates()
			} else {
				r.checkUndo(updates[0])
				_, err := r.Update(topic, updates...)
				r.must(err)
			}
			for _, update := range updates {
				l.apply(update, loaded)
			}
			if diff := cmp.Diff(l.statements(names), r.statements(), cmp.AllowUnexported(model.Time{})); diff != "" {
				t.Fatalf("seed %d, step %d, loaded %v: after %v\n%s", seed, step, loaded, updates, diff)
			}
		}
		if drifts := r.drifts(); len(drifts) > 0 {
			t.Errorf("seed %d: verify finds %v", seed, drifts)
		}
	}
}

// checkUndo makes a change and takes it back.
func (r *rig) checkUndo(update model.Update) {
	change, isChange := update.(model.Change)
	if !isChange {
		return
	}
	before := r.statements()
	receipts, err := r.Apply(topic, change)
	r.must(err)
	_, err = r.Apply(topic, receipts[0].Undo)
	if r.must(err); !slices.Equal(r.statements(), before) {
		r.t.Fatalf("%+v does not take back %+v", receipts[0].Undo, change)
	}
}

func TestAFileSettlesAsItsRowsWouldApply(t *testing.T) {
	names := []model.Name{"a", "b", "c", "d"}
	random := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		l := &timedOracle{own: map[trust.Pair]model.Change{}, withdrawn: map[trust.Pair]model.Time{}, lists: map[model.Name]*[2]model.List[model.Name]{}}
		updates := randomUpdates(random, names, 0, 1+random.IntN(40))
		for _, lists := range []bool{false, true} {
			for _, update := range updates {
				if _, isList := update.(model.ListUpdate); isList == lists {
					l.apply(update, true)
				}
			}
		}
		g := rowsOf(updates)
		var got []model.Change
		for e := range g.Edges() {
			got = append(got, model.Change{From: g.Users[e.From], To: g.Users[e.To], Weight: e.Weight, Time: e.Time})
		}
		if want := l.statements(names); !slices.Equal(got, want) {
			t.Fatalf("%v settles into\n%v, want\n%v", updates, got, want)
		}
	}
}

func follows(author model.Name, seconds float64, n int) model.ListUpdate {
	list := model.ListUpdate{Author: author, Time: model.Unix(seconds)}
	for i := range n {
		list.Members = append(list.Members, model.Name(fmt.Sprint(i)))
	}
	return list
}

func TestAListRaisesTheCapUnlessItIsFixed(t *testing.T) {
	r := newRig(t)
	outcomes, err := r.Update(topic, follows("A", 1, 600), follows("A", 2, 601))
	if r.must(err); outcomes[0].RaisedCap != 1200 || outcomes[1].RaisedCap != 0 || len(outcomes[1].Receipts) != 1 {
		t.Errorf("the lists raised the cap to %d and %d", outcomes[0].RaisedCap, outcomes[1].RaisedCap)
	}
	r.must(r.SetCap(topic, 700))
	outcomes, err = r.Update(topic, follows("B", 1, 701), follows("A", 3, 701), follows("A", 3, 2))
	r.must(err)
	if got := r.stats(); outcomes[0].OverCap == nil || outcomes[1].OverCap == nil || got.Trusts != 2 || got.Users != 602 || got.Cap != 700 {
		t.Errorf("after two lists past a fixed cap and one within it, the context is %+v", got)
	}
}

func TestTheNewestLabelStandsAndMakesNoUser(t *testing.T) {
	r := newRig(t)
	r.do("+AB +BC +CD")
	label := func(user model.Name, text string, seconds float64) model.Update {
		return model.LabelUpdate{User: user, Label: model.Label{Text: text, Time: model.Unix(seconds)}}
	}
	expect := func(want map[model.Name]string) {
		t.Helper()
		r.view(func(v *trust.View) error {
			labels, err := v.Labels()
			if !maps.EqualFunc(labels, want, func(l model.Label, text string) bool { return l.Text == text }) {
				t.Errorf("the labels are %v, want %v", labels, want)
			}
			return err
		})
	}
	_, err := r.Update(topic, label("A", "Ann", 5), label("A", "old", 4), label("Z", "Zed", 1))
	r.must(err)
	expect(map[model.Name]string{"A": "Ann", "Z": "Zed"})
	for _, more := range [][]model.Update{{label("B", "Ann", 1)}, {trusts("A", "C"), trusts("A", "D"), label("B", "Ann", 1)}} {
		_, err = r.Load(t.Context(), []*model.Graph{rowsOf(append(more, label("A", "older", 3), label("Z", "", 2)))}, trust.LoadOptions{Mode: trust.LoadMerge})
		r.must(err)
		expect(map[model.Name]string{"A": "Ann", "B": "Ann", "Z": ""})
	}
	if users := r.stats().Users; users != 4 {
		t.Errorf("there are %d users", users)
	}
}

func TestBulkUpdatesGiveWhatSingleOnesDo(t *testing.T) {
	var names []model.Name
	for i := range 40 {
		names = append(names, model.Name(fmt.Sprint(i)))
	}
	random := rand.New(rand.NewPCG(9, 9))
	single, bulk := newRig(t), newRig(t)
	start := rowsOf(append(randomUpdates(random, names[:30], 0, 200), trusts("idle", "1")))
	for _, r := range []*rig{single, bulk} {
		_, err := r.Load(t.Context(), []*model.Graph{start}, trust.LoadOptions{Mode: trust.LoadReplace, Build: trust.BuildNone})
		r.must(err)
	}
	for round, limit := range []int{500, 500, 36} {
		updates := randomUpdates(random, names, 50*round, 5000)
		for _, name := range names { // the last cap refuses one of these
			updates = append(updates, trusts("greedy", name), model.LabelUpdate{User: name, Label: model.Label{Text: fmt.Sprint(round)}})
		}
		for _, r := range []*rig{single, bulk} {
			for _, name := range names {
				_, err := r.Apply(topic, model.Change{From: "greedy", To: name})
				r.must(err)
			}
			r.must(r.SetCap(topic, limit))
		}
		want, wantErr := single.Update(topic, updates...)
		got, gotErr := bulk.UpdateInBulk(t.Context(), topic, updates...)
		single.drain()
		bulk.restart()
		same := cmp.AllowUnexported(model.Time{})
		if len(got) != len(want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || (wantErr == nil) != (limit == 500) {
			t.Fatalf("in bulk there are %d outcomes and %v, and singly %d and %v", len(got), gotErr, len(want), wantErr)
		}
		if diff := cmp.Diff(single.statements(), bulk.statements(), same) + cmp.Diff(single.stats(), bulk.stats()); diff != "" {
			t.Fatal(diff)
		}
		if drifts := bulk.drifts(); len(drifts) > 0 || bulk.stats().Unbuilt != 1 {
			t.Fatalf("verify finds %v, and the context is %+v", drifts, bulk.stats())
		}
	}
}
