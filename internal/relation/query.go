package relation

import (
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

// An Operator joins one more event to a [Query]. They apply in the order of their values.
type Operator int

// The operators.
const (
	And Operator = iota
	Or
	Not
)

// String returns "and", "or" or "not".
func (o Operator) String() string { return [...]string{And: "and", Or: "or", Not: "not"}[o] }

// A Term is an operator and the event that it brings in.
type Term struct {
	Operator Operator
	Event    model.Name
}

// A Query picks members: those of Event, who are in every [And] event, with
// those of any [Or] event, less those of any [Not] event.
type Query struct {
	Event model.Name
	Terms []Term
}

func (q Query) ordered() []Term {
	return slices.SortedStableFunc(slices.Values(q.Terms), func(a, b Term) int { return int(a.Operator - b.Operator) })
}

// String returns the query in the order in which it applies, as in "opened not attended".
func (q Query) String() string {
	words := []string{string(q.Event)}
	for _, term := range q.ordered() {
		words = append(words, term.Operator.String(), string(term.Event))
	}
	return strings.Join(words, " ")
}

// Evaluate combines the rows that rowOf gives.
func (q Query) Evaluate(rowOf func(event model.Name) (Row, error)) (Row, error) {
	first, err := rowOf(q.Event)
	if err != nil || len(q.Terms) == 0 {
		return first, err
	}
	apply := [...]func(result, other *bitset.Bitset){
		And: (*bitset.Bitset).And,
		Or:  (*bitset.Bitset).Or,
		Not: (*bitset.Bitset).AndNot,
	}
	result := first.Bits(0)
	for _, term := range q.ordered() {
		row, err := rowOf(term.Event)
		if err != nil {
			return Row{}, err
		}
		apply[term.Operator](result, row.Bits(0))
	}
	return RowOf(result), nil
}

func (q Query) from(s snapshot) (Row, error) {
	return q.Evaluate(func(event model.Name) (Row, error) {
		row, found, err := s.Row(event)
		if err != nil || found {
			return row, err
		}
		events, err := s.Events()
		if err != nil {
			return Row{}, err
		}
		return Row{}, unknownEvent(s.Summary().Name, event, events)
	})
}

// Count returns how many members a query picks. It reads only the rows that the query names.
func (c *Catalog) Count(name model.Name, q Query) (count int, err error) {
	err = c.read(name, func(s snapshot) error {
		row, err := q.from(s)
		count = row.Count()
		return err
	})
	return count, err
}

// Select returns the members that a query picks, and the roster that names them.
func (c *Catalog) Select(name model.Name, q Query) (row Row, roster Roster, err error) {
	err = c.read(name, func(s snapshot) (err error) {
		if row, err = q.from(s); err != nil {
			return err
		}
		roster, err = s.Roster()
		return err
	})
	return row, roster, err
}

// Roster returns the members of a relation by index.
func (c *Catalog) Roster(name model.Name) (roster Roster, err error) {
	err = c.read(name, func(s snapshot) (err error) {
		roster, err = s.Roster()
		return err
	})
	return roster, err
}

// Events returns the rows of a relation, which spares a caller who needs no names the cost of the roster.
func (c *Catalog) Events(name model.Name) (events []Event, err error) {
	err = c.read(name, func(s snapshot) (err error) {
		events, err = s.Events()
		return err
	})
	return events, err
}

// An Answer says whether a member took part in an event. If not, it may be
// because the relation has never heard of one of them.
type Answer struct {
	TookPart, KnownEvent, KnownMember bool
}

// Has looks up one pair.
func (c *Catalog) Has(name model.Name, pair model.Pair) (answer Answer, err error) {
	err = c.read(name, func(s snapshot) error {
		cell, err := readCell(s, pair)
		answer = Answer{TookPart: cell.tookPart(), KnownEvent: cell.knownEvent, KnownMember: cell.knownMember}
		return err
	})
	return answer, err
}

// EventsOf returns the events that a member took part in, in byte order.
func (c *Catalog) EventsOf(name, member model.Name) (names []model.Name, err error) {
	err = c.read(name, func(s snapshot) error {
		index, err := indexOf(s, member)
		if err != nil {
			return err
		}
		events, err := s.Events()
		for _, e := range events {
			if e.Row.Has(index) {
				names = append(names, e.Name)
			}
		}
		return err
	})
	return names, err
}

func indexOf(s snapshot, member model.Name) (model.MemberIndex, error) {
	index, found, err := s.FindMember(member)
	if err != nil || found {
		return index, err
	}
	roster, err := s.Roster()
	if err != nil {
		return 0, err
	}
	return 0, unknownMember(s.Summary().Name, member, roster)
}
