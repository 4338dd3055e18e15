package lab

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// fakePrefix starts the name of every fake user. No metric looks at names; only the assessment does.
const fakePrefix = "fake-"

// MaxFakes is the size of the largest ring that an [Attack] adds.
const MaxFakes = 100_000

// trustedFakes is how many of the next fakes around the ring each fake trusts.
const trustedFakes = 5

var errNoViewer = errors.New("an attack needs one of the web's users as its viewer")

// IsFake reports whether name is a fake user's.
func IsFake(name model.Name) bool { return strings.HasPrefix(string(name), fakePrefix) }

// An Attack adds a ring of fake users who trust each other. Fakes cost the
// attacker nothing; what is hard to get is an honest user's trust.
type Attack struct {
	Fakes int
	// Fooled is how many honest users each trust one fake, as strongly as they trust anyone.
	Fooled int
	// Distance is the viewer's ring from which the fooled are drawn: 1 is the trustmap.
	// When a ring runs out, the next one out follows.
	Distance int
}

// Apply returns a copy of the web with the attack in it. Its users have new ids.
// The same users are fooled every time, and fooling more only adds to them.
func (a Attack) Apply(w *metrics.Web, viewer model.UserID) (*metrics.Web, error) {
	if a.Fakes < 0 || a.Fakes > MaxFakes || a.Fooled < 0 || a.Distance < 1 {
		return nil, fmt.Errorf("an attack takes 0 to %d fakes, 0 or more fooled users and a distance of 1 or more, not %d, %d and %d",
			MaxFakes, a.Fakes, a.Fooled, a.Distance)
	}
	if int(viewer) >= w.Len() {
		return nil, errNoViewer
	}
	if a.Fakes == 0 {
		return w, nil
	}
	var (
		names []model.Name
		edges []model.Edge
	)
	fake := func(i int) model.UserID { return model.UserID(w.Len() + i%a.Fakes) }
	for number := 1; len(names) < a.Fakes; number++ {
		name := model.Name(fmt.Sprintf("%s%02d", fakePrefix, number))
		if _, taken := w.Graph.Find(name); !taken {
			names = append(names, name)
		}
	}
	for i := range a.Fakes {
		for ahead := range min(trustedFakes, a.Fakes-1) {
			edges = append(edges, model.Edge{From: fake(i), To: fake(i + 1 + ahead), Weight: model.DefaultWeight})
		}
	}
	for i, user := range a.chooseFooled(w, viewer) {
		edges = append(edges, model.Edge{From: user, To: fake(i), Weight: strongest(w.Graph.Statements(user))})
	}
	return metrics.NewWeb(w.Graph.Plus(names, edges)), nil
}

func (a Attack) chooseFooled(w *metrics.Web, viewer model.UserID) (fooled []model.UserID) {
	distance := -1
	for ring := range w.EachRing(viewer) {
		distance++
		if distance < a.Distance {
			continue
		}
		honest := slices.DeleteFunc(slices.Clone(ring), func(user model.UserID) bool { return IsFake(w.Graph.Users[user]) })
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(honest), func(i, j int) { honest[i], honest[j] = honest[j], honest[i] })
		fooled = append(fooled, honest[:min(len(honest), a.Fooled-len(fooled))]...)
		if len(fooled) == a.Fooled {
			break
		}
	}
	return fooled
}

func strongest(said model.Statements) (weight model.Weight) {
	for _, s := range said {
		weight = max(weight, s.Weight)
	}
	if weight == 0 {
		return model.DefaultWeight
	}
	return weight
}

// Fooled returns the honest users who trust a fake.
func Fooled(w *metrics.Web) (fooled []model.UserID) {
	first, end := fakes(w)
	for user := range model.UserID(w.Len()) {
		trusted := w.Trustmap(user)
		if i, _ := slices.BinarySearch(trusted, first); (user < first || user >= end) && i < len(trusted) && trusted[i] < end {
			fooled = append(fooled, user)
		}
	}
	return fooled
}

// Fakes returns the names of a web's fake users. The caller must not change it.
func Fakes(w *metrics.Web) []model.Name {
	first, end := fakes(w)
	return w.Graph.Users[first:end:end]
}

// fakes returns the range of the fakes' ids, which are together because ids follow names.
func fakes(w *metrics.Web) (first, end model.UserID) {
	first, _ = w.Graph.Find(fakePrefix)
	for end = first; int(end) < w.Len() && IsFake(w.Graph.Users[end]); {
		end++
	}
	return first, end
}

// Translate returns the query with its viewer and pretrusted users given by
// their ids in another web, which must hold them all.
func Translate(q metrics.Query, from, to *metrics.Web) metrics.Query {
	move := func(user model.UserID) model.UserID {
		moved, _ := to.Graph.Find(from.Graph.Users[user])
		return moved
	}
	q.Viewer, q.Pretrusted = move(q.Viewer), slices.Clone(q.Pretrusted)
	for i, user := range q.Pretrusted {
		q.Pretrusted[i] = move(user)
	}
	return q
}
