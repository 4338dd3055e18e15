package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Search returns the users whose names best match what was typed: the name
// itself, then those that start with it, hold it, or hold its letters in order.
// Case counts only for the first. The shorter name wins a tie.
func (p Place) Search(ctx context.Context, typed string, limit int) ([]User, error) {
	return Look(p, func(v *trust.View) ([]User, error) {
		names, err := v.Users()
		if err != nil {
			return nil, err
		}
		return describe(v, matches(ctx, names, typed, limit))
	})
}

// Match returns the best of [Place.Search], or an error with the nearest names.
func (p Place) Match(ctx context.Context, typed string) (model.Name, error) {
	name, err := model.ParseName(typed)
	if err != nil {
		return "", err
	}
	best, err := p.Search(ctx, typed, 1)
	if len(best) > 0 {
		return best[0].Name, err
	}
	return "", cmp.Or(err, p.View(func(v *trust.View) error {
		_, err := v.Lookup(name)
		return err
	}))
}

// SearchNames is [Place.Search] among names that are at hand, of which it skips the empty.
func SearchNames(ctx context.Context, names []model.Name, typed string, limit int) (found []model.Name) {
	for _, i := range matches(ctx, names, typed, limit) {
		if names[i] != "" {
			found = append(found, names[i])
		}
	}
	return found
}

func matches(ctx context.Context, names []model.Name, typed string, limit int) (best []model.UserID) {
	typed = strings.TrimSpace(typed)
	if name, err := model.ParseName(typed); err == nil {
		typed = string(name)
	}
	type match struct {
		id    model.UserID
		grade int
	}
	var found []match
	query := strings.ToLower(typed)
	for id, name := range names {
		if id%4096 == 0 && ctx.Err() != nil {
			return nil
		}
		at := strings.Index(strings.ToLower(string(name)), query)
		if at < 0 {
			continue
		}
		m := match{model.UserID(id), (1+min(at, 1))*model.MaxNameBytes + len(name)}
		if string(name) == typed || typed == "" {
			m.grade = 0
		}
		if len(found) < limit || m.grade < found[limit-1].grade {
			place, _ := slices.BinarySearchFunc(found, m.grade+1, func(m match, grade int) int { return m.grade - grade })
			found = slices.Insert(found[:min(len(found), limit-1)], place, m)
		}
	}
	for _, m := range found {
		best = append(best, m.id)
	}
	if len(best) < limit {
		for _, m := range fuzzy.FindFrom(typed, nameSource(names)) {
			if id := model.UserID(m.Index); len(best) < limit && !slices.Contains(best, id) {
				best = append(best, id)
			}
		}
	}
	return best
}

type nameSource []model.Name

func (ns nameSource) Len() int            { return len(ns) }
func (ns nameSource) String(i int) string { return string(ns[i]) }
