package predict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A Prediction is a model's answer for one viewer and one user.
type Prediction struct {
	// Chance is that of a statement being trust, if the viewer made one.
	Chance float64
	// Guarded is as [Model.GuardedChance].
	Guarded  float64
	Evidence Evidence
	Doubt    Doubt
	// Own is the weight of what the viewer already says about the user, which played no part.
	Own model.Weight

	model *Model
}

// A Doubt is why a prediction is no more than a guess.
type Doubt int

// The doubts. FewExamples and NoPattern are about the whole model.
const (
	NoDoubt Doubt = iota
	SameUser
	UnknownUser
	UnknownViewer
	FewExamples
	NoPattern
	FewStatements

	// Doubts is how many there are, with NoDoubt.
	Doubts
)

// The least evidence that leaves no [Doubt].
const (
	leastExamples   = 50
	leastExplained  = 0.05
	leastStatements = 3
)

func (d Doubt) String() string {
	return [...]string{
		SameUser:      "nobody makes a statement about themselves",
		UnknownUser:   "the user is not in this context",
		UnknownViewer: "the viewer is not in this context",
		FewExamples:   fmt.Sprintf("the model needs %d trusts and %[1]d distrusts to learn from, and this context has fewer", leastExamples),
		NoPattern:     "the model finds hardly any pattern in who distrusts whom here",
		FewStatements: fmt.Sprintf("fewer than %d others say anything about the user", leastStatements),
	}[d]
}

// Predict takes [Newcomer] for either user.
func (m *Model) Predict(viewer, user model.UserID) Prediction {
	e := m.Evidence(viewer, user)
	p := Prediction{Chance: m.Chance(e), Guarded: m.GuardedChance(e), Evidence: e, model: m}
	if viewer != Newcomer && user != Newcomer {
		p.Own = m.Graph().About(viewer, user).Weight
	}
	switch total := m.index.total; {
	case user == Newcomer:
		p.Doubt = UnknownUser
	case viewer == Newcomer:
		p.Doubt = UnknownViewer
	case viewer == user:
		p.Doubt = SameUser
	case min(total.Trust, total.Distrust) < leastExamples:
		p.Doubt = FewExamples
	case m.explained < leastExplained:
		p.Doubt = NoPattern
	case e[AboutUser].Total() < leastStatements:
		p.Doubt = FewStatements
	}
	return p
}

// Base returns the chance from which the reasons start: that for two users of whom nothing is known.
func (p Prediction) Base() float64 { return logistic(p.model.full[0]) }

// Conclusion gives the prediction in a sentence, with the two users as they are to be shown.
func (p Prediction) Conclusion(viewer, user string) string {
	if p.Doubt != NoDoubt {
		return fmt.Sprintf("Too little evidence to tell whether %s would trust %s: %v. The model's guess is %s.", viewer, user, p.Doubt, format.Chance(p.Chance))
	}
	if p.Own != 0 {
		return fmt.Sprintf("Leaving out what %s already says, the chance that %[1]s would trust %s is %s.", viewer, user, format.Chance(p.Chance))
	}
	return fmt.Sprintf("The chance that %s would trust %s, rather than distrust them, is %s.", viewer, user, format.Chance(p.Chance))
}

// A Reason is a part of the evidence, and what it does to the prediction.
type Reason struct {
	Source Source
	Text   string
	// Effect is added to the log-odds of trust: above 0 it speaks for trust, and below for distrust.
	Effect float64
}

// Odds says how the reason changes the odds of trust, as "×4.2" or "÷12".
func (r Reason) Odds() string {
	sign, factor := "×", math.Exp(math.Abs(r.Effect))
	if r.Effect < 0 {
		sign = "÷"
	}
	if factor < 9.95 {
		return fmt.Sprintf("%s%.1f", sign, factor)
	}
	return sign + format.Count(int(math.Round(factor)))
}

// Reasons lists all the evidence in words, the largest effect first. The effects lead from [Prediction.Base] to Chance.
func (p Prediction) Reasons(viewer, user string) (reasons []Reason) {
	for source, count := range p.Evidence {
		source, parts := Source(source), []Count{count}
		if source == Friends { // vouchers and warnings are two numbers everywhere
			parts = []Count{{Trust: count.Trust}, {Distrust: count.Distrust}}
		}
		for _, part := range parts {
			if part.Total() > 0 {
				reasons = append(reasons, Reason{source, source.describe(part, viewer, user), p.model.full.effect(source, part)})
			}
		}
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return reasons
}

func (s Source) describe(c Count, viewer, user string) string {
	trusts, distrusts := format.Count(c.Trust), format.Count(c.Distrust)
	switch {
	case s == Friends && c.Trust > 0:
		return fmt.Sprintf("%s of %s's friends %s", trusts, viewer, verb(c.Trust, "vouches", "vouch"))
	case s == Friends:
		return fmt.Sprintf("%s of %s's friends %s", distrusts, viewer, verb(c.Distrust, "warns", "warn"))
	case s == Distrusted:
		return fmt.Sprintf("of those %s distrusts, %s %s %s and %s %s", viewer, trusts, verb(c.Trust, "trusts", "trust"), user,
			distrusts, verb(c.Distrust, "distrusts", "distrust"))
	case s == Reply && c.Trust > 0:
		return user + " trusts " + viewer
	case s == Reply:
		return user + " distrusts " + viewer
	case s == ByViewer:
		return fmt.Sprintf("%s trusts %s and distrusts %s", viewer, format.Counted(c.Trust, "other"), distrusts)
	case s == ByUser:
		return fmt.Sprintf("%s trusts %s and distrusts %s", user, format.Counted(c.Trust, "user"), distrusts)
	}
	return fmt.Sprintf("%s is trusted by %s and distrusted by %s", user, format.Counted(c.Trust, "user"), distrusts)
}

func verb(n int32, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}
