package trust

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// An Explanation says why a viewer sees a user as they do.
type Explanation struct {
	// Own is what the viewer says about the user; its Weight is 0 if nothing.
	Own model.Change
	// Vouchers and Warnings are the members of the viewer's trustmap who trust
	// and who distrust the user: the strongest statement first, and then by name.
	Vouchers, Warnings []Opinion
	// Chains are the first of the shortest chains of trust from the viewer to
	// the user, in order of name. None passes through anyone the viewer distrusts.
	Chains []Chain
	// ExactChainCount is how many shortest chains there are, which can double with
	// every step. ChainCount is the same, or [math.MaxInt] if that is less.
	ExactChainCount *big.Int
	ChainCount      int
}

// An Opinion is what a member of the viewer's trustmap says about a user.
type Opinion struct {
	// Regard is the viewer's statement about the member, and Word the member's about the user.
	Regard, Word model.Change
}

// A Chain is a path of trust, with the users at both its ends.
type Chain []model.Name

// Ring returns where a walk from the viewer lists the user, if anywhere.
func (e Explanation) Ring() (ring Ring, listed bool) {
	if e.Own.Weight < 0 || len(e.Chains) == 0 {
		return 0, false
	}
	return Ring(len(e.Chains[0]) - 2), true
}

// String gives the conclusion in one sentence, without a full stop.
func (e Explanation) String() string {
	viewer, user := e.Own.From, e.Own.To
	tally := format.Counted(len(e.Vouchers), "voucher") + " and " + format.Counted(len(e.Warnings), "warning")
	switch ring, listed := e.Ring(); {
	case e.Own.Weight < 0:
		return fmt.Sprintf("%v, so %s is not in the map, whoever vouches: %s has %s", e.Own, user, user, tally)
	case !listed:
		return fmt.Sprintf("No chain of trust leads from %s to %s, who has %s", viewer, user, tally)
	case ring == Direct:
		return fmt.Sprintf("%v, so %s is direct in the map, with %s", e.Own, user, tally)
	case ring == Indirect:
		return fmt.Sprintf("%s is indirect in %s's map, with %s from those %s trusts", user, viewer, tally, viewer)
	default:
		return fmt.Sprintf("%s is beyond %s's map, with %s, and %d steps away: a walk to depth %d lists them", user, viewer, tally, ring+1, ring)
	}
}

// CountedChains gives the count in words: "2 shortest chains" or, from 13 digits on, "about 5.9e20 shortest chains".
func (e Explanation) CountedChains() string {
	const noun, mostDigits = "shortest chain", 12
	if len(e.ExactChainCount.String()) <= mostDigits {
		return format.Counted(int(e.ExactChainCount.Int64()), noun)
	}
	return "about " + strings.Replace(new(big.Float).SetInt(e.ExactChainCount).Text('e', 1), "+", "", 1) + " " + noun + "s"
}

// MaxChains is the most chains that an [Explanation] lists, since they can outnumber users without limit.
const MaxChains = 100_000

// Why explains how viewer sees user, with up to so many chains.
func (v *View) Why(ctx context.Context, viewer, user model.StoredID, chains int) (e Explanation, err error) {
	own, err := v.Statements(viewer)
	if err != nil {
		return e, err
	}
	if e.Own, err = v.named(viewer, own.About(user)); err != nil {
		return e, err
	}
	if viewer == user {
		return e, fmt.Errorf("%q is never in their own map: name two different users", e.Own.From)
	}
	if err = v.addOpinions(&e, own, user); err != nil {
		return e, err
	}
	e.Chains, e.ExactChainCount, err = v.shortestChains(ctx, viewer, own, user, min(allIfZero(chains), MaxChains))
	if e.ChainCount = math.MaxInt; err == nil && e.ExactChainCount.Cmp(big.NewInt(math.MaxInt)) < 0 {
		e.ChainCount = int(e.ExactChainCount.Int64())
	}
	return e, err
}

// named returns an author's statement as the change that makes it.
func (v *View) named(author model.StoredID, s model.StoredStatement) (model.Change, error) {
	from, fromErr := v.Name(author)
	to, toErr := v.Name(s.To)
	return model.Change{From: from, To: to, Weight: s.Weight, Time: s.Time}, cmp.Or(fromErr, toErr)
}

// addOpinions asks each member of the viewer's trustmap about user. The cap bounds
// that work, whereas the user's followers have no bound.
func (v *View) addOpinions(e *Explanation, own model.StoredStatements, user model.StoredID) error {
	opinions, err := inParallel(own.Trustmap(), func(friend model.StoredID) (o Opinion, err error) {
		said, err := v.Statements(friend)
		if word, regard := said.About(user), own.About(friend); word.Weight != 0 {
			o.Word, err = v.named(friend, word)
			o.Regard = model.Change{From: e.Own.From, To: o.Word.From, Weight: regard.Weight, Time: regard.Time}
		}
		return o, err
	})
	for _, o := range opinions {
		if o.Word.Weight > 0 {
			e.Vouchers = append(e.Vouchers, o)
		} else if o.Word.Weight < 0 {
			e.Warnings = append(e.Warnings, o)
		}
	}
	slices.SortFunc(e.Vouchers, strongestFirst)
	slices.SortFunc(e.Warnings, strongestFirst)
	return err
}

func strongestFirst(a, b Opinion) int {
	strength := func(o Opinion) model.Weight { return max(o.Word.Weight, -o.Word.Weight) }
	return cmp.Or(cmp.Compare(strength(b), strength(a)), cmp.Compare(a.Word.From, b.Word.From))
}
