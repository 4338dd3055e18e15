package lab_test

import (
	"math"
	"testing"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestOffersAreWithheldWronglyButNeverRepeated(t *testing.T) {
	offers := lab.DefaultOffers()
	offers.Customers = 200
	result, err := offers.Run(t.Context())
	testkit.Must(t, err)
	if result.Repeated != 0 || result.RightlyWithheld == 0 || result.Shown != offers.Customers*offers.Visits {
		t.Errorf("got %+v", result)
	}
	theory := offers.ExpectedRate(offers.Visits)
	if got := result.WronglyWithheldRate(); math.Abs(got/theory-1) > 0.2 {
		t.Errorf("%.4f are wrongly withheld, and theory says %.4f", got, theory)
	}

	offers.Filter.Bits = 8
	result, err = offers.Run(t.Context())
	testkit.Must(t, err)
	if result.Repeated != 0 || result.EmptyVisits+result.Shown != offers.Customers*offers.Visits || result.EmptyVisits < result.Shown {
		t.Errorf("a saturated filter: got %+v", result)
	}
}

func TestTheMistakenGuardWastesMostLookups(t *testing.T) {
	cache := lab.DefaultCache()
	results, err := cache.Run(t.Context())
	testkit.Must(t, err)
	want := map[lab.Guard]float64{lab.NoGuard: 1, lab.AnyClear: 0.036, lab.AllClear: 0.70}
	if len(results) != len(want) {
		t.Fatalf("got %d guards, want %d", len(results), len(want))
	}
	for _, r := range results {
		if math.Abs(r.WastedRate()/want[r.Guard]-1) > 0.08 || r.Missed != 0 || r.Found+r.Wasted+r.Saved != cache.Requests {
			t.Errorf("got %+v, wasting %.3f; want %.3f", r, r.WastedRate(), want[r.Guard])
		}
		if theory := r.Guard.ExpectedWaste(cache.Filter, cache.Reports); math.Abs(theory-want[r.Guard]) > 0.002 {
			t.Errorf("%s: theory gives %.3f, want %.3f", r.Guard, theory, want[r.Guard])
		}
	}
}
