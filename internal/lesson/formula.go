package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/shellwords"
)

const maxWords = 40

// A formula is a figure with its arguments, or else an operator between two formulas.
type formula struct {
	line        int
	words       []string
	operator    string
	left, right *formula
}

var (
	comparisons = []string{"=", "!=", "<", "<=", ">", ">="}
	// operators has the loosest first.
	operators = [][]string{comparisons, {"as"}, {"+", "-"}, {"*", "/"}}
	units     = map[string]Unit{"number": Number, "percent": Share, "bytes": Bytes, "score": Score, "tenths": Tenths}
)

func (f formula) String() string { return strings.Join(f.words, " ") }

func parseFigure(line int, source string) (formula, error) {
	return parseFormula(line, source, 0, "a comparison belongs after \"until:\" or \"check:\"")
}

func parseCondition(line int, source string) (formula, error) {
	return parseFormula(line, source, 1, `write one comparison, with a space on each side of its sign, as in "rate < 1%"`)
}

// parseFormula complains unless the source has so many comparisons.
func parseFormula(line int, source string, compares int, complaint string) (formula, error) {
	words, err := shellwords.Split(source)
	if err != nil {
		return formula{}, err
	}
	if len(words) > maxWords {
		return formula{}, fmt.Errorf("a formula has at most %d words; keep a part of it in a note", maxWords)
	}
	for _, w := range words {
		if slices.Contains(comparisons, w) {
			compares--
		}
	}
	if compares != 0 {
		return formula{}, errors.New(complaint)
	}
	return split(line, words)
}

func split(line int, words []string) (formula, error) {
	f := formula{line: line, words: words}
	if len(words) == 0 {
		return f, errors.New("a figure or a number is missing")
	}
	for _, level := range operators {
		for i, w := range slices.Backward(words) {
			if slices.Contains(level, w) {
				left, leftErr := split(line, words[:i])
				right, rightErr := split(line, words[i+1:])
				f.operator, f.left, f.right = w, &left, &right
				return f, cmp.Or(leftErr, rightErr)
			}
		}
	}
	return f, nil
}

// compute returns the value of a formula that is no comparison.
func (e *evaluator) compute(f formula) (Value, error) {
	if f.operator == "" {
		value, err := e.figure(f.words)
		return value, atLine(f.line, err)
	}
	left, err := e.number(*f.left)
	if err != nil {
		return left, err
	}
	if f.operator == "as" {
		unit, known := units[f.right.String()]
		if !known {
			return left, Mistake{f.line, `"as" takes number, percent, bytes, score or tenths`}
		}
		return Value{Unit: unit, Number: left.Number}, nil
	}
	right, err := e.number(*f.right)
	if err != nil {
		return right, err
	}
	result := calculate(left, f.operator, right)
	if math.IsNaN(result.Number) || math.Abs(result.Number) > 1e18 {
		return result, Mistake{f.line, fmt.Sprintf("%q divides by zero, or is too large", f)}
	}
	return result, nil
}

func (e *evaluator) number(f formula) (Value, error) {
	value, err := e.compute(f)
	if err == nil && value.Unit == Word {
		err = Mistake{f.line, fmt.Sprintf("%q is %v, which is no number", f, value)}
	}
	return value, err
}

func calculate(a Value, operator string, b Value) Value {
	unit := max(a.Unit, b.Unit)
	switch operator {
	case "+":
		return Value{Unit: unit, Number: a.Number + b.Number}
	case "-":
		return Value{Unit: unit, Number: a.Number - b.Number}
	case "*":
		if unit == Share && a.Unit != b.Unit { // a share of so many
			unit = Number
		}
		return Value{Unit: unit, Number: a.Number * b.Number}
	}
	if unit = a.Unit; unit == b.Unit {
		unit = Number
	}
	return Value{Unit: unit, Number: a.Number / b.Number}
}

// wordOf returns a formula as it is written, unless it is a figure whose value is a word.
func (e *evaluator) wordOf(f formula) Value {
	if value, err := e.compute(f); err == nil && value.Unit == Word {
		return value
	}
	return word(f.String())
}

// holds evaluates a condition, and returns the value of its left side too.
func (e *evaluator) holds(c formula) (bool, Value, error) {
	left, err := e.compute(*c.left)
	if err != nil {
		return false, left, err
	}
	var order int
	if left.Unit == Word {
		order = strings.Compare(left.Word, e.wordOf(*c.right).Word)
	} else {
		right, err := e.number(*c.right)
		if err != nil {
			return false, left, err
		}
		order = cmp.Compare(left.Number, right.Number)
	}
	if c.operator == "!=" {
		return order != 0, left, nil
	}
	return strings.Contains(c.operator, [...]string{"<", "=", ">"}[order+1]), left, nil
}
