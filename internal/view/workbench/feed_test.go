package workbench_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestAFeedTellsRepeatsFromFalsePositivesInAnOverfullFilter(t *testing.T) {
	const known, distinct = 5000, 150_000 // more than its sample holds
	start := must(bloom.NewFor(30_000, 0.01))
	for i := range known {
		start.AddString(fmt.Sprint("key-", i))
	}
	var text bytes.Buffer
	for i := range distinct {
		if fmt.Fprintln(&text, fmt.Sprint("key-", i)); i%3 == 0 {
			fmt.Fprintln(&text, fmt.Sprint("key-", i/2))
		}
	}
	setup, feed := workbench.FromFilter("", start).WithFeed()
	feed.Fill(t.Context(), bloom.NewKeyReader(&text, bloom.UTF8))
	w := workbench.New(setup)
	r := examine(w, "key-149999")
	near := func(got, want float64) bool { return math.Abs(got/want-1) < 0.02 }
	if flow := r.Flow; !flow.Ended || flow.Lines != distinct*4/3 || !near(flow.Repeats(), 0.25) || !near(float64(flow.Keys), distinct) {
		t.Errorf("%+v, with %v of repeats", flow, flow.Repeats())
	}
	if !near(r.Theory(), r.Stats.Rate) || !near(r.Measured.Rate(), r.Stats.Rate) || r.Stats.Rate < 0.5 || r.Verdict != workbench.Maybe {
		t.Errorf("theory %v, fill %v, measured %v: %s", r.Theory(), r.Stats.Rate, r.Measured.Rate(), r.Verdict)
	}
	if !near(r.Undercount(), r.ExpectedUndercount) || start.TestString("key-149999") {
		t.Errorf("undercount %v, by theory %v; or the file's filter has changed", r.Undercount(), r.ExpectedUndercount)
	}
}
