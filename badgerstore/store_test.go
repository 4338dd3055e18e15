package badgerstore

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A database is a store under test, with an engine to fill it.
type database struct {
	*Store
	t      *testing.T
	engine *trust.Engine
}

// openDatabase opens dir, or memory if that is empty.
func openDatabase(t *testing.T, dir string) *database {
	t.Helper()
	open := OpenMemory
	if dir != "" {
		open = func() (*Store, error) { return Open(dir) }
	}
	d := &database{t: t}
	var err error
	d.Store, err = open()
	d.must(err)
	t.Cleanup(func() { d.must(d.Close()) })
	d.restart()
	return d
}

func (d *database) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *database) restart() {
	d.t.Helper()
	var err error
	d.engine, err = trust.Open(d.Store)
	d.must(err)
}

func (d *database) load(network *model.Network) *database {
	d.t.Helper()
	_, err := d.engine.Load(d.t.Context(), []*model.Graph{network.Settle()}, trust.LoadOptions{Mode: trust.LoadReplace})
	d.must(err)
	return d
}

func (d *database) trust(c model.Context, from, to model.Name) *database {
	d.t.Helper()
	_, err := d.engine.Apply(c, model.Change{From: from, To: to, Weight: 1})
	d.must(err)
	return d
}

func (d *database) read(c model.Context, read func(*trust.View) error) {
	d.t.Helper()
	d.must(d.engine.View(c, read))
}

// mapOf returns a map as words such as E2, for E with two vouchers.
func (d *database) mapOf(c model.Context, viewer model.Name) string {
	d.t.Helper()
	var words []string
	d.read(c, func(v *trust.View) error {
		id, err := v.Lookup(viewer)
		d.must(err)
		m, err := v.Map(id, trust.Query{})
		for _, e := range m.Entries {
			words = append(words, fmt.Sprint(e.Name, e.Vouchers))
		}
		return err
	})
	return strings.Join(words, " ")
}

func (d *database) drifts(c model.Context) (drifts []trust.Drift) {
	d.t.Helper()
	d.read(c, func(v *trust.View) (err error) { drifts, err = v.Verify(d.t.Context(), nil); return err })
	return drifts
}

func (d *database) keys(prefix string) []model.StoredKey {
	d.t.Helper()
	keys, err := d.Keys(prefix, "", 1<<30, nil)
	d.must(err)
	return keys
}

// damage overwrites a record with one whose checksum is wrong.
func (d *database) damage(key string) {
	d.t.Helper()
	d.must(d.commit(&writes{parts: []part{{key: []byte(key), value: []byte("spoilt")}}}))
	d.restart()
}

// hourglass returns a network in which so many fans trust a hub, who trusts so many idols.
func hourglass(t *testing.T, c model.Context, fans, idols int) *model.Network {
	b := model.NewBuilder(c)
	for i := range fans + idols {
		from, to, when := fmt.Sprintf("fan%06d", i), "hub", model.Time{}
		if i >= fans {
			from, to, when = "hub", fmt.Sprintf("idol%06d", i), model.Unix(1e9+float64(i)/7)
		}
		if err := b.Row(from, to, 1, when); err != nil {
			t.Fatal(err)
		}
	}
	return &b.Network
}

func TestRecordsOfAnyLengthFitInMemory(t *testing.T) {
	d := openDatabase(t, "")
	for _, size := range []int{0, partBytes - checksumBytes, partBytes - 1, 1 << 20, 1<<20 - checksumBytes, 3} {
		want, key := bytes.Repeat([]byte{byte(size >> 10)}, size), space(1).key('x')
		var w writes
		w.set(key, slices.Clone(want))
		d.must(d.commit(&w))
		var found [][]byte
		d.must(d.view(func(r reader) error {
			return r.scan(space(1).key(), func(_, value []byte) error { found = append(found, slices.Clone(value)); return nil })
		}))
		if len(found) != 1 || !bytes.Equal(found[0], want) {
			t.Errorf("a record of %d bytes did not come back alone and whole", size)
		}
	}
}

func TestAStreamedLoadSparesOtherContexts(t *testing.T) {
	dir := t.TempDir()
	d := openDatabase(t, dir).load(hourglass(t, "first", 2, 60_000)).load(hourglass(t, "second", 60_000, 2))
	d.trust("first", "fan000001", "fan000000").must(d.Close())
	d = openDatabase(t, dir)
	for c, want := range map[model.Context]int{"first": 60_002, "second": 3} {
		if got := len(strings.Fields(d.mapOf(c, "fan000001"))); got != want || len(d.drifts(c)) > 0 {
			t.Errorf("in %s a fan's map has %d entries, or maps have drifted", c, got)
		}
	}
}

func TestOneMoreFollowerRewritesOneChunk(t *testing.T) {
	d := openDatabase(t, "").load(hourglass(t, "c", 100_000, 1))
	d.trust("c", "newcomer", "hub")
	written := 0
	for _, p := range d.lastChange.Load().parts {
		written += len(p.value)
	}
	if written > 2000 {
		t.Errorf("the change wrote %d bytes", written)
	}
}

func TestFollowerChunksSplitAndEmpty(t *testing.T) {
	const fans = 5 * chunkAuthors
	d := openDatabase(t, "").load(hourglass(t, "c", fans, 1))
	const idol = fans + 1
	random, follows := rand.New(rand.NewPCG(1, 2)), map[model.StoredID]bool{}
	for _, share := range []float64{0.9, 0.5, 0, 0.01} {
		var changes []model.Change
		for _, fan := range random.Perm(fans) {
			c := model.Change{From: model.Name(fmt.Sprintf("fan%06d", fan)), To: model.Name(fmt.Sprintf("idol%06d", fans))}
			if follows[model.StoredID(fan)] = random.Float64() < share; follows[model.StoredID(fan)] {
				c.Weight = 1
			}
			changes = append(changes, c)
		}
		_, err := d.engine.Apply("c", changes...)
		d.must(err)
		d.read("c", func(v *trust.View) error {
			var want []model.StoredID
			for fan := range model.StoredID(fans + 1) {
				if follows[fan] || fan == fans { // the hub
					want = append(want, fan)
				}
			}
			got, err := v.Followers(idol)
			if count, _ := v.FollowerCount(idol); !slices.Equal(got, want) || count != len(want) {
				t.Errorf("at a share of %v there are %d followers, counted as %d; want %d", share, len(got), count, len(want))
			}
			return err
		})
	}
}

func TestADamagedJobIsReadAroundAndSwept(t *testing.T) {
	d := openDatabase(t, "").load(fixtures.Example()).trust("example", "A", "D")
	d.damage(d.keys(string(space(1).key(jobRecord)))[0].Raw)
	const want = "A0 B1 C1 D1"
	if got := d.mapOf("example", "G"); got != want {
		t.Errorf("with the job damaged G's map is %s, want %s", got, want)
	}
	swept, err := d.engine.Sweep(t.Context(), "example", trust.StaleAfter)
	if d.must(err); len(swept.Jobs) != 1 || !swept.Jobs[0].Damaged || swept.Recalculated != 2 {
		t.Errorf("the sweep did %+v", swept)
	}
	if got := d.mapOf("example", "G"); got != want || len(d.drifts("example")) > 0 {
		t.Errorf("after the sweep G's map is %s, want %s", got, want)
	}
}

func TestADamagedMapIsAnErrorUntilRepaired(t *testing.T) {
	d := openDatabase(t, "").load(fixtures.Example())
	d.damage(string(space(1).userKey(baseRecord, 0)))
	err := d.engine.View("example", func(v *trust.View) error { _, err := v.Map(0, trust.Query{}); return err })
	if drifts := d.drifts("example"); !errors.Is(err, trust.ErrDamaged) || len(drifts) != 1 || !drifts[0].Damaged {
		t.Fatalf("the read gave %v, and verify %v", err, drifts)
	}
	d.must(d.engine.Recalculate(t.Context(), "example", "A"))
	if got := d.mapOf("example", "A"); got != "B0 C0 E2 D1 F1" {
		t.Errorf("the repaired map is %s", got)
	}
}

func TestWhatAnInterruptedLoadStagedIsCleared(t *testing.T) {
	dir := t.TempDir()
	d := openDatabase(t, dir).load(fixtures.Example())
	before := len(d.keys(""))
	var w writes
	w.set(d.newSpace().userKey(baseRecord, 0), []byte{0})
	d.must(errors.Join(d.commit(&w), d.Close()))
	if after := len(openDatabase(t, dir).keys("")); after != before {
		t.Errorf("there are %d keys, want %d", after, before)
	}
}

func TestTheLastChangeIsExplained(t *testing.T) {
	d := openDatabase(t, "").load(fixtures.Example()).trust("example", "A", "Zed")
	keys, err := d.LastChange("example", 100, nil)
	d.must(err)
	var got []string
	for _, k := range keys {
		got = append(got, k.Text+" | "+k.Meaning+" | "+k.Value)
	}
	want := []string{
		"d 1 s 0 | statements of A | B +1, C +1, Zed +1",
		"d 1 p 0 | map patch of A | through change 1: empty",
		"d 1 n 0 | names from id 0 | A, B, C, D, E, F, G, H, Zed",
		"d 1 j 1 0 | job 1 | A trusts Zed, followers 2",
		"d 1 i Zed | id of Zed | 8",
		"d 1 f 8 | followers of Zed | A",
		"c t example | #example | change 1, pending 1, users 9, space 1",
		"a | shared key | in every commit, so that Badger merges their tables",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	all := d.keys("")
	if rest, err := d.Keys("", all[2].Raw, 2, nil); err != nil || !slices.Equal(rest, all[3:5]) {
		t.Errorf("the page after the third key is %v (%v)", rest, err)
	}
}

func TestAClosedStoreRefusesAll(t *testing.T) {
	d := openDatabase(t, "").load(fixtures.Example())
	d.must(d.Close())
	if _, err := d.engine.Apply("example", model.Change{From: "A", To: "Z", Weight: 1}); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}
