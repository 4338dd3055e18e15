package value

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// LevelName is where weights are looked for when there are levels, and nothing better.
const LevelName = "level"

// emptyLevel is the word by which the levels give a weight to an empty cell.
const emptyLevel = "empty"

// A WeightReader reads the weights of one file. It does not stop at a word, so that its error can list them all.
type WeightReader struct {
	// Levels give weights to words in lower case.
	Levels       map[string]model.Weight
	DecimalComma bool
	// MayBeNames says that a word may be the end of a name that was split at its space.
	MayBeNames bool
	// Given and Missing count the edges with a weight, and without.
	Given, Missing int

	words                         []string
	firstWordLine, firstEmptyLine int
	// someTrust says that some weight is above 0, and notAllTrust that some is not.
	someTrust, notAllTrust bool
	commas, points         markExamples
}

// markExamples show how the weights of a file use a comma, or a point.
type markExamples struct {
	// decimal is a weight in which it can only be the decimal mark, and ambiguous one such as 1.200.
	decimal, ambiguous string
	ambiguousLine      int
}

// SetLevels copies levels, with the words in lower case.
func (r *WeightReader) SetLevels(levels map[string]model.Weight) {
	if levels != nil {
		r.Levels = map[string]model.Weight{}
	}
	for word, weight := range levels {
		r.Levels[strings.ToLower(word)] = weight
	}
}

// Read returns the weight that a trimmed text stands for. After the last one, call [WeightReader.Err].
func (r *WeightReader) Read(text string, line int) (model.Weight, error) {
	if text == "" {
		r.Missing++
		return model.DefaultWeight, nil
	}
	r.Given++
	if weight, ok := r.Level(text); ok {
		r.noteSign(weight)
		return weight, nil
	}
	number, err := format.ParseNumber(text, r.DecimalComma)
	if err == nil && r.DecimalComma {
		err = r.checkMark(text, line)
	}
	if err == nil || !errors.Is(err, format.ErrNotNumber) {
		r.noteSign(model.Weight(number))
		return model.Weight(number), err
	}
	if r.words == nil {
		r.firstWordLine = line
	}
	if !slices.Contains(r.words, text) {
		r.words = append(r.words, text)
	}
	if len(r.words) > MaxListed {
		return 0, r.Err()
	}
	return 0, nil
}

// Level returns the weight that the levels give to a word, if they give it one.
func (r *WeightReader) Level(word string) (weight model.Weight, ok bool) {
	if r.Levels != nil {
		weight, ok = r.Levels[strings.ToLower(word)]
	}
	return weight, ok
}

func (r *WeightReader) noteSign(weight model.Weight) {
	r.someTrust, r.notAllTrust = r.someTrust || weight > 0, r.notAllTrust || weight <= 0
}

// ReadCell is [WeightReader.Read] for a cell or attribute that the edge does have, where an empty one
// may be a question that was not answered. After the last one, also call [WeightReader.CheckEmptyCells].
func (r *WeightReader) ReadCell(cell string, line int) (model.Weight, error) {
	if cell != "" {
		return r.Read(cell, line)
	} else if _, ok := r.Level(emptyLevel); ok {
		return r.Read(emptyLevel, line)
	}
	r.firstEmptyLine = cmp.Or(r.firstEmptyLine, line)
	return r.Read("", line)
}

// CheckEmptyCells refuses an empty cell where it is the weight that tells trust from its absence or from distrust.
func (r *WeightReader) CheckEmptyCells() error {
	if r.firstEmptyLine == 0 || !r.someTrust || !r.notAllTrust {
		return nil
	}
	return model.AtLine(r.firstEmptyLine, model.ChoiceErrorf("the weight is empty, and the other weights show that not every row is trust").
		Offer("read empty weights as no statement", model.OptionLevels.Set(r.withLevels(emptyLevel+"=0"))).
		Offer("read them as trust", model.OptionLevels.Set(r.withLevels(emptyLevel+"=1"))))
}

// withLevels adds the levels that were given to a list of others.
func (r *WeightReader) withLevels(list string) string {
	for _, word := range slices.Sorted(maps.Keys(r.Levels)) {
		list += "," + word + "=" + r.Levels[word].String()
	}
	return list
}

// checkMark refuses 1.200 in a file that also has 0,5, and 1,200 in one that has 0.5.
func (r *WeightReader) checkMark(text string, line int) error {
	at := strings.IndexAny(text, ",.")
	if at < 0 {
		return nil
	}
	mark, other := &r.commas, &r.points
	if text[at] == '.' {
		mark, other = other, mark
	}
	if !format.MayGroupThousands(text, text[at:at+1]) {
		mark.decimal = text
	} else if mark.ambiguous == "" {
		mark.ambiguous, mark.ambiguousLine = text, line
	}
	if mark.ambiguous == "" || other.decimal == "" {
		mark, other = other, mark
	}
	if mark.ambiguous == "" || other.decimal == "" {
		return nil
	}
	return model.AtLine(mark.ambiguousLine, fmt.Errorf("the weight %q may have a thousands mark, since another is written %.40q; write them all without one", mark.ambiguous, other.decimal))
}

// ReadPlain is [WeightReader.Read] for a weight that needs no second look. It changes nothing.
func (r *WeightReader) ReadPlain(text string) (weight model.Weight, ok bool) {
	if weight, ok = r.Level(text); ok {
		return weight, true
	}
	number, err := format.ParseNumber(text, false)
	return model.Weight(number), err == nil && (len(text) < len(",5") || !strings.Contains(text, ",") && (!r.DecimalComma || !strings.Contains(text, ".")))
}

// CountPlain takes in the rows whose weights [WeightReader.ReadPlain] has read.
func (r *WeightReader) CountPlain(rows model.RowBlock) {
	r.Given += len(rows.From)
	if rows.Weights == nil {
		r.noteSign(model.DefaultWeight)
	} else if !r.someTrust || !r.notAllTrust {
		r.noteSign(slices.Min(rows.Weights))
		r.noteSign(slices.Max(rows.Weights))
	}
}

// Err lists the words found so far, if any.
func (r *WeightReader) Err() error {
	if r.words == nil {
		return nil
	}
	problem := model.ChoiceErrorf("a weight must be a number such as -1234.5, and the file has %s", Quote(r.words...))
	levels, allKnown := levelsFor(r.words)
	if levels = r.withLevels(levels); allKnown {
		problem = problem.Offer("give the words their usual weights", model.OptionLevels.Set(levels))
	} else {
		problem = problem.Offer("give the words their weights", model.OptionLevels.Ask(levels))
	}
	denies := func(word string) bool {
		weight, known := meaningAmong(word, r.words)
		return weight < 0 || known && weight == 0
	}
	if r.MayBeNames {
		problem = problem.Offer("if they are parts of names, put those in quotes")
	} else if !r.notAllTrust && !slices.ContainsFunc(r.words, denies) {
		problem = problem.Offer("if every row is trust, ignore the weights", model.OptionWeight.Set(None))
	}
	return model.AtLine(r.firstWordLine, problem)
}

// TwoWeights returns the error for two columns or attributes that are both named like the weight.
func TwoWeights(one, other string) error {
	return model.ChoiceErrorf("both %.40q and %.40q could be the weight", one, other).
		Offer("use "+Quote(one), model.OptionWeight.Set(one)).Offer("use "+Quote(other), model.OptionWeight.Set(other))
}
