package model

import (
	"cmp"
	"fmt"
)

// A Change sets what one user says about another: a positive Weight trusts,
// a negative one distrusts, and 0 withdraws whatever was said.
type Change struct {
	From, To Name
	Weight   Weight
	// Time may be unknown. A change that is dated before the pair's present statement or withdrawal is passed over.
	Time Time
	// Restores is for undo and replay: the change applies whatever the times are.
	// Listing then says which of the author's lists hold the subject.
	Restores bool
	Listing  Listing
}

// A Verb is one of the three things that a change can do, as it is typed.
type Verb string

// The verbs.
const (
	Trust    Verb = "trust"
	Distrust Verb = "distrust"
	Untrust  Verb = "untrust"
)

// NewChange makes a valid change from what somebody typed. The strength must be
// positive for distrust too; [Untrust] ignores it.
func NewChange(verb Verb, from, to string, strength Weight) (Change, error) {
	if verb != Untrust && (!strength.Finite() || strength <= 0) {
		return Change{}, fmt.Errorf("the weight must be a number above 0, not %v", strength)
	}
	var c Change
	switch verb {
	case Trust:
		c.Weight = strength
	case Distrust:
		c.Weight = -strength
	case Untrust:
	default:
		return Change{}, fmt.Errorf("%.40q is not trust, distrust or untrust", verb)
	}
	var err error
	if c.From, err = ParseName(from); err != nil {
		return Change{}, err
	}
	if c.To, err = ParseName(to); err != nil {
		return Change{}, err
	}
	return c, c.Validate()
}

// Validate says why c may not be applied, or returns nil.
func (c Change) Validate() error {
	if err := cmp.Or(c.From.Validate(), c.To.Validate()); err != nil {
		return err
	}
	if c.From == c.To {
		return fmt.Errorf("%q cannot make a statement about themselves", c.From)
	}
	if !c.Weight.Finite() {
		return fmt.Errorf("the weight %v is not a finite number", c.Weight)
	}
	return nil
}

// Verb returns what c does.
func (c Change) Verb() Verb {
	switch {
	case c.Weight > 0:
		return Trust
	case c.Weight < 0:
		return Distrust
	}
	return Untrust
}

// String returns a sentence such as "A trusts B".
func (c Change) String() string { return fmt.Sprintf("%s %ss %s", c.From, c.Verb(), c.To) }
