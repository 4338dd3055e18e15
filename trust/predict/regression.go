package predict

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// A regression is a logistic regression with a ridge penalty: the coefficients that it
// seeks are the likeliest if, before any example, each is drawn from a standard normal.
type regression struct {
	// terms has a column for each example. Its first row is all 1, for the intercept, which has no penalty.
	terms *mat.Dense
	// outcomes are 1 for trust and 0 for distrust. An example stands for as many statements as its weight.
	outcomes, weights []float64
}

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// solve also returns the share of the uncertainty about the outcomes that the terms remove (McFadden's R²).
func (r regression) solve() (coefficients []float64, explained float64, err error) {
	terms, examples := r.terms.Dims()
	total := floats.Sum(r.weights)
	scratch, scaled := make([]float64, examples), mat.NewDense(terms, examples, nil)
	logOdds := func(coefficients []float64) []float64 {
		mat.NewVecDense(examples, scratch).MulVec(r.terms.T(), mat.NewVecDense(terms, coefficients))
		return scratch
	}
	// The loss is for one statement, so that one threshold suits networks of any size.
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			loss := floats.Dot(x[1:], x[1:]) / 2
			for i, z := range logOdds(x) {
				loss += r.weights[i] * (max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - r.outcomes[i]*z)
			}
			return loss / total
		},
		Grad: func(gradient, x []float64) {
			for i, z := range logOdds(x) {
				scratch[i] = r.weights[i] * (logistic(z) - r.outcomes[i])
			}
			mat.NewVecDense(terms, gradient).MulVec(r.terms, mat.NewVecDense(examples, scratch))
			floats.Add(gradient[1:], x[1:])
			floats.Scale(1/total, gradient)
		},
		Hess: func(hessian *mat.SymDense, x []float64) {
			for i, z := range logOdds(x) {
				p := logistic(z)
				scratch[i] = math.Sqrt(r.weights[i] * p * (1 - p))
			}
			for term := range terms {
				floats.MulTo(scaled.RawRowView(term), scratch, r.terms.RawRowView(term))
			}
			hessian.SymOuterK(1/total, scaled)
			for i := 1; i < terms; i++ {
				hessian.SetSym(i, i, hessian.At(i, i)+1/total)
			}
		},
	}
	start, trusts := make([]float64, terms), floats.Dot(r.weights, r.outcomes)
	start[0] = math.Log(trusts / (total - trusts))
	ignorant := problem.Func(start)
	const precision = 1e-6
	result, err := optimize.Minimize(problem, start, &optimize.Settings{GradientThreshold: precision * ignorant}, &optimize.Newton{})
	if err != nil {
		return nil, 0, fmt.Errorf("fitting the model: %w", err)
	}
	return result.X, 1 - result.F/ignorant, nil
}
