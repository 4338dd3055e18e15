package evaluate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// leastHidden is how many statements of each kind must be hidden for the scores to mean anything.
const leastHidden = 20

// Doubtful reports whether too few statements were hidden to tell the predictors apart.
func (r *Result) Doubtful() bool {
	return r.Hidden.Trust < leastHidden || !r.Strangers && r.Hidden.Distrust < leastHidden
}

// Method says what was hidden, and what the scores mean.
func (r *Result) Method() string {
	hidden, other := format.Counted(r.Hidden.Trust, "trust")+" and "+format.Counted(r.Hidden.Distrust, "distrust"), "a hidden distrust"
	if r.Strangers {
		hidden, other = format.Counted(r.Hidden.Trust, "trust")+"; there is too little distrust to hide any, or to use predict", "a stranger"
	}
	text := fmt.Sprintf("Hid %s. The score (AUC) is how often a hidden trust is put above %s: 0.5 is chance, and 1 is perfect.", hidden, other)
	if r.Sampled < r.Viewers {
		text += fmt.Sprintf(" All are compared on the same %s of %s.", format.Count(r.Sampled), format.Counted(r.Viewers, "viewer"))
	}
	return text
}

// Conclusion says which predictor is best, and which of the metrics, or that there is no telling.
func (r *Result) Conclusion() string {
	if r.Doubtful() {
		return fmt.Sprintf("Too few statements to tell which is best: that takes %d hidden ones of each kind.", leastHidden)
	}
	ranked := slices.SortedStableFunc(slices.Values(r.Scores), func(a, b Score) int { return cmp.Compare(b.AUC, a.AUC) })
	if ranked[0].AUC-ranked[0].Margin <= 0.5 {
		return r.withoutAClearLeader()
	}
	text := describeLeaders(ranked, func(s Score) bool { return s.Leads })
	if !slices.ContainsFunc(ranked, func(s Score) bool { return s.Leads && s.LeadsMetrics }) {
		text += " Of the ranking metrics, " + describeLeaders(ranked, func(s Score) bool { return s.LeadsMetrics })
	}
	return text
}

// withoutAClearLeader concludes when even the best score may be chance. That can be the fault of a small sample.
func (r *Result) withoutAClearLeader() string {
	if r.Sampled == r.Viewers {
		return "No predictor is clearly better than chance here."
	}
	best := Score{Overall: 0.5}
	for _, s := range r.Scores {
		if s.Overall-s.OverallMargin > 0.5 && s.Overall > best.Overall {
			best = s
		}
	}
	if best.Predictor == "" {
		return "On this sample of the viewers, no predictor is clearly better than chance."
	}
	return fmt.Sprintf("The sample is too small to tell which is best. For all viewers, %s scores %.2f, which is better than chance.", best.Predictor, best.Overall)
}

func describeLeaders(ranked []Score, leads func(Score) bool) string {
	var names []string
	for _, s := range ranked {
		if leads(s) {
			names = append(names, s.Predictor)
		}
	}
	if len(names) > 1 {
		return english.WordSeries(names, "and") + " do best, and are too close to tell apart."
	}
	return names[0] + " does best."
}

// Idea says in one line how the predictor works.
func (s Score) Idea() string {
	if m, err := metrics.Find(s.Predictor); err == nil {
		return m.Idea
	}
	return map[string]string{
		VouchersLessWarnings: "subtracts the friends who distrust a user",
		TrustShare:           "is the share of trust in all that is said about a user",
		Predict:              "weighs such counts by a model fitted to this network",
	}[s.Predictor]
}

// Summary gives [Calibration.Gap] in a sentence.
func (c Calibration) Summary() string {
	return fmt.Sprintf("On average they are %.1f points apart.", 100*c.Gap())
}
