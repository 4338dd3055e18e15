package tui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

// A workload is a network. It opens on the user who costs the most to show.
type workload struct {
	name, source string
}

func workloads() []workload {
	all := []workload{{"example", "example"}, {"celebrity", "celebrity"}}
	if data := os.Getenv("BLOOMVINE_TESTDATA"); data != "" {
		all = append(all, workload{"epinions", filepath.Join(data, "networks", "soc-sign-epinions.txt.gz")})
	}
	if file := os.Getenv("BLOOMVINE_NETWORK"); file != "" {
		all = append(all, workload{"file", file})
	}
	return all
}

func (w workload) open(b *testing.B) *session.Session {
	sess := testkit.Explore(b, badgerstore.OpenMemory, "example")
	loading, err := source.Read(b.Context(), source.Network{Name: w.source}, nil)
	testkit.Must(b, err)
	if g := loading.Graphs[0]; loading.Start == "" {
		widest, _ := g.Widest()
		loading.Start = g.Users[widest]
	}
	testkit.Must(b, sess.Open(b.Context(), loading, nil))
	return sess
}

// BenchmarkKeyToFrame times keys on the Network screen at 200 by 50, until the
// frame that answers at once and until the one that has all it reads. Compare
// the networks within one run.
func BenchmarkKeyToFrame(b *testing.B) {
	scripts := []struct{ name, first, keys string }{
		{"users", "", "j j j k k k"},
		{"map", "enter", "j j pgdown G g"},
		{"page", "R", "pgdown"},
		{"walk", "enter", "enter esc"},
		{"find", "/", "1 2 backspace backspace"},
		{"typo", "/ 9 8 7", "7 6 backspace backspace"},
		{"warnings", "enter F j l", "l l h h"},
		{"edit", "x down enter", "u U"},
	}
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			sess := w.open(b)
			focus := sess.State().Focus
			for _, script := range scripts {
				b.Run(script.name, func(b *testing.B) {
					sess.SetFocus(focus)
					sess.SetLimits(trust.Limits{})
					timeKeys(b, explorer(b, sess).Resize(200, 50).Press(script.first), strings.Fields(script.keys))
				})
			}
		})
	}
}

// BenchmarkEveryView times, at 200 by 50, the key that opens each view, the first key after
// it, the slowest frame while the view's work goes on, how long that takes, and a key after it.
func BenchmarkEveryView(b *testing.B) {
	for _, users := range []int{300, 113_500, 1_135_000} {
		b.Run(strconv.Itoa(users), func(b *testing.B) {
			sess := testkit.Explore(b, badgerstore.OpenMemory, "example")
			loading, err := source.Read(b.Context(), source.Network{Name: "town", Fixture: fixtures.Options{Users: users, Seed: 99}, Build: trust.BuildNone}, nil)
			testkit.Must(b, err)
			testkit.Must(b, sess.Open(b.Context(), loading, nil))
			for _, keys := range slices.Concat(views, []string{"1 S", "1 enter +", "1 T"}) {
				b.Run(keys, func(b *testing.B) { timeView(b, sess, strings.Fields(keys)) })
			}
		})
	}
}

func timeView(b *testing.B, sess *session.Session, keys []string) {
	slowest := map[string]time.Duration{}
	timed := func(unit string, do func()) {
		start := time.Now()
		do()
		slowest[unit] = max(slowest[unit], time.Since(start))
	}
	for last := len(keys) - 1; b.Loop(); {
		d := explorer(b, sess).Resize(200, 50).Press(strings.Join(keys[:last], " "))
		d.NoWait = true
		timed("work-ms", func() {
			timed("opening-ms", func() { d.Press(keys[last]) })
			timed("first-key-ms", func() { d.Press("down") })
			for d.Env.Busy() {
				result := d.Env.Next()
				timed("meanwhile-ms", func() { d.Send(result) })
			}
		})
		timed("key-after-ms", func() { d.Press("down") })
		d.Settle()
	}
	for unit, took := range slowest {
		b.ReportMetric(took.Seconds()*1000, unit)
	}
}

// BenchmarkPanning times the arrow keys in the whole web at 200 by 50: zoomed out, part of the way in, and among names.
// The keys go round a square that is half a screen wide. Compare the networks within one run.
func BenchmarkPanning(b *testing.B) {
	for _, w := range append(workloads()[2:], workload{"chorus", "chorus"}) {
		b.Run(w.name, func(b *testing.B) {
			sess := w.open(b)
			for _, zoom := range []struct{ name, keys string }{{"whole", ""}, {"twice", "+"}, {"eightfold", "+ + +"}, {"names", "z"}} {
				b.Run(zoom.name, func(b *testing.B) {
					timeKeys(b, explorer(b, sess).Resize(200, 50).Press("W "+zoom.keys), strings.Fields("l l j j h h h h k k k k l l l l j j h h"))
				})
			}
		})
	}
}

func timeKeys(b *testing.B, d *tuitest.Driver, keys []string) {
	var first, finished []time.Duration
	d.NoWait = true
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		d.Press(keys[i%len(keys)])
		first = append(first, time.Since(start))
		if d.Env.Busy() {
			d.Settle()
		}
		finished = append(finished, time.Since(start))
	}
	b.ReportMetric(percentile(first, 99), "p99-first-ms")
	b.ReportMetric(percentile(finished, 50), "median-finished-ms")
	b.ReportMetric(percentile(finished, 99), "p99-finished-ms")
}

// BenchmarkWalkToTheWidestUser times the key that walks to the user with the largest trustmap, at 200 by 50, until the
// frame that has all it reads. Nothing is kept from one visit to the next. It takes turns with the same key in the example.
func BenchmarkWalkToTheWidestUser(b *testing.B) {
	all := workloads()
	for _, w := range all[1:] {
		b.Run(w.name, func(b *testing.B) {
			drivers := [...]*tuitest.Driver{explorer(b, all[0].open(b)), explorer(b, w.open(b))}
			var times [len(drivers)][]time.Duration
			for _, d := range drivers {
				d.Resize(200, 50).Press("enter")
			}
			for b.Loop() {
				for i, d := range drivers {
					d.Press("enter")
					start := time.Now()
					d.Press("esc")
					times[i] = append(times[i], time.Since(start))
				}
			}
			for name, percent := range map[string]int{"best": 0, "median": 50} {
				example, widest := percentile(times[0], percent), percentile(times[1], percent)
				b.ReportMetric(widest, name+"-ms")
				b.ReportMetric(widest/example, name+"-times-example")
			}
		})
	}
}

// percentile returns milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return times[len(times)*percent/100].Seconds() * 1000
}
