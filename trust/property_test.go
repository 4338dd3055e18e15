package trust_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A trial does random things to an engine on disk, and the same to an oracle.
type trial struct {
	*rig
	*rand.Rand
	dir    string
	users  int
	burst  int
	limit  int
	oracle oracle
}

// TestEveryReadIsExact interleaves changes, loads, building of maps, worker steps, harmless faults,
// sweeps and reopenings, and compares reads with the oracle after each. The crowded
// trials make patches large enough to be folded; the small ones meet the cap.
func TestEveryReadIsExact(t *testing.T) {
	for seed, shape := range []struct{ users, burst, limit, steps int }{
		{4, 2, 500, 600}, {7, 3, 3, 600}, {12, 8, 500, 500}, {40, 30, 12, 300}, {400, 1500, 500, 60},
	} {
		t.Run(fmt.Sprintf("%d users", shape.users), func(t *testing.T) {
			t.Parallel()
			tr := &trial{
				rig: &rig{t: t}, Rand: rand.New(rand.NewPCG(uint64(seed), 1)), dir: t.TempDir(),
				users: shape.users, burst: shape.burst, limit: shape.limit, oracle: oracle{},
			}
			tr.open()
			defer func() { tr.must(tr.store.Close()) }()
			tr.must(tr.Create(topic))
			tr.must(tr.SetCap(topic, shape.limit))
			if testing.Short() {
				shape.steps /= 4
			}
			for range shape.steps {
				tr.act()
				tr.check()
			}
			tr.restart()
			tr.drain()
			for viewer := range tr.oracle {
				tr.compare(viewer, trust.Query{Source: trust.OnDisk})
			}
			if drifts := tr.drifts(); len(drifts) > 0 {
				t.Errorf("verify finds %v", drifts)
			}
		})
	}
}

func (tr *trial) open() {
	var err error
	tr.store, err = badgerstore.Open(tr.dir)
	tr.must(err)
	tr.restart()
}

// user favours low numbers, so that some have many followers. The names do not sort as the numbers do.
func (tr *trial) user() model.Name {
	return model.Name(fmt.Sprint(min(tr.IntN(tr.users), tr.IntN(2*tr.users))))
}

func (tr *trial) changes() (changes []model.Change) {
	for n := 1 + tr.IntN(tr.burst); len(changes) < n; {
		c := model.Change{From: tr.user(), To: tr.user(), Weight: []model.Weight{1, 1, 1, 2.5, -1, 0, 0}[tr.IntN(7)]}
		if c.From != c.To {
			changes = append(changes, c)
		}
	}
	return changes
}

func (tr *trial) act() {
	switch roll := tr.IntN(100); {
	case roll < 55:
		tr.change()
	case roll < 80:
		_, err := tr.Step(topic, 1+tr.IntN(tr.users/3))
		tr.must(err)
	case roll < 88:
		tr.meddle()
	case roll < 89:
		tr.reload()
	case roll < 90:
		for _, viewer := range tr.someAuthor() {
			tr.must(tr.BuildMap(topic, viewer))
		}
	case roll < 91:
		tr.must(tr.Recalculate(tr.t.Context(), topic, tr.someAuthor()...))
	case roll < 93:
		_, err := tr.Sweep(tr.t.Context(), topic, 0)
		tr.must(err)
	case roll < 95:
		tr.merge()
	case roll < 98:
		tr.restart()
	default:
		tr.must(tr.store.Close())
		tr.open()
	}
}

func (tr *trial) change() {
	changes := tr.changes()
	receipts, err := tr.Apply(topic, changes...)
	for i, c := range changes {
		before := tr.oracle[c.From][c.To]
		if full := c.Weight > 0 && before <= 0 && len(tr.oracle.trusted(c.From)) == tr.limit; full {
			if refusal := new(trust.CapError); len(receipts) != i || !errors.As(err, &refusal) {
				tr.t.Fatalf("%v passes the cap, but Apply made %d changes and returned %v", c, len(receipts), err)
			}
			return
		}
		if i == len(receipts) {
			tr.t.Fatalf("%v was refused: %v", c, err)
		}
		if r := receipts[i]; r.Undo.Weight != before || r.Changed() != (before != c.Weight) {
			tr.t.Fatalf("%v over the weight %v has the receipt %+v", c, before, r)
		}
		tr.oracle.apply(c)
	}
	tr.must(err)
}

func (tr *trial) meddle() {
	jobs := tr.pending()
	if len(jobs) == 0 {
		return
	}
	seq := jobs[tr.IntN(len(jobs))].Seq
	if tr.IntN(2) == 0 {
		tr.must(tr.faults().Stall(seq))
		return
	}
	_, err := tr.faults().Deliver(seq)
	tr.must(err)
}

func (tr *trial) merge() {
	statements := slices.DeleteFunc(tr.changes(), func(c model.Change) bool { return c.Weight == 0 })
	_, err := tr.Load(tr.t.Context(), []*model.Graph{graphOf(tr.t, topic, statements...)}, trust.LoadOptions{Mode: trust.LoadMerge, Build: trust.BuildMode(tr.IntN(3))})
	if refusal := new(trust.CapError); errors.As(err, &refusal) {
		return
	}
	tr.must(err)
	for _, s := range statements {
		tr.oracle.apply(s)
	}
}

// reload leaves every map unbuilt, so that what follows meets a mixture.
func (tr *trial) reload() {
	var g *model.Graph
	tr.view(func(v *trust.View) (err error) { g, err = v.Graph(); return err })
	_, err := tr.Load(tr.t.Context(), []*model.Graph{g}, trust.LoadOptions{Mode: trust.LoadReplace, Build: trust.BuildNone})
	tr.must(err)
}

func (tr *trial) someAuthor() []model.Name {
	for _, user := range slices.Sorted(maps.Keys(tr.oracle)) {
		if len(tr.oracle[user]) > 0 && tr.IntN(3) == 0 {
			return []model.Name{user}
		}
	}
	return nil
}

func (tr *trial) check() {
	for range 4 {
		tr.compare(tr.user(), trust.Query{})
	}
	tr.compare(tr.user(), trust.Query{Source: trust.Source(tr.IntN(2)), Offset: tr.IntN(tr.users / 2), Limit: tr.IntN(tr.users / 2)})

	var want model.Totals
	for user, says := range tr.oracle {
		trusts := len(tr.oracle.trusted(user))
		want.Trusts, want.Distrusts = want.Trusts+trusts, want.Distrusts+len(says)-trusts
	}
	if got, _ := tr.Stats(topic); got.Trusts != want.Trusts || got.Distrusts != want.Distrusts || got.Pending != len(tr.pending()) {
		tr.t.Fatalf("the stats are %+v, want %+v and %d jobs", got, want, len(tr.pending()))
	}
}

func (tr *trial) compare(viewer model.Name, q trust.Query) {
	want := tr.oracle.rows(viewer)
	want = want[min(q.Offset, len(want)):]
	if q.Limit > 0 {
		want = want[:min(q.Limit, len(want))]
	}
	if got := tr.rows(viewer, q); !slices.Equal(got, want) {
		tr.t.Fatalf("the map of %s with %+v is\n%v, want\n%v", viewer, q, got, want)
	}
}
