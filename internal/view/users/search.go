// Package users lists and finds the users of a context, for any screen or prompt.
package users

import (
	"cmp"
	"context"
	"errors"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Search returns the users whose names or labels best match what was typed, as [naming.Directory.Search] ranks
// them. It also looks among some others, whom the context need not know.
func Search(ctx context.Context, place session.Place, typed string, limit int, others ...model.Name) ([]User, error) {
	return session.Read(place, func(v *trust.View) ([]User, error) {
		names, err := v.Users()
		if err != nil {
			return nil, err
		}
		best, err := place.Names().Search(ctx, v, append(names, others...), typed, limit)
		users := make([]User, len(best))
		for i := 0; i < len(best) && err == nil; i++ {
			users[i], err = describe(v, best[i], Trusts, Followers)
		}
		return users, err
	})
}

// Match returns the best of [Search], or an error with the nearest names.
func Match(ctx context.Context, place session.Place, typed string, others ...model.Name) (model.Name, error) {
	name, err := model.ParseName(typed)
	if err != nil {
		return "", err
	}
	best, err := Search(ctx, place, typed, 1, others...)
	if len(best) > 0 {
		return best[0].Name, err
	}
	_, unknown := session.Read(place, func(v *trust.View) (model.StoredID, error) { return naming.Lookup(v, name) })
	if doubt, ok := errors.AsType[*naming.LabelError](unknown); ok { // it is like a label, but for its accents or its spaces
		return doubt.Users[0].Name, nil
	}
	return "", cmp.Or(err, unknown)
}
