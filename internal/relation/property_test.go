package relation_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// A plain relation is a set of pairs, and the index that each member was given.
type plain struct {
	pairs   map[model.Pair]bool
	events  map[model.Name]bool
	indexes map[model.Name]int
	given   int
}

func (p *plain) add(pair model.Pair) {
	p.pairs[pair], p.events[pair.Event] = true, true
	if _, known := p.indexes[pair.Member]; !known {
		p.indexes[pair.Member] = p.given
		p.given++
	}
}

func (p *plain) removeWhere(gone func(model.Pair) bool) {
	maps.DeleteFunc(p.pairs, func(pair model.Pair, _ bool) bool { return gone(pair) })
}

func (p *plain) pick(q relation.Query) (picked []model.Name) {
	for member := range p.indexes {
		in := p.pairs[model.Pair{Event: q.Event, Member: member}]
		for _, operator := range []relation.Operator{relation.And, relation.Or, relation.Not} {
			for _, term := range q.Terms {
				if took := p.pairs[model.Pair{Event: term.Event, Member: member}]; term.Operator == operator {
					in = [...]bool{in && took, in || took, in && !took}[operator]
				}
			}
		}
		if in {
			picked = append(picked, member)
		}
	}
	slices.Sort(picked)
	return picked
}

// A machine does the same to a stored relation and to a plain one.
type machine struct {
	plain
	t       *testing.T
	dir     string
	store   *badgerstore.Store
	catalog *relation.Catalog
}

const machineRelation = "r"

var (
	anyEvent  = rapid.SampledFrom([]model.Name{"a", "a/b", "ab", "b", "é"})
	anyMember = rapid.Map(rapid.OneOf(rapid.IntRange(0, 8), rapid.IntRange(0, 1500)), memberNumber)
	anyPair   = rapid.Custom(func(t *rapid.T) model.Pair {
		return model.Pair{Event: anyEvent.Draw(t, "event"), Member: anyMember.Draw(t, "member")}
	})
)

func memberNumber(n int) model.Name { return model.Name(fmt.Sprint("m", n)) }

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func agree[T any](t rapid.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (m *machine) reopen(t rapid.TB) {
	if m.store != nil {
		check(t, m.store.Close())
	}
	var err error
	m.store, err = badgerstore.Open(m.dir)
	check(t, err)
	m.catalog = relation.NewCatalog(m.store)
}

func (m *machine) set(t *rapid.T, pair model.Pair, tookPart bool) {
	outcome, err := m.catalog.Set(machineRelation, pair, tookPart)
	check(t, err)
	agree(t, "changed", m.pairs[pair] != tookPart, outcome.Changed)
	if delete(m.pairs, pair); tookPart {
		m.add(pair)
	}
}

// load takes a run of members, long enough to cross a page of names and to make both kinds of row.
func (m *machine) load(t *rapid.T) {
	event, step := anyEvent.Draw(t, "event"), rapid.SampledFrom([]int{1, 3, 70}).Draw(t, "step")
	pairs := rapid.SliceOfN(anyPair, 1, 5).Draw(t, "pairs")
	for n := rapid.IntRange(0, 1200).Draw(t, "from"); n < 1200; n += step {
		pairs = append(pairs, model.Pair{Event: event, Member: memberNumber(n)})
	}
	mode := rapid.SampledFrom([]relation.LoadMode{relation.Create, relation.Merge, relation.Replace}).Draw(t, "mode")
	_, err := m.catalog.Load(m.t.Context(), machineRelation, build(t, pairs), mode)
	if mode == relation.Create && len(m.pairs) > 0 {
		agree(t, "refused", true, errors.Is(err, relation.ErrExists))
		return
	}
	check(t, err)
	if mode == relation.Replace {
		staying := map[model.Name]bool{}
		for _, pair := range pairs {
			staying[pair.Member] = true
		}
		clear(m.pairs)
		clear(m.events)
		maps.DeleteFunc(m.indexes, func(member model.Name, _ int) bool { return !staying[member] })
	}
	for _, pair := range pairs {
		m.add(pair)
	}
}

func (m *machine) removeMember(t *rapid.T) {
	member := anyMember.Draw(t, "member")
	_, known := m.indexes[member]
	agree(t, "removed", known, m.catalog.RemoveMember(m.t.Context(), machineRelation, member) == nil)
	delete(m.indexes, member)
	m.removeWhere(func(pair model.Pair) bool { return pair.Member == member })
}

func (m *machine) removeEvent(t *rapid.T) {
	event := anyEvent.Draw(t, "event")
	agree(t, "removed", m.events[event], m.catalog.RemoveEvent(m.t.Context(), machineRelation, event) == nil)
	delete(m.events, event)
	m.removeWhere(func(pair model.Pair) bool { return pair.Event == event })
}

func (m *machine) query(t *rapid.T) {
	if len(m.events) == 0 {
		return
	}
	event := rapid.SampledFrom(slices.Sorted(maps.Keys(m.events)))
	q := relation.Query{Event: event.Draw(t, "event")}
	for _, operator := range rapid.SliceOfN(rapid.IntRange(0, 2), 0, 3).Draw(t, "operators") {
		q.Terms = append(q.Terms, relation.Term{Operator: relation.Operator(operator), Event: event.Draw(t, "term")})
	}
	row, roster, err := m.catalog.Select(machineRelation, q)
	check(t, err)
	agree(t, q.String(), m.pick(q), roster.Names(row))
	count, err := m.catalog.Count(machineRelation, q)
	check(t, err)
	agree(t, "count", row.Count(), count)
}

func (m *machine) lookUp(t *rapid.T) {
	pair := anyPair.Draw(t, "pair")
	_, known := m.indexes[pair.Member]
	answer, err := m.catalog.Has(machineRelation, pair)
	check(t, err)
	agree(t, "has", relation.Answer{TookPart: m.pairs[pair], KnownEvent: m.events[pair.Event], KnownMember: known}, answer)

	want := slices.DeleteFunc(slices.Sorted(maps.Keys(m.events)), func(event model.Name) bool {
		return !m.pairs[model.Pair{Event: event, Member: pair.Member}]
	})
	got, err := m.catalog.EventsOf(machineRelation, pair.Member)
	agree(t, "unknown", !known, errors.Is(err, relation.ErrUnknown))
	agree(t, "events", want, got)
}

func (m *machine) compareWhole(t *rapid.T) {
	r, err := m.catalog.Get(machineRelation)
	check(t, err)
	pairs, indexes := map[model.Pair]bool{}, map[model.Name]int{}
	for i, member := range r.Roster.All() {
		indexes[member] = int(i)
	}
	for pair := range r.Pairs() {
		pairs[pair] = true
	}
	if !maps.Equal(m.pairs, pairs) || !maps.Equal(m.indexes, indexes) {
		agree(t, "pairs", m.pairs, pairs)
		agree(t, "indexes", m.indexes, indexes)
	}
	agree(t, "pairs in byte order", true, slices.IsSortedFunc(slices.Collect(r.Pairs()), func(a, b model.Pair) int {
		return strings.Compare(string(a.Event+"\t"+a.Member), string(b.Event+"\t"+b.Member))
	}))
	listed, err := m.catalog.List()
	check(t, err)
	want := relation.Summary{Name: machineRelation, Events: len(m.events), Members: len(m.indexes), Pairs: len(m.pairs), Indexes: m.given}
	agree(t, "summary", []relation.Summary{want}, listed)
}

func TestAStoredRelationAgreesWithASetOfPairs(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	m := &machine{t: t, dir: t.TempDir()}
	m.reopen(t)
	defer func() { check(t, m.store.Close()) }()
	seeded(t, 20, func(t *rapid.T) {
		if _, err := m.catalog.Drop(machineRelation); !errors.Is(err, relation.ErrUnknown) {
			check(t, err)
		}
		m.plain = plain{pairs: map[model.Pair]bool{}, events: map[model.Name]bool{}, indexes: map[model.Name]int{}}
		m.set(t, anyPair.Draw(t, "first"), true)
		t.Repeat(map[string]func(*rapid.T){
			"":              m.compareWhole,
			"add":           func(t *rapid.T) { m.set(t, anyPair.Draw(t, "pair"), true) },
			"remove":        func(t *rapid.T) { m.set(t, anyPair.Draw(t, "pair"), false) },
			"reopen":        func(t *rapid.T) { m.reopen(t) },
			"load":          m.load,
			"remove member": m.removeMember,
			"remove event":  m.removeEvent,
			"query":         m.query,
			"look up":       m.lookUp,
		})
	})
}
