package model

import (
	"fmt"
	"strings"
)

// An Edge is one row of a [Network].
type Edge struct {
	From, To UserID
	Weight   Weight
	Time     Time
}

// A Network is one context as a file or a fixture gives it: the rows keep
// their order, and a pair may come more than once. Fill one with a [Builder].
type Network struct {
	Context Context
	// Users is indexed by [UserID]. The names are distinct, and some may have no edges.
	Users []Name
	// Edges holds no self-loop and no weight of 0.
	Edges []Edge
}

// Change returns an edge as the change that makes it.
func (n *Network) Change(e Edge) Change {
	return Change{From: n.Users[e.From], To: n.Users[e.To], Weight: e.Weight, Time: e.Time}
}

// Skipped counts the rows that are no statements.
type Skipped struct {
	SelfLoops   int
	ZeroWeights int
}

// A Builder collects a valid [Network] from rows of outside text.
type Builder struct {
	Network Network
	Skipped Skipped

	ids map[string]UserID
}

// NewBuilder starts an empty network.
func NewBuilder(context Context) *Builder {
	return &Builder{Network: Network{Context: context}, ids: map[string]UserID{}}
}

// User returns the id of the user with this name, adding them if they are new.
// It keeps no reference to text.
func (b *Builder) User(text string) (UserID, error) {
	if id, ok := b.ids[text]; ok {
		return id, nil
	}
	name, err := ParseName(text)
	if err != nil {
		return 0, err
	}
	id, ok := b.ids[string(name)]
	if !ok {
		owned := strings.Clone(string(name))
		id = UserID(len(b.Network.Users))
		b.ids[owned] = id
		b.Network.Users = append(b.Network.Users, Name(owned))
	}
	return id, nil
}

// Add records an edge between users who exist, or counts it as skipped.
func (b *Builder) Add(e Edge) error {
	switch {
	case !e.Weight.Finite():
		return fmt.Errorf("the weight %v is not a finite number", e.Weight)
	case e.From == e.To:
		b.Skipped.SelfLoops++
	case e.Weight == 0:
		b.Skipped.ZeroWeights++
	default:
		b.Network.Edges = append(b.Network.Edges, e)
	}
	return nil
}

// Row is [Builder.Add] for users given by name. A skipped row creates nobody.
func (b *Builder) Row(from, to string, weight Weight, when Time) (err error) {
	users, edges := len(b.Network.Users), len(b.Network.Edges)
	e := Edge{Weight: weight, Time: when}
	if e.From, err = b.User(from); err != nil {
		return err
	}
	if e.To, err = b.User(to); err != nil {
		return err
	}
	err = b.Add(e)
	if len(b.Network.Edges) == edges {
		for _, name := range b.Network.Users[users:] {
			delete(b.ids, string(name))
		}
		b.Network.Users = b.Network.Users[:users]
	}
	return err
}
