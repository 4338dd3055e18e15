package bloom

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/bitset"
)

// must panics rather than take a testing.TB, so that it can wrap a call that returns two values.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixedKinds are those that do not grow.
var fixedKinds = []Kind{Classic, Counting, SplitBlock}

func drawConfig(t *rapid.T) Config {
	c := Config{
		Kind:     rapid.SampledFrom(fixedKinds).Draw(t, "kind"),
		Hash:     rapid.SampledFrom(Hashes()).Draw(t, "hash"),
		Bits:     rapid.IntRange(1, 5000).Draw(t, "bits"),
		Hashes:   rapid.IntRange(1, 12).Draw(t, "hashes"),
		Encoding: rapid.SampledFrom(Encodings()).Draw(t, "encoding"),
	}
	if c.Hash == XXH3 || c.Hash == Spark {
		c.Seed = rapid.Uint64Range(0, 1).Draw(t, "seed")
	}
	return c.Fitted()
}

func drawKeys(t *rapid.T) [][]byte {
	keys := rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 0, 300), 0, 20).Draw(t, "keys")
	return append(keys, keysOf(Random, rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 600).Draw(t, "more"))...)
}

func keysOf(source Source, seed uint64, n int) [][]byte {
	keys := make([][]byte, n)
	for i := range keys {
		keys[i] = source.AppendKey(nil, seed, i)
	}
	return keys
}

func filled(c Config, keys [][]byte) *Filter {
	f := must(New(c))
	f.AddBatch(keys)
	return f
}

func TestEveryWayToAddSetsTheProbedBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, keys := drawConfig(t), drawKeys(t)
		want, single, tested := bitset.New(c.Bits), must(New(c)), must(New(c))
		tallied, present := must(New(c)), make([]bool, len(keys))
		tallied.TestAndAddBatch(keys, present)
		for n, key := range keys {
			for _, i := range c.AppendIndexes(nil, key) {
				want.Set(i)
			}
			single.AddString(string(key))
			if before := tested.Test(key); tested.TestAndAddString(string(key)) != before || present[n] != before {
				t.Fatalf("TestAndAdd(%q) disagrees with Test", key)
			}
			if !single.TestString(string(key)) {
				t.Fatalf("false negative for %q", key)
			}
		}
		if batch := filled(c, keys); !batch.Bits().Equal(want) || !batch.Equal(single) || !batch.Equal(tested) || !batch.Equal(tallied) {
			t.Fatal("the filters differ")
		}
	})
}

func TestEveryWayToTestReadsTheProbedBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, added := drawConfig(t), drawKeys(t)
		f, keys := filled(c, added), slices.Concat(added, drawKeys(t))
		present := slices.Repeat([]bool{true}, len(keys))
		f.TestBatch(keys, present)
		for i, key := range keys {
			probes := f.Probes(key)
			want := !slices.ContainsFunc(probes, func(p Probe) bool { return !p.Set })
			if len(probes) != c.Hashes || f.Test(key) != want || present[i] != want || i < len(added) && !want {
				t.Fatalf("key %d: Test %v, batch %v, probes %v", i, f.Test(key), present[i], probes)
			}
		}
	})
}

func TestUnionEqualsAddingBoth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, a, b := drawConfig(t), drawKeys(t), drawKeys(t)
		original := filled(c, a)
		f := original.Clone()
		if err := f.Union(filled(c, b)); err != nil || !f.Equal(filled(c, slices.Concat(a, b))) {
			t.Fatal("the union differs:", err)
		}
		if f.Reset(); !f.Equal(must(New(c))) || !original.Equal(filled(c, a)) {
			t.Fatal("Reset left something, or reached the original")
		}
	})
}

func TestAKeyPassesAnIntersectionIfItPassedBoth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, shared, own := drawConfig(t), drawKeys(t), drawKeys(t)
		a, b := filled(c, slices.Concat(shared, own)), filled(c, slices.Concat(shared, drawKeys(t)))
		both := a.Clone()
		if err := both.Intersect(b); err != nil {
			t.Fatal(err)
		}
		for _, key := range slices.Concat(shared, own) {
			if both.Test(key) != b.Test(key) {
				t.Fatalf("%q passes: %v", key, both.Test(key))
			}
		}
		for i := range c.Bits {
			if both.Counter(i) != min(a.Counter(i), b.Counter(i)) {
				t.Fatalf("counter %d is %d, from %d and %d", i, both.Counter(i), a.Counter(i), b.Counter(i))
			}
		}
	})
}

func TestAUnionKnowsAnEncodingOnlyIfBothDid(t *testing.T) {
	known := Config{Hash: Guava, Bits: 64, Hashes: 3, Encoding: Int64, Target: 0.01}
	assumed := Config{Hash: Guava, Bits: 64, Hashes: 3, EncodingAssumed: true}
	for _, pair := range [][2]Config{{known, assumed}, {assumed, known}} {
		f := must(New(pair[0]))
		err := f.Union(must(New(pair[1])))
		if c := f.Config(); err != nil || !c.EncodingAssumed || c.Encoding != Int64 || c.Target != 0.01 {
			t.Errorf("%+v, %v", c, err)
		}
	}
}

func TestTheZeroFilterWorks(t *testing.T) {
	key := []byte("alice")
	for name, add := range map[string]func(*Filter){
		"Add":             func(f *Filter) { f.Add(key) },
		"TestAndAdd":      func(f *Filter) { f.TestAndAdd(key) },
		"AddBatch":        func(f *Filter) { f.AddBatch([][]byte{key}) },
		"TestAndAddBatch": func(f *Filter) { f.TestAndAddBatch([][]byte{key}, make([]bool, 1)) },
		"AddAll":          func(f *Filter) { must(f, f.AddAll(NewKeyReader(strings.NewReader("alice"), UTF8), 0)) },
		"Concurrent":      func(f *Filter) { NewConcurrent(f).Add(key) },
	} {
		var f Filter
		if f.Test(key) || f.Stats().Set != 0 || f.Counter(0) != 0 || len(f.Probes(key)) == 0 || !f.Equal(f.Clone()) {
			t.Fatal("it is not empty")
		}
		if add(&f); !f.Test(key) || f.TestString("bob") || f.Config().Target != DefaultRate {
			t.Errorf("after %s: %+v", name, f.Stats())
		}
	}
}

func TestUnionNamesTheDifference(t *testing.T) {
	for want, other := range map[string]Config{
		"bits (100 and 101)":            {Bits: 101, Hashes: 3},
		"hashes (3 and 4)":              {Bits: 100, Hashes: 4},
		"hash function (xxh3 and java)": {Bits: 100, Hashes: 3, Hash: Java},
		"seed (0 and 7)":                {Bits: 100, Hashes: 3, Seed: 7},
		"kind (classic and counting)":   {Bits: 100, Hashes: 3, Kind: Counting},
		"key encoding (utf8 and hex)":   {Bits: 100, Hashes: 3, Encoding: Hex},
	} {
		f := must(New(Config{Bits: 100, Hashes: 3}))
		err := f.Union(filled(other, keysOf(Random, 0, 5)))
		if !errors.Is(err, ErrMismatch) || !strings.HasSuffix(err.Error(), "in "+want) || f.Stats().Set != 0 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRemoveNeverLosesAnotherKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, kept, removed := drawConfig(t), drawKeys(t), drawKeys(t)
		c.Kind = Counting
		f, want := filled(c, slices.Concat(removed, kept)), filled(c, kept)
		for _, key := range removed {
			if err := f.Remove(key); err != nil {
				t.Fatal(err)
			}
		}
		for i := range c.Bits {
			if got := f.Counter(i); got != want.Counter(i) && got != MaxCount || f.Bits().Get(i) != (f.counters.get(i) > 0) {
				t.Fatalf("counter %d is %d, want %d", i, got, want.Counter(i))
			}
		}
	})
}

func TestALargeCountingFilterTakesABatchAsItTakesSingleKeys(t *testing.T) {
	c, keys := Config{Kind: Counting, Bits: 2 * cachedWords * countersPerWord, Hashes: 7}, keysOf(Random, 0, 1000)
	keys = append(keys, slices.Repeat(keys[:1], 2*MaxCount)...)
	single := must(New(c))
	for _, key := range keys {
		single.Add(key)
	}
	if !filled(c, keys).Equal(single) {
		t.Error("the filters differ")
	}
}

func TestRemoveAllIsRemoveUpToTheFirstAbsentKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, added := drawConfig(t), keysOf(Random, 0, rapid.IntRange(1, 400).Draw(t, "added"))
		c.Kind = Counting
		// A key that comes again may be gone by then, also within one batch.
		keys := slices.Concat(added[:rapid.IntRange(1, len(added)).Draw(t, "removed")], added)
		f, want := filled(c, added), filled(c, added)
		absent := slices.IndexFunc(keys, func(key []byte) bool { return want.Remove(key) != nil })
		err := f.RemoveAll(keyReader(string(bytes.Join(keys, lineFeed))))
		if !f.Equal(want) || errors.Is(err, ErrAbsent) != (absent >= 0) || err != nil && !strings.Contains(err.Error(), string(keys[absent])) {
			t.Fatalf("%v, want a stop at key %d; or the filters differ", err, absent)
		}
	})
}

func TestRemoveRefusals(t *testing.T) {
	for kind, want := range map[Kind]error{Classic: ErrNotCounting, SplitBlock: ErrNotCounting, Counting: ErrAbsent} {
		if err := must(New(Config{Kind: kind, Bits: 256, Hashes: 8})).Remove([]byte("a")); !errors.Is(err, want) {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestFromBitsKeepsTheKeys(t *testing.T) {
	keys := keysOf(Random, 0, 20)
	for _, kind := range Kinds() {
		c := Config{Kind: kind, Bits: 512, Hashes: 8}
		f := must(FromBits(c, filled(c, keys).Bits()))
		if err := f.Remove(keys[0]); (err == nil) != (kind == Counting) || slices.ContainsFunc(keys, func(key []byte) bool { return !f.Test(key) }) {
			t.Errorf("%s: a key is missing, or Remove gave %v", kind, err)
		}
		if _, err := FromBits(c, bitset.New(256)); !errors.Is(err, ErrMismatch) {
			t.Errorf("%s: too few bits gave %v", kind, err)
		}
	}
}

func TestNamesParseBack(t *testing.T) {
	mustParseBack(t, Kinds(), ParseKind)
	mustParseBack(t, Hashes(), ParseHash)
	mustParseBack(t, Shapes(), ParseShape)
	mustParseBack(t, Formats(), ParseFormat)
	mustParseBack(t, Encodings(), ParseEncoding)
}

func mustParseBack[T interface {
	~uint8
	String() string
}](t *testing.T, all []T, parse func(string) (T, error)) {
	for _, value := range all {
		if got, err := parse(value.String()); got != value || err != nil {
			t.Errorf("%s came back as %s, %v", value, got, err)
		}
	}
	if _, err := parse("other"); err == nil || !strings.Contains(err.Error(), all[0].String()) {
		t.Errorf("an unknown name gave %v", err)
	}
}

func TestNewRefuses(t *testing.T) {
	for want, c := range map[string]Config{
		"at least 1 bit":    {Hashes: 1},
		"hashes, not 0":     {Bits: 8},
		"hashes, not 256":   {Bits: 8, Hashes: 256},
		"limit of 16 GiB":   {Bits: 1<<37 + 1, Hashes: 1},
		"a counting filter": {Kind: Counting, Bits: 1 << 35, Hashes: 1},
		"multiple of 256":   {Kind: SplitBlock, Bits: 100, Hashes: 8},
		"takes no seed":     {Hash: Java, Bits: 8, Hashes: 1, Seed: 1},
		"only 2^31 bits":    {Hash: Java, Bits: 1 << 32, Hashes: 1},
		"unknown kind 9":    {Kind: 9, Bits: 8, Hashes: 1},
	} {
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", c, err, want)
		}
	}
}

func TestAFullFilterIsSaturated(t *testing.T) {
	for _, kind := range fixedKinds {
		for _, bits := range []int{1, 100} {
			c := Config{Kind: kind, Bits: bits, Hashes: 2}.Fitted()
			s := filled(c, keysOf(Random, 0, 2000)).Stats()
			if !s.Saturated || s.Rate != 1 || s.Fill != 1 || s.Keys < 1 || s.Keys > 2000 {
				t.Errorf("%+v: %+v", c, s)
			}
		}
	}
}

func TestKeysReachEveryPartOfAHugeFilter(t *testing.T) {
	const bits, parts, keys = 1 << 36, 16, 4000
	for _, c := range []Config{{}, {Hash: XXH64}, {Hash: Guava}, {Hash: BitsAndBlooms}, {Hash: Spark}, {Kind: SplitBlock}} {
		c.Bits, c.Hashes = bits, 8
		var high, low [parts]int
		for _, key := range keysOf(Sequential, 0, keys) {
			for _, i := range c.AppendIndexes(nil, key) {
				high[i/(bits/parts)]++
				low[i%parts]++
			}
		}
		if least := min(slices.Min(high[:]), slices.Min(low[:])); least < keys*c.Hashes/parts*3/4 {
			t.Errorf("%+v: by high bits %v, by low bits %v", c, high, low)
		}
	}
}

func TestAddAndTestAllocateNothing(t *testing.T) {
	keys, present := keysOf(URLs, 0, 10), make([]bool, 10)
	for _, kind := range Kinds() {
		for _, hash := range Hashes() {
			f := must(New(Config{Kind: kind, Hash: hash, Bits: 1024, Hashes: 8}.Fitted()))
			if n := testing.AllocsPerRun(10, func() {
				f.AddString("key")
				f.TestString("key")
				f.AddBatch(keys)
				f.TestBatch(keys, present)
			}); n != 0 {
				t.Errorf("%s with %s: %v allocations", kind, hash, n)
			}
		}
	}
}
