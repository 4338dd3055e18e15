package webview

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
)

// Inputs are all that a [Scene] depends on. They are comparable.
type Inputs struct {
	State  session.State
	Layout *Layout
	// Map is the focused user's, or nil.
	Map       *networkview.Map
	Colouring Colouring
	// Spotlight, if set, leaves only some users in colour.
	Spotlight Spotlight
	// Replaying leaves out the users by and about whom nothing has been said yet.
	Replaying bool
}

// A Web is a context at one revision, divided into communities. It does not change once made.
type Web struct {
	*model.Links
	// Partition leaves out those who are not shown.
	Partition   community.Partition
	Communities []community.Group
	// Listed is those communities that are more than one user.
	Listed []int32
	// Followers and Distrusters count who trusts and who distrusts each user.
	Followers, Distrusters []int32
}

// A Scene is a web with a place and a colour for each user. It does not change once made.
type Scene struct {
	Inputs
	*Web
	Reach
	Scale

	placing placing
	inks    []Ink
	grid    grid
}

// Read makes a scene, with as much of the previous one, which may be nil, as still holds.
func Read(ctx context.Context, in Inputs, previous *Scene) (_ *Scene, err error) {
	if previous == nil || previous.State.Place != in.State.Place {
		previous = &Scene{}
	}
	s := &Scene{Inputs: in}
	links, err := s.readLinks(ctx, previous)
	if err != nil {
		return nil, session.UnlessDropped(err)
	}
	from := in.Layout.placing
	if previous.Layout == in.Layout { // earlier newcomers stay put too
		from = previous.placing
	}
	s.placing = from.carriedTo(links, in.Layout.bounds)
	if s.Web = previous.Web; s.Web == nil || s.Links != links || previous.Layout.Division != in.Layout.Division || previous.Replaying != in.Replaying {
		s.Web = newWeb(links, s.placing.partition, in.Replaying)
	}
	s.Reach = previous.Reach
	if previous.Web != s.Web || previous.Map != in.Map {
		s.Reach = reachOf(in.Map, links)
	}
	if err := s.score(ctx, previous); err != nil {
		return nil, session.UnlessDropped(err)
	}
	s.paint()
	s.grid = newGrid(s)
	return s, ctx.Err()
}

func (s *Scene) readLinks(ctx context.Context, previous *Scene) (*model.Links, error) {
	switch s.State.Revision {
	case s.Layout.revision:
		return s.Layout.links, nil
	case previous.State.Revision:
		return previous.Links, nil
	}
	return readLinks(ctx, s.State.Place)
}

func newWeb(links *model.Links, p community.Partition, replaying bool) *Web {
	w := &Web{Links: links, Partition: p, Followers: links.Trusts.Mentions(), Distrusters: links.Distrusts.Mentions()}
	if replaying {
		w.Partition.Of = slices.Clone(p.Of)
		for user := range model.UserID(len(links.Users)) {
			if w.Followers[user]+w.Distrusters[user] == 0 && len(links.Trusts.Of(user))+len(links.Distrusts.Of(user)) == 0 {
				w.Partition.Of[user] = community.None
			}
		}
	}
	w.Communities = community.Describe(links, w.Partition)
	for c, g := range w.Communities {
		if len(g.Users) > 1 {
			w.Listed = append(w.Listed, int32(c))
		}
	}
	return w
}

// Shown returns the id of a user who is in the picture.
func (w *Web) Shown(name model.Name) (user model.UserID, shown bool) {
	user, found := w.Find(name)
	return user, found && w.Partition.Of[user] != community.None
}

// Authors returns who has a user in their list, of [model.Links.Trusts] or [model.Links.Distrusts]. It looks at every list.
func Authors(lists *model.Adjacency, user model.UserID) (authors []model.UserID) {
	for author := range model.UserID(lists.Len()) {
		if lists.Holds(author, user) {
			authors = append(authors, author)
		}
	}
	return authors
}

// Outdated reports whether the context has changed since its communities were found.
func (s *Scene) Outdated() bool { return !s.Layout.OfReplay && s.Layout.revision != s.State.Revision }

// Point returns where a user is.
func (s *Scene) Point(user model.UserID) forcelayout.Point { return s.placing.points[user] }

// Middle returns the middle of some users, going by a sample of them.
func (s *Scene) Middle(users []model.UserID) forcelayout.Point {
	const sample = 64
	var sum forcelayout.Point
	n := 0
	for i := 0; i < len(users); i += len(users)/sample + 1 {
		sum, n = sum.Add(s.Point(users[i])), n+1
	}
	return sum.Times(1 / float32(max(n, 1)))
}

// A ClosedGroup is one of [community.ClosedGroups], by name, so that it outlasts the ids of its web.
type ClosedGroup struct {
	Users, Leaders []model.Name
	community.Received
}

// ClosedGroups finds those of the web.
func (w *Web) ClosedGroups(ctx context.Context) (closed []*ClosedGroup, err error) {
	groups, err := community.ClosedGroups(ctx, w.Links, w.Trusts.Undirected(), w.Partition)
	for _, g := range groups {
		closed = append(closed, &ClosedGroup{w.Names(g.Users), w.Names(g.Leaders), g.Received})
	}
	return closed, err
}

// A Spotlight is a community or a closed group. The zero Spotlight is nobody.
type Spotlight struct {
	// Community counts from 1.
	Community int
	Closed    *ClosedGroup
}

// Members returns the users in a spotlight.
func (w *Web) Members(s Spotlight) (users []model.UserID) {
	if 0 < s.Community && s.Community <= len(w.Communities) {
		return w.Communities[s.Community-1].Users
	} else if s.Closed == nil {
		return nil
	}
	for _, name := range s.Closed.Users {
		if user, shown := w.Shown(name); shown {
			users = append(users, user)
		}
	}
	return users
}
