package relation_test

import (
	"flag"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// seeded checks a property so many times from a fixed seed, unless rapid's own flags say otherwise.
func seeded(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]int{"rapid.checks": checks, "rapid.seed": 1} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			check(t, f.Value.Set(strconv.Itoa(value)))
			defer func() { check(t, f.Value.Set(f.DefValue)) }()
		}
	}
	rapid.Check(t, property)
}

func build(t rapid.TB, pairs []model.Pair) *model.Pairs {
	var b model.PairsBuilder
	for _, pair := range pairs {
		check(t, b.Add(string(pair.Event), string(pair.Member)))
	}
	return b.Pairs()
}

var campaign = sync.OnceValue(func() *relation.Relation {
	r, err := new(relation.Relation).Merge(fixtures.Campaign())
	if err != nil {
		panic(err)
	}
	return r
})

func rowOf(t *testing.T, r *relation.Relation, event model.Name) relation.Row {
	t.Helper()
	i, found := r.Find(event)
	if !found {
		t.Fatalf("no event %q", event)
	}
	return r.Events[i].Row
}
