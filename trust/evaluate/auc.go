package evaluate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/bloomvine/bloomvine/trust/metrics"
)

// A measure is one predictor's area under the ROC curve, for some viewers.
type measure struct {
	auc float64
	// influences holds, for each of those viewers, how far their cases move the AUC.
	// They add up to 0, and the sum of their squares estimates its variance.
	influences []float64
}

// measure computes the AUC, and its variance by DeLong's method. A viewer's cases are taken together, since they are far from independent.
func (t *test) measure(scores []float64, picks []pick) measure {
	type scored struct {
		score   float64
		pick    int32
		trusted bool
	}
	var cases []scored
	var trusts, others float64
	weigh := func(c scored, trusts, others *float64) {
		if c.trusted {
			*trusts += picks[c.pick].weight
		} else {
			*others += picks[c.pick].weight
		}
	}
	for p, picked := range picks {
		for i := t.viewers[picked.viewer].first; i < t.viewers[picked.viewer].end; i++ {
			cases = append(cases, scored{scores[i], int32(p), t.cases[i].trusted})
			weigh(cases[len(cases)-1], &trusts, &others)
		}
	}
	slices.SortFunc(cases, func(a, b scored) int { return cmp.Compare(a.score, b.score) })

	// Each pair of a trust and another case belongs to the viewers of both. shares is a
	// viewer's share of all pairs, and right their share of those that are in the right order.
	shares, right := make([]float64, len(picks)), make([]float64, len(picks))
	var trustsBelow, othersBelow float64
	for len(cases) > 0 {
		tied, tiedTrusts, tiedOthers := 0, 0.0, 0.0
		for ; tied < len(cases) && cases[tied].score == cases[0].score; tied++ {
			weigh(cases[tied], &tiedTrusts, &tiedOthers)
		}
		for _, c := range cases[:tied] {
			share, ordered := picks[c.pick].weight/trusts, (othersBelow+tiedOthers/2)/others
			if !c.trusted {
				share, ordered = picks[c.pick].weight/others, 1-(trustsBelow+tiedTrusts/2)/trusts
			}
			shares[c.pick] += share
			right[c.pick] += share * ordered
		}
		cases, trustsBelow, othersBelow = cases[tied:], trustsBelow+tiedTrusts, othersBelow+tiedOthers
	}
	auc := min(floats.Sum(right)/2, 1)
	floats.AddScaled(right, -auc, shares)
	return measure{auc, right}
}

// standardErrors is how many lie either side of an estimate that is right 95 times in 100.
const standardErrors = 1.96

func (m measure) margin() float64 { return standardErrors * floats.Norm(m.influences, 2) }

// leads reports whether m, or any lower measure, may lie below the best by chance alone. All are
// for the same viewers, so the difference of two has a smaller margin than either has alone.
func (m measure) leads(among []measure) bool {
	best := slices.MaxFunc(among, func(a, b measure) int { return cmp.Compare(a.auc, b.auc) })
	return slices.ContainsFunc(among, func(other measure) bool {
		return other.auc <= m.auc && best.auc-other.auc <= standardErrors*floats.Distance(best.influences, other.influences, 2)
	})
}

// compare scores each column on the sample. overall has the measures that are known for all viewers.
func (t *test) compare(columns []column, sample []pick, overall map[string]measure) []Score {
	measures := make([]measure, len(columns))
	for i, c := range columns {
		measures[i] = t.measure(c.scores, sample)
	}
	scores := make([]Score, len(columns))
	for i, m := range measures {
		scores[i] = Score{
			Predictor: columns[i].predictor, AUC: m.auc, Margin: m.margin(), Overall: math.NaN(), OverallMargin: math.NaN(),
			Leads: m.leads(measures), LeadsMetrics: i < metrics.Count && m.leads(measures[:metrics.Count]),
		}
		if len(sample) == len(t.viewers) {
			scores[i].Overall, scores[i].OverallMargin = m.auc, m.margin()
		} else if all, known := overall[columns[i].predictor]; known {
			scores[i].Overall, scores[i].OverallMargin = all.auc, all.margin()
		}
	}
	return scores
}
