// Package predict gives the chance that a viewer's statement about a user would be trust and not distrust.
//
// A [Model] is a logistic regression, fitted to a graph's own statements. Each [Source] of [Evidence] gives
// it two terms: log(1 + trusts) and log(1 + distrusts). A statement is never part of its own evidence.
package predict

import (
	"context"
	"encoding/binary"
	"errors"
	"math"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/bloomvine/bloomvine/model"
)

// ErrNoDistrust and ErrNoTrust refuse a graph that has only one kind of statement to learn from.
var (
	ErrNoDistrust = errors.New("nobody here distrusts anyone, so there is nothing to tell trust apart from")
	ErrNoTrust    = errors.New("nobody here trusts anyone, so there is nothing to tell distrust apart from")
)

// mostExamples is about how many statements of each kind a model is fitted to. More would hardly move it.
const mostExamples = 20_000

// A Model predicts statements among the users of one graph. It is safe for concurrent use.
type Model struct {
	index *Index
	// full uses every source, and guarded only those that are not buyable.
	full, guarded coefficients
	explained     float64
}

// coefficients are the intercept, and then two for each of the first few sources.
type coefficients []float64

func termsOf(c Count) (trust, distrust float64) {
	return logOfOneMore(c.Trust), logOfOneMore(c.Distrust)
}

// smallLogs holds [logOfOneMore] for the counts that most users have, since logarithms are most of the cost of a prediction.
var smallLogs = func() (logs [128]float64) {
	for n := range logs {
		logs[n] = math.Log(float64(1 + n))
	}
	return logs
}()

func logOfOneMore(n int32) float64 {
	if int(n) < len(smallLogs) {
		return smallLogs[n]
	}
	return math.Log(float64(1 + n))
}

// effect returns what a source's statements add to the log-odds of trust.
func (cs coefficients) effect(s Source, c Count) float64 {
	trust, distrust := termsOf(c)
	return cs[1+2*s]*trust + cs[2+2*s]*distrust
}

func (cs coefficients) chance(e Evidence) float64 {
	logOdds := cs[0]
	for s := range Source(len(cs) / 2) {
		logOdds += cs.effect(s, e[s])
	}
	return logistic(logOdds)
}

// Check returns the error with which [Fit] refuses a graph with these statements, or nil.
func Check(trusts, distrusts int) error {
	switch {
	case distrusts == 0:
		return ErrNoDistrust
	case trusts == 0:
		return ErrNoTrust
	}
	return nil
}

// Possible reports whether [Check] accepts a graph with these statements.
func Possible(trusts, distrusts int) bool { return Check(trusts, distrusts) == nil }

// Fit fits a model to the statements of g. The same graph always gives the same model.
func Fit(ctx context.Context, g *model.Graph) (*Model, error) { return NewIndex(g).Fit(ctx) }

// Fit is the function [Fit], for a graph that is indexed already.
func (x *Index) Fit(ctx context.Context) (*Model, error) {
	if err := Check(int(x.total.Trust), int(x.total.Distrust)); err != nil {
		return nil, err
	}
	full, err := x.regression(ctx)
	if err != nil {
		return nil, err
	}
	guarded := full
	guarded.terms = full.terms.Slice(0, int(1+2*Reply), 0, len(full.outcomes)).(*mat.Dense)

	m := &Model{index: x}
	var both errgroup.Group
	both.Go(func() (err error) {
		m.guarded, _, err = guarded.solve()
		return err
	})
	m.full, m.explained, err = full.solve()
	if err = errors.Join(err, both.Wait()); err != nil {
		return nil, err
	}
	return m, nil
}

// regression takes its examples from each kind of statement apart, so that rare distrust
// is all used, and weights them so that the chances are those of the whole graph.
func (x *Index) regression(ctx context.Context) (r regression, err error) {
	const terms = int(1 + 2*sources)
	trustWeight, distrustWeight := max(float64(x.total.Trust)/mostExamples, 1), max(float64(x.total.Distrust)/mostExamples, 1)
	rows := make([]float64, 0, terms*min(x.total.Total(), 2*mostExamples+mostExamples/10))
	for e := range x.graph.Edges() {
		outcome, weight := 1.0, trustWeight
		if e.Weight < 0 {
			outcome, weight = 0, distrustWeight
		}
		if drawFor(e)*weight > 1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return r, err
		}
		r.outcomes, r.weights, rows = append(r.outcomes, outcome), append(r.weights, weight), append(rows, 1)
		for _, count := range x.Evidence(e.From, e.To) {
			trust, distrust := termsOf(count)
			rows = append(rows, trust, distrust)
		}
	}
	r.terms = mat.DenseCopyOf(mat.NewDense(len(r.outcomes), terms, rows).T())
	return r, nil
}

// drawFor draws a number from 0 to 1 for a pair. It is a hash, so that one more statement does not redraw the others.
func drawFor(e model.Edge) float64 {
	var pair [8]byte
	binary.LittleEndian.PutUint64(pair[:], uint64(e.From)<<32|uint64(e.To))
	return float64(xxh3.Hash(pair[:])>>11) / (1 << 53)
}

// Graph returns the graph that the model was fitted to, which gives the users their ids.
func (m *Model) Graph() *model.Graph { return m.index.graph }

// Chance returns the chance of trust, given the evidence.
func (m *Model) Chance(e Evidence) float64 { return m.full.chance(e) }

// GuardedChance is [Model.Chance] from a second model, which sees no buyable source.
func (m *Model) GuardedChance(e Evidence) float64 { return m.guarded.chance(e) }

// Evidence is [Index.Evidence].
func (m *Model) Evidence(viewer, user model.UserID) Evidence { return m.index.Evidence(viewer, user) }

// Find returns the id of a user, or [Newcomer].
func (m *Model) Find(name model.Name) model.UserID {
	if user, found := m.Graph().Find(name); found {
		return user
	}
	return Newcomer
}
