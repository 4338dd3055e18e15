package webview

import (
	"context"
	"math"

	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// A Colouring is what the colours stand for.
type Colouring int

// The colourings. After these comes one for each of [metrics.All].
const (
	ByCommunity Colouring = iota
	ByReach
	ByDistrust
	firstMetric

	Colourings = firstMetric + metrics.Count
)

// Metric returns the metric that the colours stand for, or nil.
func (c Colouring) Metric() *metrics.Metric {
	if c < firstMetric {
		return nil
	}
	return metrics.All()[c-firstMetric]
}

func (c Colouring) String() string {
	if m := c.Metric(); m != nil {
		return m.Name
	}
	return [...]string{"community", "reach", "distrust"}[c]
}

// An Ink is how a user is drawn. Where several users share a cell, the highest ink shows, but among communities the commonest.
type Ink uint8

// The inks.
const (
	Unlit          Ink = iota
	FirstCommunity     // and one for each further of [palette.Communities]

	FirstHeat = FirstCommunity + Ink(len(palette.Communities))
	LastHeat  = FirstHeat + 7
)

// The inks of the focused user's reach, and of a closed group.
const (
	InMap Ink = LastHeat + 1 + iota
	InTrustmap
	Distrusted
	InClosedGroup
	Focused

	Inks
)

// Reach is how each user stands with the focused one.
type Reach struct {
	// Standings holds [Unlit], [InMap], [InTrustmap], [Distrusted] or [Focused] for each user, and Counts how many have each.
	Standings []Ink
	Counts    [Inks]int
}

func reachOf(m *networkview.Map, links *model.Links) Reach {
	r := Reach{Standings: make([]Ink, len(links.Users))}
	if m == nil {
		return r
	}
	mark := func(name model.Name, ink Ink) {
		if user, found := links.Find(name); found {
			r.Standings[user] = ink
			r.Counts[ink]++
		}
	}
	for _, e := range m.Entries {
		if e.Ring == trust.Direct {
			mark(e.Name, InTrustmap)
		} else {
			mark(e.Name, InMap)
		}
	}
	for _, name := range m.Distrusted {
		mark(name, Distrusted)
	}
	mark(m.State.Focus, Focused)
	return r
}

// A Scale is the scores that the colours stand for, if they do. They go by logarithm from Least to Most.
type Scale struct {
	// Scores is indexed by user, with 0 for none.
	Scores      []float64
	Least, Most float64

	weighted *metrics.Web // is kept from one metric to the next
}

func (s *Scene) score(ctx context.Context, previous *Scene) error {
	metric := s.Colouring.Metric()
	switch {
	case previous.Web == s.Web && previous.Colouring == s.Colouring && previous.State.Focus == s.State.Focus:
		s.Scale = previous.Scale
		return nil
	case s.Colouring == ByDistrust:
		s.Scores = make([]float64, len(s.Users))
		for user, n := range s.Distrusters {
			s.Scores[user] = float64(n)
		}
	case metric != nil:
		if err := s.run(ctx, metric, previous); err != nil {
			return err
		}
	}
	for _, score := range s.Scores {
		s.Most = max(s.Most, score)
		if score > 0 && (s.Least == 0 || score < s.Least) {
			s.Least = score
		}
	}
	const widest = 1e5 // PageRank's least scores are next to nothing, and would take most of the scale
	s.Least = max(s.Least, s.Most/widest)
	return nil
}

func (s *Scene) run(ctx context.Context, metric *metrics.Metric, previous *Scene) error {
	if s.weighted = previous.weighted; s.weighted == nil || previous.State.Revision != s.State.Revision {
		graph, err := session.Read(s.State.Place, (*trust.View).Graph)
		if err != nil {
			return err
		}
		s.weighted = metrics.NewWeb(graph)
	}
	s.Scores = make([]float64, len(s.Users))
	viewer, found := s.weighted.Graph.Find(s.State.Focus)
	if !found {
		return nil
	}
	result, err := metric.Score(ctx, s.weighted, metrics.Query{Viewer: viewer})
	if err != nil {
		return err
	}
	ranked := make([]float64, s.weighted.Len())
	for _, row := range s.weighted.Rank(viewer, result.Scores) {
		ranked[row.User] = row.Score
	}
	eachInBoth(s.weighted.Graph.Users, s.Users, func(theirs, ours int) { s.Scores[ours] = ranked[theirs] })
	return nil
}

// Ink returns how a user is drawn.
func (s *Scene) Ink(user model.UserID) Ink { return s.inks[user] }

// CommunityInk returns the ink of a community's users when the colours stand for communities.
func (s *Scene) CommunityInk(c int32) Ink {
	if c < 0 || c >= s.Layout.coloured {
		return Unlit
	}
	return FirstCommunity + Ink(int(c)%len(palette.Communities))
}

// ShowsCommunities reports whether all communities are in their colours.
func (s *Scene) ShowsCommunities() bool {
	return s.Colouring == ByCommunity && s.Spotlight == Spotlight{}
}

func (s *Scene) paint() {
	if s.Colouring == ByReach && s.Spotlight == (Spotlight{}) {
		s.inks = s.Standings
		return
	}
	s.inks = make([]Ink, len(s.Users))
	switch {
	case s.Spotlight != Spotlight{}:
		ink := InClosedGroup
		if s.Spotlight.Closed == nil {
			ink = max(s.CommunityInk(int32(s.Spotlight.Community-1)), FirstCommunity)
		}
		for _, user := range s.Members(s.Spotlight) {
			s.inks[user] = ink
		}
	case s.Colouring == ByCommunity:
		for user, c := range s.Partition.Of {
			s.inks[user] = s.CommunityInk(c)
		}
	default:
		steps := float64(LastHeat-FirstHeat+1) / max(math.Log(s.Most/s.Least), 1e-9)
		for user, score := range s.Scores {
			if score > 0 {
				s.inks[user] = LastHeat - Ink(min(math.Log(s.Most/score)*steps, float64(LastHeat-FirstHeat)))
			}
		}
	}
}

// Prominence is highest for the users who most deserve their names shown: those with the
// highest score, or else the most followed of those whom the colours single out.
func (s *Scene) Prominence(user model.UserID) uint32 {
	switch {
	case s.ShowsCommunities():
		return uint32(s.Followers[user])
	case s.Scores != nil && s.Spotlight == Spotlight{}:
		return math.Float32bits(float32(s.Scores[user])) // which rise with a positive number
	}
	return uint32(s.inks[user])<<24 | uint32(min(s.Followers[user], 1<<24-1))
}
