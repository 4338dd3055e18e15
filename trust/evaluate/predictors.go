package evaluate

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// A column holds a predictor's score for each case.
type column struct {
	predictor string
	scores    []float64
}

func (t *test) newColumn(predictor string) column {
	return column{predictor, make([]float64, len(t.cases))}
}

// scoreByEvidence scores every case with the predictors that need only counts. Vouchers are first, and [Predict] last.
func (t *test) scoreByEvidence(ctx context.Context) (_ []column, err error) {
	index := predict.NewIndex(t.visible)
	columns := []column{t.newColumn(metrics.Vouchers.Name), t.newColumn(VouchersLessWarnings), t.newColumn(TrustShare)}
	var fitted *predict.Model
	if !t.strangers {
		if fitted, err = index.Fit(ctx); err != nil {
			return nil, err
		}
		columns = append(columns, t.newColumn(Predict))
	}
	usual := float64(index.Total().Trust+1) / float64(index.Total().Total()+2)
	const viewersAtATime = 64
	return columns, inParallel(ctx, slices.Collect(slices.Chunk(t.viewers, viewersAtATime)), func(viewers []viewer) error {
		for _, v := range viewers {
			for i := v.first; i < v.end; i++ {
				e := index.Evidence(v.id, t.cases[i].user)
				friends, received := e[predict.Friends], e[predict.AboutUser]
				columns[0].scores[i] = float64(friends.Trust)
				columns[1].scores[i] = float64(friends.Trust - friends.Distrust)
				// One more statement, of the usual share, keeps a single trust from counting as much as a hundred.
				columns[2].scores[i] = (float64(received.Trust) + usual) / float64(received.Total()+1)
				if fitted != nil {
					columns[3].scores[i] = fitted.Chance(e)
				}
			}
		}
		return nil
	})
}

// scoreByMetrics scores the sample's cases with the metrics that must cross the whole web for each viewer.
func (t *test) scoreByMetrics(ctx context.Context, sample []pick, o Options) ([]column, error) {
	web, query, costly := metrics.NewWeb(t.visible), o.Metrics, metrics.All()[1:]
	query.Viewer, query.Steps, query.Progress = metrics.Everyone, 0, nil
	columns := map[*metrics.Metric]column{}
	var inOrder []column
	for _, m := range costly {
		columns[m] = t.newColumn(m.Name)
		inOrder = append(inOrder, columns[m])
	}
	record := func(result metrics.Result, first, end int) {
		for i := first; i < end; i++ {
			columns[result.Metric].scores[i] = result.Scores[t.cases[i].user]
		}
	}
	if len(query.Pretrusted) > 0 { // EigenTrust is then the same for every viewer
		result, err := metrics.EigenTrust.Score(ctx, web, query)
		if err != nil {
			return nil, err
		}
		record(result, 0, len(t.cases))
		costly = slices.DeleteFunc(costly, func(m *metrics.Metric) bool { return m == metrics.EigenTrust })
	}
	var reporting sync.Mutex
	done := 0
	return inOrder, inParallel(ctx, sample, func(p pick) error {
		v, q := t.viewers[p.viewer], query
		q.Viewer = v.id
		results, err := metrics.ScoreEach(ctx, web, q, costly)
		for _, result := range results {
			record(result, v.first, v.end)
		}
		reporting.Lock()
		defer reporting.Unlock()
		done++
		o.Progress.ReportShare("", float64(done)/float64(len(sample)))
		return err
	})
}

func inParallel[T any](ctx context.Context, items []T, work func(T) error) error {
	workers := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithErrors().WithFirstError()
	for _, item := range items {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return work(item)
		})
	}
	return workers.Wait()
}
