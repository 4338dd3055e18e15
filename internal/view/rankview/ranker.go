package rankview

import (
	"context"
	"fmt"
	"sync"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/evaluate"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// A Ranker runs the metrics. It remembers the last result of each
// stage, so that moving one slider redoes one metric. It is safe for concurrent use.
type Ranker struct {
	web      memo[session.State, *metrics.Web]
	attacked memo[attackKey, *metrics.Web]
	final    [metrics.Count]memo[scoringKey, *scoring]
	tracer   tracer
	// charting makes a curve wait for a cancelled one to end, since each holds a copy of the web.
	charting sync.Mutex
}

// A memo keeps one result. A caller who comes while it is being made waits for it.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	key   *K
	value V
}

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.key == nil || *m.key != key {
		m.key, m.value = nil, *new(V) // the old one may be as large as the new
		value, err := compute()
		if err != nil {
			return value, err
		}
		m.key, m.value = &key, value
	}
	return m.value, nil
}

type attackKey struct {
	web    *metrics.Web
	viewer model.UserID
	attack lab.Attack
}

type scoringKey struct {
	web    *metrics.Web
	viewer model.UserID
	// inputs spells out those parameters that the metric reads.
	inputs string
}

func newScoringKey(m *metrics.Metric, web *metrics.Web, q metrics.Query) scoringKey {
	key := scoringKey{web: web, viewer: q.Viewer}
	for _, parameter := range m.Parameters {
		key.inputs += fmt.Sprintln(parameter.Get(q.Params))
	}
	if m == metrics.EigenTrust {
		key.inputs += fmt.Sprint(q.Pretrusted, q.PretrustedWeights)
	}
	return key
}

// prepare returns the context's web with the attack in it, and the query for that web.
func (r *Ranker) prepare(ctx context.Context, in Inputs) (*metrics.Web, metrics.Query, error) {
	query := metrics.Query{Params: in.Params}
	web, err := r.read(ctx, in.State)
	if err != nil {
		return nil, query, err
	}
	var found bool
	if query.Viewer, found = web.Graph.Find(in.State.Focus); !found {
		return nil, query, &trust.UnknownUserError{Context: in.State.Context, Name: in.State.Focus}
	}
	if in.Attack.Fakes > 0 {
		honest := web
		web, err = r.attacked.get(attackKey{honest, query.Viewer, in.Attack}, func() (*metrics.Web, error) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return in.Attack.Apply(honest, query.Viewer)
		})
		if err != nil {
			return nil, query, err
		}
		query = lab.Translate(query, honest, web)
	}
	query.Pretrusted, query.PretrustedWeights = in.pretrusted.in(web.Graph)
	return web, query, nil
}

func (r *Ranker) read(ctx context.Context, state session.State) (*metrics.Web, error) {
	state.Focus, state.Limits = "", trust.Limits{} // one web serves every viewer
	return r.web.get(state, func() (*metrics.Web, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		graph, err := session.Read(state.Place, (*trust.View).Graph)
		if err != nil {
			return nil, err
		}
		return metrics.NewWeb(graph), nil
	})
}

// Rankings runs every metric.
func (r *Ranker) Rankings(ctx context.Context, in Inputs, progress model.ProgressFunc) (*Rankings, error) {
	web, whole, err := r.prepare(ctx, in)
	if err != nil {
		return nil, err
	}
	s := &Rankings{Web: web, Viewer: whole.Viewer, Pretrusted: whole.Pretrusted, Step: in.Step, Tally: web.Tally(whole.Viewer)}
	var finalPageRank *scoring
	for i, m := range metrics.All() {
		whole.Progress = func(share float64) { progress.ReportShare("Running "+m.Name, share) }
		query := whole.Part(i, metrics.Count)
		final, err := r.final[i].get(newScoringKey(m, web, query), func() (*scoring, error) {
			if m == metrics.EigenTrust && query.SameWalk() {
				same := *finalPageRank
				same.Metric = m
				return &same, nil
			}
			return score(ctx, m, web, query)
		})
		if err != nil {
			return nil, err
		}
		if m == metrics.PageRank {
			finalPageRank = final
		}
		column := Column{scoring: final, Steps: final.Steps}
		query.Steps, query.Progress = in.Step, nil
		if 0 < in.Step && in.Step < final.Steps {
			if column.scoring, err = score(ctx, m, web, query); err != nil {
				return nil, err
			}
		}
		s.Columns = append(s.Columns, column)
	}
	s.arrange(finalPageRank.Ranking, in.State.Limits)
	return s, nil
}

// Evaluation scores the metrics, with their parameters as they are set, on the context without any attack.
func (r *Ranker) Evaluation(ctx context.Context, in Inputs, progress model.ProgressFunc) (*evaluate.Result, error) {
	web, err := r.read(ctx, in.State)
	if err != nil {
		return nil, err
	}
	options := evaluate.Options{Seed: evaluate.DefaultSeed, Metrics: metrics.Query{Params: in.Params}, Progress: progress}
	options.Metrics.Pretrusted, options.Metrics.PretrustedWeights = in.pretrusted.in(web.Graph)
	return evaluate.Run(ctx, web.Graph, options)
}

// AttackResult assesses the attack, with every metric run to its end.
func (r *Ranker) AttackResult(ctx context.Context, in Inputs, progress model.ProgressFunc) (lab.AttackResult, error) {
	web, query, err := r.prepare(ctx, in)
	if err != nil {
		return lab.AttackResult{}, err
	}
	query.Progress = func(share float64) { progress.ReportShare("", share) }
	return lab.Assess(ctx, web, query)
}

// AttackCurve assesses the attack at each stop of an axis, and reports the
// results so far after each. What the inputs say about that axis is ignored.
func (r *Ranker) AttackCurve(ctx context.Context, in Inputs, axis AttackAxis, report func([]lab.AttackResult)) error {
	r.charting.Lock()
	defer r.charting.Unlock()
	attack := in.Attack
	in.Attack = lab.Attack{}
	web, query, err := r.prepare(ctx, in)
	if err != nil {
		return err
	}
	var curve []lab.AttackResult
	for _, *axis.In(&attack) = range axis.Stops() {
		results, err := lab.RunAttacks(ctx, web, query, attack)
		if err != nil {
			return err
		}
		curve = append(curve, results...)
		report(curve)
	}
	return nil
}
