package lesson

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
)

// A Guess is the learner's answer to a question or a puzzle.
type Guess struct {
	// Answer is the position of the step's answer that it is or matches, or else [NoAnswer].
	Answer int
	// Typed is the number as it was typed, if one was asked for.
	Typed string
}

// NoAnswer is the position of a guess that is none of the step's answers.
const NoAnswer = -1

// NoGuess stands for the guess of a learner who has made none.
var NoGuess = Guess{Answer: NoAnswer}

// A target is a number that a step expects, and how far off a typed one may be.
type target struct {
	Value
	margin float64
}

// computeTargets computes the numbers of a step's answers.
func (e *evaluator) computeTargets(step *Step) (targets []target, err error) {
	for _, a := range step.answers {
		var t target
		if t.Value, err = e.number(*a.number); err != nil {
			return nil, err
		}
		if t.margin, err = e.margin(step, t.Value); err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	return targets, nil
}

// margin returns how far off a typed number may be. Unless the step says, a whole count must be exact, and any other number right to two digits.
func (e *evaluator) margin(step *Step, wanted Value) (float64, error) {
	size := math.Abs(wanted.Number)
	switch {
	case step.within != nil:
		within, err := e.number(*step.within)
		if within.Unit.isShare() && !wanted.Unit.isShare() {
			within.Number *= size
		}
		return within.Number, err
	case size == 0, wanted.Unit == Number && size == math.Trunc(size):
		return 0, nil
	}
	return math.Pow(10, math.Floor(math.Log10(size))-1) / 2, nil
}

func (t target) takes(x float64) bool {
	const rounding = 1e-9
	return math.Abs(x-t.Number) <= t.margin+rounding*math.Abs(t.Number)
}

// Judge matches a typed number with the answers of the snapshot's step. It does no I/O.
func (snap Snapshot) Judge(typed string) (Guess, error) {
	guess := Guess{Answer: NoAnswer, Typed: strings.TrimSpace(typed)}
	readings := readNumber(guess.Typed, snap.targets[0].Unit)
	if len(readings) == 0 {
		return guess, errors.New("type a number, such as 12, 0.25, 1/4 or 25%")
	}
	for i, t := range snap.targets {
		if slices.ContainsFunc(readings, t.takes) {
			guess.Answer = i
			break
		}
	}
	return guess, nil
}

// readNumber returns all that typed text could mean: "1,250" is 1250 or 1.25, and "5" for a share is 5 or 5%.
func readNumber(text string, unit Unit) (readings []float64) {
	if above, below, fraction := strings.Cut(text, "/"); fraction {
		a, aErr := strconv.ParseFloat(strings.TrimSpace(above), 64)
		b, bErr := strconv.ParseFloat(strings.TrimSpace(below), 64)
		if x := a / b; aErr == nil && bErr == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			return []float64{x}
		}
		return nil
	}
	digits, percent := strings.CutSuffix(text, "%")
	digits = strings.TrimSpace(digits)
	if x, err := format.ParseNumber(digits, true); err == nil {
		readings = append(readings, x)
	}
	if n, err := format.ParseCount(digits); err == nil {
		readings = append(readings, float64(n))
	} else if bits, err := format.ParseBits(digits); err == nil && unit == Bytes {
		readings = append(readings, float64(bits)/8)
	}
	for i, x := range readings {
		if percent {
			readings[i] = x / 100
		} else if unit.isShare() {
			readings = append(readings, x/100)
		}
	}
	return readings
}
