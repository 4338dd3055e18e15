package networkview

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/profile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// Why explains a user to the focused one, with at most so many chains. It is empty if there is no such other user.
func Why(ctx context.Context, state session.State, user model.Name, chains int) (e trust.Explanation, err error) {
	err = state.ViewFocus(func(v *trust.View, viewer model.StoredID) error {
		id, found, err := v.Find(user)
		if found && id != viewer {
			e, err = v.Why(ctx, viewer, id, chains)
		}
		return err
	})
	return e, session.UnlessDropped(err)
}

// IndependentChains counts the chains from the focused user to another that share no user.
func IndependentChains(ctx context.Context, state session.State, user model.Name) (chains int, err error) {
	err = state.ViewFocus(func(v *trust.View, viewer model.StoredID) error {
		id, found, err := v.Find(user)
		if found && id != viewer {
			chains, err = v.IndependentChains(ctx, viewer, id)
		}
		return err
	})
	return chains, session.UnlessDropped(err)
}

// Reached returns how many followers' stored maps each of the edits has reached so far.
func Reached(place session.Place, edits []session.Edit) (map[model.Seq]int, error) {
	reached := map[model.Seq]int{}
	return reached, session.UnlessDropped(place.View(func(v *trust.View) error {
		for _, e := range edits {
			job, pending, err := v.Job(e.Receipt.Seq)
			if err != nil {
				return err
			}
			if !pending {
				job.Done = e.Receipt.Followers
			}
			reached[e.Receipt.Seq] = job.Done
		}
		return nil
	}))
}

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
