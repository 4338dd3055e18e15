package workbench

import (
	"errors"
	"regexp"
	"strings"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

var planPattern = regexp.MustCompile(`^(.+?)(?:\s+keys)?(?:(?:\s+at)?,?\s+([\d.]\S*\s*%?))?$`)

// A Need is what a filter is wanted for.
type Need struct {
	Keys int
	Rate float64
}

// ParseNeed reads keys and a rate, as in "50M 1%" or "50M keys at 1%". Without a rate it takes the target.
func (w *Workbench) ParseNeed(text string) (need Need, err error) {
	parts := planPattern.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return need, errors.New("type a number of keys and a rate, such as 50M 1%")
	}
	if need.Keys, err = format.ParseCount(parts[1]); err != nil {
		return need, err
	}
	if need.Rate = w.Target; parts[2] != "" {
		need.Rate, err = format.ParseRate(parts[2])
	}
	return need, err
}

// Plan returns the smallest filter of a kind that meets the need.
func (n Need) Plan(kind bloom.Kind) (bloom.Plan, error) {
	return bloom.Solve(bloom.Plan{Kind: kind, Keys: n.Keys, Rate: n.Rate})
}

// SizeFor makes the filter the smallest of its kind that meets a need, and fills it with that many keys.
func (w *Workbench) SizeFor(need Need) error {
	s := w.setup.withoutRemovals()
	plan, err := need.Plan(s.Config.Kind)
	if err != nil {
		return err
	}
	if named := len(s.editList()); s.HasUnknownKeys() || named > need.Keys {
		s = s.emptied()
	}
	s.Config.Bits, s.Config.Hashes, s.Generated, s.asked = plan.Bits, plan.Hashes, need.Keys-len(s.editList()), bloom.Config{}
	if err := w.Set(s.withoutRemovals()); err != nil {
		return err
	}
	w.Target = need.Rate
	return nil
}
