package networkview

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/profile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// FitModel fits a model to a context. It is nil if the context has only one kind of statement, or is gone.
func FitModel(ctx context.Context, place session.Place) (*predict.Model, error) {
	graph, err := session.Read(place, func(v *trust.View) (*model.Graph, error) {
		if !predict.Possible(v.Stats().Trusts, v.Stats().Distrusts) {
			return nil, nil
		}
		return v.Graph()
	})
	if graph == nil || err != nil {
		return nil, session.UnlessDropped(err)
	}
	return predict.Fit(ctx, graph)
}

// ReadProfile returns an empty profile if there is no such user.
func ReadProfile(ctx context.Context, place session.Place, user model.Name, order profile.Order) (*profile.Profile, error) {
	p := &profile.Profile{User: user}
	err := place.View(func(v *trust.View) error {
		id, found, err := v.Find(user)
		if found {
			p, err = profile.Read(ctx, v, id, order)
		}
		return err
	})
	return p, session.UnlessDropped(err)
}
