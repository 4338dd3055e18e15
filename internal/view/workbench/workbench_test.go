package workbench_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ignore(*workbench.Reading) {}

// examine reads every bit and a key, as the screen would.
func examine(w *workbench.Workbench, key string) *workbench.Reading {
	w.Key = key
	request := w.Request(workbench.Window{PerCell: 1, Cells: min(w.Setup().Config.Bits, 1<<16)})
	request.SmallSample = true
	w.Reading = must(w.Observe(context.Background(), request, ignore))
	return w.Reading
}

// A user makes random edits, and keeps their own list of the keys that should be in the filter.
type user struct {
	*workbench.Workbench
	typed   map[string]bool
	removed map[string]bool
}

func (u *user) held() (keys []string) {
	s := u.Setup()
	for i := range s.Generated {
		if key := s.GeneratedKey(i); !u.removed[key] {
			keys = append(keys, key)
		}
	}
	return append(keys, slices.Sorted(maps.Keys(u.typed))...)
}

func (u *user) edit(t *rapid.T) error {
	s := u.Setup()
	switch rapid.IntRange(0, 7).Draw(t, "edit") {
	case 0:
		total := rapid.IntRange(0, 120).Draw(t, "keys")
		if total < s.Keys() {
			clear(u.removed)
		}
		return u.SetKeys(total)
	case 1:
		s.Config.Bits, s.Config.Hashes = rapid.IntRange(1, 900).Draw(t, "bits"), rapid.IntRange(1, 6).Draw(t, "hashes")
		s.Config.Hash = rapid.SampledFrom(bloom.Hashes()).Draw(t, "hash")
		return u.SetConfig(s.Config.Fitted())
	case 2:
		kind := rapid.SampledFrom(bloom.Kinds()).Draw(t, "kind")
		if kind != s.Config.Kind {
			clear(u.removed)
		}
		s.Config.Kind = kind
		return u.SetConfig(s.Config)
	case 3:
		clear(u.removed)
		return u.SetShape(rapid.SampledFrom(bloom.Shapes()).Draw(t, "shape"))
	case 4:
		return u.AddNext()
	case 5:
		return u.add(rapid.SampledFrom(append(slices.Sorted(maps.Keys(u.removed)), "a", "b", "c", "d", "e")).Draw(t, "key"))
	}
	if held := u.held(); len(held) > 0 && s.Config.Kind == bloom.Counting {
		key := rapid.SampledFrom(held).Draw(t, "removed")
		if examine(u.Workbench, key); !u.typed[key] {
			u.removed[key] = true
		}
		delete(u.typed, key)
		return u.Remove()
	}
	return nil
}

func (u *user) add(key string) error {
	switch {
	case u.typed[key]:
		return nil
	case u.removed[key]:
		delete(u.removed, key)
	default:
		u.typed[key] = true
	}
	return u.Add(key)
}

func TestAnyEditsKeepEveryKeyAndMatchAFreshBuild(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			must(0, f.Value.Set(value))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		start := workbench.Starter()
		start.Config.Kind = bloom.Counting
		u := &user{workbench.New(start), map[string]bool{}, map[string]bool{}}
		for range 8 {
			testkit.Must(t, u.edit(t))
			examine(u.Workbench, "stranger")
		}
		held := u.held()
		got, fresh := examine(u.Workbench, "stranger"), examine(workbench.New(u.Setup()), "stranger")
		if got.Keys != len(held) || got.Collisions != fresh.Collisions || got.Verdict != fresh.Verdict || !cmp.Equal(got.Measured, fresh.Measured) ||
			!slices.Equal(got.Cells, fresh.Cells) || !slices.Equal(got.Probes, fresh.Probes) {
			t.Fatalf("with %d keys, step by step:\n%+v\nat once:\n%+v", len(held), got, fresh)
		}
		for _, key := range held {
			if verdict := examine(u.Workbench, key).Verdict; verdict != workbench.Present {
				t.Fatalf("%q: %s", key, verdict)
			}
		}
	})
}

func TestAFalsePositiveNamesTheFirstKeyToSetEachBit(t *testing.T) {
	for _, kind := range []bloom.Kind{bloom.Classic, bloom.Counting, bloom.SplitBlock} {
		setup := workbench.Setup{Config: bloom.Config{Kind: kind, Bits: 100_000, Hashes: 4}.Fitted(), Generated: 20_000}
		first := map[int]string{}
		for i := setup.Generated - 1; i >= 0; i-- {
			for _, bit := range setup.Config.AppendIndexes(nil, []byte(setup.GeneratedKey(i))) {
				first[bit] = setup.GeneratedKey(i)
			}
		}
		w := workbench.New(setup)
		for _, key := range examine(w, "").Measured.Examples[:3] {
			r := examine(w, key)
			for _, p := range r.Probes {
				if setter := must(setup.Setter(t.Context(), p.Index)); r.Verdict != workbench.FalsePositive || p.SetBy != first[p.Index] || setter != p.SetBy {
					t.Errorf("%s: %q is %s, with %+v and %q; want %q", kind, key, r.Verdict, p, setter, first[p.Index])
				}
			}
		}
	}
}

func TestTheThreeRatesAgreeAndTheCountIsThatOfARealFilter(t *testing.T) {
	setup := workbench.Setup{Config: bloom.Config{Bits: bloom.EssayBits, Hashes: 3}, Generated: 4391}
	filter, lost := must(bloom.New(setup.Config)), 0
	for i := range setup.Generated {
		if filter.TestAndAddString(setup.GeneratedKey(i)) {
			lost++
		}
	}
	r := must(workbench.New(setup).Read(t.Context()))
	if r.Collisions != lost || r.Stats != filter.Stats() {
		t.Errorf("lost %d with %+v, want %d with %+v", r.Collisions, r.Stats, lost, filter.Stats())
	}
	if math.Abs(r.Theory()-0.036) > 0.001 || math.Abs(r.Stats.Rate-r.Theory()) > 0.002 || math.Abs(r.Measured.Rate()-r.Stats.Rate) > 2*r.Measured.Margin() {
		t.Errorf("theory %v, from the fill %v, measured %v", r.Theory(), r.Stats.Rate, r.Measured.Rate())
	}
	if math.Abs(r.AnySet()-0.70) > 0.01 {
		t.Errorf("the wrong guard wastes %v", r.AnySet())
	}
}

func TestAnAddedFalsePositiveIsNoLongerOne(t *testing.T) {
	w := workbench.New(workbench.Starter())
	before := examine(w, "").Measured
	testkit.Must(t, w.Add(before.Examples[0]))
	if after := examine(w, w.Key); after.Verdict != workbench.Present || after.Measured.Passed != before.Passed-1 || !after.Latest[0].Collided {
		t.Errorf("%s, and %d pass after %d", after.Verdict, after.Measured.Passed, before.Passed)
	}
}

func TestCancelledWorkGoesOnWhereItStopped(t *testing.T) {
	setup := workbench.Setup{Config: bloom.Config{Bits: 1 << 20, Hashes: 3}, Generated: 100_000}
	w, attempts := workbench.New(setup), 0
	for err := context.Canceled; err != nil; attempts++ {
		if !errors.Is(err, context.Canceled) || attempts > 1000 {
			t.Fatalf("attempt %d: %v", attempts, err)
		}
		w.Reading, err = w.Read(&cancelAfter{Context: t.Context(), calls: 4})
	}
	if want := must(workbench.New(setup).Read(t.Context())); attempts < 3 || w.Reading.Stats != want.Stats || w.Reading.Collisions != want.Collisions {
		t.Errorf("after %d attempts %+v, want %+v", attempts, w.Reading.Stats, want.Stats)
	}
}

// A cancelAfter context is cancelled once it has been asked a few times.
type cancelAfter struct {
	context.Context
	calls int
}

func (c *cancelAfter) Err() error {
	if c.calls--; c.calls < 0 {
		return context.Canceled
	}
	return nil
}

func TestShownKeysGiveTheSameVerdictWhenTypedInAnyEncoding(t *testing.T) {
	for _, encoding := range bloom.Encodings() {
		setup := workbench.Setup{Config: bloom.Config{Bits: 256, Hashes: 2, Encoding: encoding}, Generated: 100}
		w := workbench.New(setup)
		r := examine(w, "")
		for key, want := range map[string]workbench.Verdict{
			setup.GeneratedKey(0): workbench.Present, r.Latest[0].Key: workbench.Present,
			r.Collided[0]: workbench.Present, r.Measured.Examples[0]: workbench.FalsePositive,
		} {
			if got := examine(w, key).Verdict; got != want {
				t.Errorf("%s: %q is %s, want %s", encoding, key, got, want)
			}
		}
	}
}

func TestTwoSpellingsOfANumberAreOneKey(t *testing.T) {
	w := workbench.New(workbench.Setup{Config: bloom.Config{Kind: bloom.Counting, Bits: 256, Hashes: 2, Encoding: bloom.Int64}}.With("7"))
	if err := w.Add("07"); err == nil {
		t.Error("added twice")
	}
	testkit.Must(t, w.Remove())
	if examine(w, "7"); w.Remove() == nil {
		t.Error("removed twice")
	}
	if r := examine(w, "seven"); r.KeyError == nil || r.Verdict != workbench.NoKey {
		t.Errorf("a word is %s", r.Verdict)
	}
}

func fileSetup() (workbench.Setup, *bloom.Filter) {
	filter := must(bloom.New(bloom.Config{Kind: bloom.Counting, Bits: 1000, Hashes: 3}))
	for key := range strings.FieldsSeq("alice bob carol") {
		filter.AddString(key)
	}
	return workbench.FromFilter("people", filter), filter
}

func TestAFileIsNeverChangedAndItsKeysAreNeverClaimed(t *testing.T) {
	setup, filter := fileSetup()
	before, w := filter.Clone(), workbench.New(setup)
	testkit.Must(t, errors.Join(w.Add("dave"), w.SetKeys(50)))
	for key, want := range map[string]workbench.Verdict{"dave": workbench.Present, "erin": workbench.Absent, "alice": workbench.Maybe} {
		if r := examine(w, key); r.Verdict != want || r.Keys != 50 || r.Added != 47 {
			t.Errorf("%q is %s among %d keys, want %s", key, r.Verdict, r.Keys, want)
		}
	}
	if examine(w, "alice"); w.Remove() == nil || !filter.Equal(before) {
		t.Error("the file's keys or bits were touched")
	}
	setup.Config.Bits *= 2
	if err := w.SetConfig(setup.Config); err != nil || w.Setup().HasUnknownKeys() || w.Setup().Keys() != 50 {
		t.Errorf("resized to %+v, %v", w.Setup(), err)
	}
	if w.Undo(); examine(w, "alice").Verdict != workbench.Maybe {
		t.Error("undo did not bring the file back")
	}
}

func TestTooMuchIsRefusedAndNothingChanges(t *testing.T) {
	w := workbench.New(workbench.Starter())
	for _, err := range []error{
		w.SetConfig(bloom.Config{Bits: 8*workbench.MaxBytes + 64, Hashes: 1}), w.SetConfig(bloom.Config{Hashes: 1}),
		w.SetKeys(workbench.MaxKeys + 1), w.SizeFor(workbench.Need{Keys: 1e9, Rate: 1e-4}), w.SizeFor(workbench.Need{Rate: 0.1}), w.Add(""),
	} {
		if err == nil {
			t.Error("accepted")
		}
	}
	if w.Setup() != workbench.Starter() || w.Target != 0.01 || w.Undo() {
		t.Errorf("changed to %+v", w.Setup())
	}
}

func written(work workbench.Work) []byte {
	var record bytes.Buffer
	if err := work.Write(&record); err != nil {
		panic(err)
	}
	return record.Bytes()
}

func sampleWork() []workbench.Work {
	file, _ := fileSetup()
	plain := workbench.Starter().With("日本語", "two\nlines")
	plain.Generated, plain.Origin = 70, &workbench.Origin{Outsiders: []string{"mallory"}}
	return []workbench.Work{{Setup: plain, Target: 0.02, Key: "日本語"}, {Setup: file.With("dave"), Target: 0.01, Key: "alice"}}
}

func TestWorkComesBackAsItWasWritten(t *testing.T) {
	for _, work := range sampleWork() {
		record := written(work)
		back := must(workbench.ReadWork(bytes.NewReader(record)))
		got, want := examine(workbench.New(back.Setup), back.Key), examine(workbench.New(work.Setup), work.Key)
		if got.Request = want.Request; back.Target != work.Target || !cmp.Equal(got, want, cmp.Comparer(func(a, b workbench.Request) bool { return a == b })) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if _, err := workbench.ReadWork(bytes.NewReader(record[:len(record)-1])); err == nil {
			t.Error("a cut-off record was read")
		}
	}
	if _, err := workbench.ReadWork(strings.NewReader(`{"Version":3,"Config":[]}` + "\n")); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("a later version gave %v", err)
	}
}

// Saved work names its generated keys only by number, so changing them needs a new version of the record.
func TestGeneratedKeysStayTheSame(t *testing.T) {
	var got []string
	for _, shape := range bloom.Shapes() {
		got = append(got, workbench.Setup{Shape: shape}.GeneratedKey(61))
	}
	if want := []string{"sV8c5EKtcj2Hwy3", "003500000000010", "https://example.com/reports/3?page=15", "Bea151"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzReadWork(f *testing.F) {
	for _, work := range sampleWork() {
		f.Add(written(work))
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		work, err := workbench.ReadWork(bytes.NewReader(record))
		if s := work.Setup; err != nil || s.Config.Bits > 1<<16 || s.Generated > 1000 {
			return
		}
		w := workbench.New(work.Setup)
		w.Key, w.Streaming = work.Key, true
		if r, err := w.Read(t.Context()); err == nil && r.Keys != work.Setup.Keys() {
			t.Errorf("%d keys went in, of %d", r.Keys, work.Setup.Keys())
		}
	})
}
