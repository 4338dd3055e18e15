package predict

import (
	"math"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/model"
)

// A Source is a group of statements that bears on what a viewer would say about a user.
type Source int

// The sources. Those from Reply on are the ones that [Source.Buyable] reports.
const (
	// Friends is what the members of the viewer's trustmap say about the user: the vouchers and the warnings.
	Friends Source = iota
	// Distrusted is what those whom the viewer distrusts say about the user.
	Distrusted
	// ByViewer is what the viewer says about everyone else.
	ByViewer
	// Reply is what the user says about the viewer.
	Reply
	// AboutUser is what everyone else says about the user.
	AboutUser
	// ByUser is what the user says about everyone.
	ByUser

	sources
)

// Buyable reports whether a user, with fake accounts and nobody's help, can make such statements at will.
func (s Source) Buyable() bool { return s >= Reply }

// A Count is how many statements are trust, and how many distrust.
type Count struct{ Trust, Distrust int32 }

// Total returns the number of statements.
func (c Count) Total() int { return int(c.Trust + c.Distrust) }

func (c *Count) add(weight model.Weight, n int32) {
	if weight > 0 {
		c.Trust += n
	} else if weight < 0 {
		c.Distrust += n
	}
}

// Evidence is all that a model knows of a viewer and a user. It is indexed by [Source].
type Evidence [sources]Count

// Newcomer stands for a viewer or a user who is not in the graph.
const Newcomer model.UserID = math.MaxUint32

// An Index finds the evidence for any pair of a graph's users. It is safe for concurrent use.
type Index struct {
	graph           *model.Graph
	given, received []Count
	// User u's authors are at starts[u]:starts[u+1]: those who trust u and then those who distrust u, each in order of id.
	starts   []int
	authors  []model.UserID
	total    Count
	mirrored bool
	marks    sync.Pool
}

// NewIndex indexes the statements of g.
func NewIndex(g *model.Graph) *Index {
	users := len(g.Users)
	x := &Index{
		graph: g, given: make([]Count, users), received: make([]Count, users),
		starts: make([]int, users+1), authors: make([]model.UserID, g.Len()), mirrored: g.Mirrored(),
	}
	x.marks.New = func() any { return &marks{viewer: Newcomer, stances: make([]uint8, users)} }
	for e := range g.Edges() {
		x.given[e.From].add(e.Weight, 1)
		x.received[e.To].add(e.Weight, 1)
		x.total.add(e.Weight, 1)
	}
	// next holds where each user's next author of trust goes, and of distrust. They lie together, to cost one wait for memory.
	type places struct{ trust, distrust int }
	next := make([]places, users)
	for u, received := range x.received {
		x.starts[u+1] = x.starts[u] + received.Total()
		next[u] = places{x.starts[u], x.starts[u] + int(received.Trust)}
	}
	for e := range g.Edges() {
		at := &next[e.To].trust
		if e.Weight < 0 {
			at = &next[e.To].distrust
		}
		x.authors[*at] = e.From
		*at++
	}
	return x
}

// Total counts all of the graph's statements.
func (x *Index) Total() Count { return x.total }

// Evidence counts the statements of each source. What the viewer already says about the user
// is left out, since that is the answer. So is its mirror image, in a graph without directions.
func (x *Index) Evidence(viewer, user model.UserID) (e Evidence) {
	if viewer != Newcomer {
		e[ByViewer] = x.given[viewer]
	}
	if user != Newcomer {
		e[ByUser], e[AboutUser] = x.given[user], x.received[user]
	}
	if viewer == Newcomer || user == Newcomer {
		return e
	}
	own := x.graph.About(viewer, user).Weight
	e[ByViewer].add(own, -1)
	e[AboutUser].add(own, -1)
	if reply := x.graph.About(user, viewer).Weight; x.mirrored {
		e[ByUser].add(reply, -1)
	} else {
		e[Reply].add(reply, 1)
	}

	m := x.marks.Get().(*marks)
	defer x.marks.Put(m)
	m.setViewer(x.graph, viewer)
	authors, followers := x.authors[x.starts[user]:x.starts[user+1]], x.received[user].Trust
	e[Friends].Trust, e[Distrusted].Trust = m.among(authors[:followers])
	e[Friends].Distrust, e[Distrusted].Distrust = m.among(authors[followers:])
	return e
}

// marks hold what one viewer says about each user, so that many pairs with the same viewer cost little.
type marks struct {
	viewer   model.UserID
	subjects []model.UserID
	// stances is indexed by user, and holds 0, trustMark or distrustMark.
	stances []uint8
}

const trustMark, distrustMark = 1, 2

func (m *marks) setViewer(g *model.Graph, viewer model.UserID) {
	if viewer == m.viewer {
		return
	}
	for _, user := range m.subjects {
		m.stances[user] = 0
	}
	m.viewer, m.subjects = viewer, g.Subjects(viewer)
	weights := g.Weights(viewer)
	for i, user := range m.subjects {
		if m.stances[user] = trustMark; weights != nil && weights[i] < 0 {
			m.stances[user] = distrustMark
		}
	}
}

// searchCost is about how many users can be scanned in the time of one binary search.
const searchCost = 64

// among counts those of some users, in order of id, whom the viewer trusts and distrusts.
func (m *marks) among(users []model.UserID) (trusted, distrusted int32) {
	if len(users) > searchCost*len(m.subjects) {
		all := users
		users = slices.DeleteFunc(slices.Clone(m.subjects), func(user model.UserID) bool {
			_, found := slices.BinarySearch(all, user)
			return !found
		})
	}
	for _, user := range users {
		stance := int32(m.stances[user])
		trusted += stance & trustMark
		distrusted += stance / distrustMark
	}
	return trusted, distrusted
}
