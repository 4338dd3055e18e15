package lab

import (
	"context"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/evaluate"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// Predict names the ranking by predicted chance of trust in an [AttackResult].
const Predict = evaluate.Predict

// A FakePrediction is the highest chance of trust that any fake is given.
type FakePrediction struct {
	// Chance is from the whole model, and Guarded from the one that sees nothing which fakes can buy.
	Chance, Guarded float64
	// Newcomer is the guarded chance of a user of whom nothing is known. A fake gets that much without any attack.
	Newcomer float64
}

// addPrediction fits the model to the web as it is, so the fakes' statements are among its examples.
func (r *AttackResult) addPrediction(ctx context.Context, w *metrics.Web, viewer model.UserID) error {
	if totals := w.Graph.Totals(); !predict.Possible(totals.Trusts, totals.Distrusts) {
		return nil
	}
	m, err := predict.Fit(ctx, w.Graph)
	if err != nil {
		return err
	}
	best := FakePrediction{Newcomer: m.GuardedChance(m.Evidence(viewer, predict.Newcomer))}
	first, end := fakes(w)
	chances := make([]float64, w.Len())
	for user := range model.UserID(w.Len()) {
		e, fake := m.Evidence(viewer, user), first <= user && user < end
		// It costs a fake nothing to trust the viewer. That would lose them score under the metrics, so the attack leaves it out.
		if fake && e[predict.Reply].Total() == 0 {
			e[predict.Reply].Trust++
			e[predict.ByUser].Trust++
		}
		if chances[user] = m.Chance(e); fake {
			best.Chance, best.Guarded = max(best.Chance, chances[user]), max(best.Guarded, m.GuardedChance(e))
		}
	}
	r.Losses, r.Prediction = append(r.Losses, lossIn(w, viewer, Predict, chances)), &best
	return nil
}
