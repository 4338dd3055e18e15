package evaluate

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// ErrTooSmall refuses a graph that leaves nothing to hide, or nothing to tell it from.
var ErrTooSmall = errors.New("there are too few statements to hide some and predict them from the rest")

// mostCases is about how many hidden statements of each kind are scored. More would not change the figures.
const mostCases = 200_000

// A test is what the predictors may see, and the cases that they are asked about.
type test struct {
	visible   *model.Graph
	hidden    predict.Count
	strangers bool
	// cases are in order of viewer, and asked counts them: a stranger counts as distrust.
	cases   []testCase
	asked   predict.Count
	viewers []viewer
}

type testCase struct {
	user    model.UserID
	trusted bool
}

// A viewer has the cases from first up to end.
type viewer struct {
	id         model.UserID
	first, end int
}

func newTest(g *model.Graph, share float64, random *rand.Rand) (*test, error) {
	hidden := hide(g, share, random)
	t := &test{visible: g.Without(hidden)}
	for _, e := range hidden {
		count(&t.hidden, e.Weight > 0)
	}
	t.strangers = t.hidden.Distrust == 0
	for _, e := range hidden {
		if random.IntN(int(*kind(&t.hidden, e.Weight > 0))) >= mostCases {
			continue
		}
		t.add(e.From, testCase{e.To, e.Weight > 0})
		if !t.strangers {
			continue
		}
		if user, found := stranger(g, e.From, random); found {
			t.add(e.From, testCase{user: user})
		}
	}
	if t.asked.Trust == 0 || t.asked.Distrust == 0 {
		return nil, ErrTooSmall
	}
	return t, nil
}

func kind(c *predict.Count, trusted bool) *int32 {
	if trusted {
		return &c.Trust
	}
	return &c.Distrust
}

func count(c *predict.Count, trusted bool) { *kind(c, trusted)++ }

func (t *test) add(from model.UserID, c testCase) {
	if len(t.viewers) == 0 || t.viewers[len(t.viewers)-1].id != from {
		t.viewers = append(t.viewers, viewer{id: from, first: len(t.cases)})
	}
	t.cases = append(t.cases, c)
	t.viewers[len(t.viewers)-1].end = len(t.cases)
	count(&t.asked, c.trusted)
}

// hide draws a share of the trust and the same share of the distrust, but never all of either. In a
// graph without directions a statement is hidden with its mirror image, which would give it away.
func hide(g *model.Graph, share float64, random *rand.Rand) (hidden []model.Edge) {
	mirrored := g.Mirrored()
	mirrorOf := func(e model.Edge) (mirror model.Edge, found bool) {
		if mirrored {
			mirror = model.Edge{From: e.To, To: e.From, Weight: g.About(e.To, e.From).Weight}
		}
		return mirror, mirror.Weight != 0
	}
	var left predict.Count
	for e := range g.Edges() {
		if _, paired := mirrorOf(e); !paired || e.From < e.To {
			count(&left, e.Weight > 0)
		}
	}
	part := func(n int32) int32 { return min(int32(math.Round(share*float64(n))), n-1) }
	wanted := predict.Count{Trust: part(left.Trust), Distrust: part(left.Distrust)}
	for e := range g.Edges() {
		mirror, paired := mirrorOf(e)
		if paired && e.From > e.To {
			continue
		}
		left, wanted := kind(&left, e.Weight > 0), kind(&wanted, e.Weight > 0)
		if random.Int32N(*left) < *wanted {
			*wanted--
			if hidden = append(hidden, e); paired {
				hidden = append(hidden, mirror)
			}
		}
		*left--
	}
	slices.SortFunc(hidden, func(a, b model.Edge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return hidden
}

// stranger draws a user about whom the viewer says nothing, hidden or not. It gives up where nearly nobody is one.
func stranger(g *model.Graph, viewer model.UserID, random *rand.Rand) (user model.UserID, found bool) {
	const tries = 100
	for range tries {
		if user = model.UserID(random.IntN(len(g.Users))); user != viewer && g.About(viewer, user).Weight == 0 {
			return user, true
		}
	}
	return 0, false
}
