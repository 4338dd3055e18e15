package collect

import (
	"cmp"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

// A Network gathers the users and edges of one context, within the limits.
type Network struct {
	model.Rows
	users model.Index[model.Name]
	// byNumber holds id+1 for the users whose names are numbers below numberLimit.
	// Most large networks have only those, and this spares their rows all hashing.
	byNumber       []model.UserID
	looksUpNumbers bool
	// Files tend to list one author's edges together.
	lastFrom   string
	lastFromID model.UserID
	// mutual counts the edges that were added both ways.
	mutual int
	// added counts the statements and the withdrawals, and zeroWeights the rows that gave the latter.
	added, selfLoops, zeroWeights int
}

// newNetwork gives only a file's first context the memory to look up numbers.
func newNetwork(context model.Context, first bool) *Network {
	return &Network{Rows: model.Rows{Context: context}, looksUpNumbers: first}
}

// numberLimit bounds the numbers that are looked up without hashing.
const numberLimit = 1 << 23

// smallNumber reads a name that is such a number, without leading zeros.
func smallNumber(name string) (number uint64, ok bool) {
	number, ok = format.ParseDigits(name)
	return number, ok && number < numberLimit && (name[0] != '0' || len(name) == 1)
}

// User returns the id of the user with a trimmed name, adding them if they are new.
func (n *Network) User(name string) (id model.UserID, err error) {
	if number, ok := smallNumber(name); !ok || !n.looksUpNumbers {
		id, err = n.named(name)
	} else {
		if number >= uint64(len(n.byNumber)) {
			n.byNumber = append(n.byNumber, make([]model.UserID, 2*number+1-uint64(len(n.byNumber)))...)
		}
		if n.byNumber[number] == 0 {
			n.byNumber[number] = n.users.Unlisted(name) + 1
			n.Users = n.users.Texts()
		}
		id = n.byNumber[number] - 1
	}
	if id >= input.MaxUsers {
		return 0, input.ErrTooManyUsers
	}
	return id, err
}

func (n *Network) named(text string) (model.UserID, error) {
	if id, found := n.users.Find(text); found {
		return id, nil
	}
	name, err := model.ParseName(text)
	if err != nil {
		return 0, err
	}
	if string(name) != text {
		return n.User(string(name))
	}
	id := n.users.Add(text)
	n.Users = n.users.Texts()
	return id, nil
}

// AddRow adds an edge between users given by trimmed names. A withdrawal or a skipped row creates nobody.
func (n *Network) AddRow(from, to string, e model.Edge, mutual bool) (err error) {
	switch {
	case from == to:
		n.selfLoops++
		return nil
	case e.Weight == 0:
		return n.withdraw(from, to, e.Time, mutual)
	case from != n.lastFrom || from == "":
		if n.lastFromID, err = n.User(from); err != nil {
			return err
		}
		n.lastFrom = from
	}
	e.From = n.lastFromID
	if e.To, err = n.User(to); err != nil {
		return err
	}
	return n.AddEdge(e, mutual)
}

// AddEdge adds an edge between users who exist, or withdraws it if its weight is 0.
func (n *Network) AddEdge(e model.Edge, mutual bool) error {
	switch {
	case e.From == e.To:
		n.selfLoops++
		return nil
	case e.Weight == 0:
		return n.withdraw(string(n.Users[e.From]), string(n.Users[e.To]), e.Time, mutual)
	}
	if n.Add(e); mutual {
		n.mutual++
		e.From, e.To = e.To, e.From
		n.Add(e)
	}
	return n.count(mutual)
}

func (n *Network) withdraw(from, to string, when model.Time, mutual bool) error {
	author, badAuthor := model.ParseName(strings.Clone(from))
	subject, badSubject := model.ParseName(strings.Clone(to))
	if err := cmp.Or(badAuthor, badSubject); err != nil {
		return err
	}
	if author == subject {
		n.selfLoops++
		return nil
	}
	n.zeroWeights++
	if n.Withdraw(author, subject, when); mutual {
		n.Withdraw(subject, author, when)
	}
	return n.count(mutual)
}

// count holds the rows to their limit.
func (n *Network) count(mutual bool) error {
	if n.added++; mutual {
		n.added++
	}
	if n.added > input.MaxEdges {
		return input.ErrTooManyEdges
	}
	return nil
}

// StartsApart reports whether the two users of the first statement are in no other statement, and fewer than one in fifty of the others stand alone like that.
func (n *Network) StartsApart() bool {
	degrees := make([]int32, len(n.Users))
	for e := range n.Edges() {
		degrees[e.From]++
		degrees[e.To]++
	}
	alone := int32(1)
	if n.mutual > 0 {
		alone = 2
	}
	apart, first := 0, true
	for e := range n.Edges() {
		if isApart := degrees[e.From] == alone && degrees[e.To] == alone; isApart {
			apart++
		} else if first {
			return false
		}
		first = false
	}
	const rare = 50
	return apart > 0 && rare*(apart-int(alone)) < n.Len()
}
