package networkview

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/search"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Search returns the positions of the entries whose names or labels best match what was typed.
func (m *Map) Search(ctx context.Context, typed string, limit int) (positions []int) {
	names, n := m.State.Names(), len(m.Entries)
	texts := make([]model.Name, 2*n)
	for i, e := range m.Entries {
		texts[i], texts[n+i] = e.Name, model.Name(names.Label(e.Name))
	}
	for _, i := range search.Names(ctx, texts, typed, 2*limit) {
		if len(positions) < limit && !slices.Contains(positions, i%n) {
			positions = append(positions, i%n)
		}
	}
	return positions
}

// Match returns the user whose name was typed, or else the best of [Map.Search], or else the best match outside the map.
func (m *Map) Match(ctx context.Context, typed string) (user model.Name, err error) {
	name, err := model.ParseName(typed)
	if err != nil {
		return "", err
	}
	found := false
	err = m.State.View(func(v *trust.View) error {
		user, found, _ = naming.Find(v, name) // half a key may still match a row
		return nil
	})
	if found || err != nil {
		return user, err
	}
	if best := m.Search(ctx, typed, 1); len(best) > 0 {
		return m.Entries[best[0]].Name, nil
	}
	return users.Match(ctx, m.State.Place, typed)
}
