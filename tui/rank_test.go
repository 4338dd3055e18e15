package tui_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/trust"
)

func TestRankAnswersKeysBeforeItHasRankings(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	d.NoWait = true
	d.Press("5").Want("Whom should A trust?", "Reading the network", "damping").AnySize()
	d.Press("j").Want("The rankings are not ready yet.")
	d.Press("A").Want("add fakes").AnySize().Press("v tab Z Z E").AnySize().Press("E A enter p / space")
	d.Press("h").Want("vouchers counts")
	d.Press("l tab h").Want("Reading the network").Settle().Want("1 0.1639")
}

// BenchmarkOpeningRank times, at 200 by 50, the key that opens the Rank screen, the first key after it,
// the slowest key while the metrics run, the first once they have ended, and how long they took.
func BenchmarkOpeningRank(b *testing.B) {
	for _, users := range []int{300, 1_135_000} {
		b.Run(strconv.Itoa(users), func(b *testing.B) {
			sess := testkit.Explore(b, badgerstore.OpenMemory, "example")
			loading, err := source.Read(b.Context(), source.Network{Name: "town", Fixture: fixtures.Options{Users: users}, Build: trust.BuildNone}, nil)
			testkit.Must(b, err)
			testkit.Must(b, sess.Open(b.Context(), loading, nil))
			times := map[string][]time.Duration{}
			for b.Loop() {
				d := explorer(b, sess).Resize(200, 50)
				d.NoWait = true
				timed := func(unit string, do func()) {
					start := time.Now()
					do()
					times[unit] = append(times[unit], time.Since(start))
				}
				timed("rankings-ms", func() {
					timed("opening-ms", func() { d.Press("5") })
					timed("first-key-ms", func() { d.Press("l") })
					for d.Env.Busy() {
						d.Send(d.Env.Next())
						timed("meanwhile-ms", func() { d.Press("l") })
					}
				})
				timed("key-after-ms", func() { d.Press("j") })
			}
			for unit, each := range times {
				b.ReportMetric(slices.Max(each).Seconds()*1000, unit)
			}
		})
	}
}
