package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
)

// A LeftOut watches the values of a column or an attribute that is not read, for signs
// that not every row means trust. Whether they leave a doubt is known only at the end of the file.
type LeftOut struct {
	// Label describes it in a message, and Name selects it as the weight.
	Label, Name string
	// OfPairs says that the rows are members of events, and not statements.
	OfPairs bool

	// signed and against say that its name has a word of the class [heading.Sign] or [heading.Against].
	signed, against bool
	// judges says that its name is a [heading.Judgement], or that it has a value such as "trust".
	// Any word not known for trust then raises a doubt.
	judges bool
	// Flags says whether a no or a 0 raises a doubt, and Negatives whether a negative number does.
	Flags, Negatives bool

	// words are the first few distinct values that are no numbers, for the advice in an error.
	words []string
	// The first of each kind of value on a row that would be trust.
	denial, negative, minus, flag, unknown example
	// hasPlus and hasMinus say that some value is a bare sign. Without a plus, a minus is taken for a missing value.
	hasPlus, hasMinus bool
	// hasUnknown says that some value is a word of unknown meaning.
	hasUnknown bool
}

// An example is a value, and the line that it is on.
type example struct {
	value string
	line  int
}

func (s *example) record(value string, line int) {
	if s.value == "" {
		*s = example{strings.Clone(value), line}
	}
}

// NewLeftOut watches a column of a table, or else an attribute. Tools add many attributes of
// their own that are true or false, so those raise a doubt only by their names.
func NewLeftOut(label, name string, h heading.Heading, isColumn bool) *LeftOut {
	l := &LeftOut{Label: label, Name: name, signed: h.Has(heading.Sign), against: h.Has(heading.Against)}
	l.judges = h.Is(heading.Judgement, heading.Edge)
	describesOther := h.Has(heading.Count|heading.Drawing|heading.Time) || h.Is(heading.Identifier, heading.Edge) ||
		h.HasWord("source", "target", "mutual", "reciprocal", "reciprocated", "layer", "wave", "round", "n")
	l.Flags = l.against || !describesOther && (isColumn || l.signed)
	isCoordinate := h.HasWord("x", "y", "z") && h.Only(heading.From|heading.To) || h.Has(heading.Drawing) && !slices.Equal(h, heading.Heading{"position"})
	l.Negatives = l.signed || !isCoordinate && !h.Is(heading.Identifier, heading.Edge)
	return l
}

// Preview takes a value ahead of its turn, so that more rows are [LeftOut.Quiet].
func (l *LeftOut) Preview(cell string) {
	if l.hasPlus, l.hasMinus = l.hasPlus || IsPlus(cell), l.hasMinus || IsMinus(cell); cell == "" || IsMissing(cell) {
		return
	}
	if _, isFlag := Flag(cell); !isFlag {
		l.Flags = false
	}
	l.judges, l.hasUnknown = l.judges || isApproval(cell), l.hasUnknown || isUnknownWord(cell)
	if len(l.words) < MaxListed && !slices.Contains(l.words, cell) && !IsNumber(cell) {
		l.words = append(l.words, strings.Clone(cell))
	}
}

// See takes the trimmed value of a row that has this weight.
func (l *LeftOut) See(cell string, weight model.Weight, line int) {
	if l.Preview(cell); weight <= 0 || cell == "" {
		return
	}
	switch yes, isFlag := Flag(cell); {
	case isFlag && yes == l.against:
		l.flag.record(cell, line)
	case l.Negatives && isNegative(cell):
		l.negative.record(cell, line)
	case IsMinus(cell):
		l.minus.record(cell, line)
	case deniesTrust(cell):
		l.denial.record(cell, line)
	case l.unknown.value == "" && isUnknownWord(cell):
		l.unknown.record(cell, line)
	}
}

// Quiet reports whether [LeftOut.See] would learn nothing that matters from a value. It changes nothing.
func (l *LeftOut) Quiet(cell string) bool {
	if l.Flags && cell != "" {
		yes, isFlag := Flag(cell)
		return isFlag && yes != l.against
	}
	switch {
	case cell == "":
		return true
	case IsMinus(cell):
		return l.hasMinus && !l.hasPlus && !l.signed
	case l.Negatives && isNegative(cell), !l.judges && isApproval(cell), (l.judges || !l.hasUnknown) && isUnknownWord(cell):
		return false
	}
	return !deniesTrust(cell) && (l.hasPlus || !IsPlus(cell))
}

func isNegative(cell string) bool {
	if cell[0] != '-' && cell[0] != "−"[0] && cell[0] != '(' && cell[len(cell)-1] != '-' {
		return false
	}
	number, ok := dressedNumber(cell)
	return ok && number < 0
}

func isUnknownWord(cell string) bool {
	return strings.ContainsFunc(cell, isLetterOrSymbol) && !IsLevel(cell) && !IsMissing(cell) && !IsNumber(cell)
}

func isLetterOrSymbol(r rune) bool { return r > '9' }

// Weighting says what the weights of a file are like.
type Weighting struct {
	// Source names their column or attribute, if there is one.
	Source string
	// Varied says that not all are 1, which many tools write where there is none.
	Varied bool
}

// Err returns the doubt, if there is one.
func (l *LeftOut) Err(weights Weighting) error {
	var seen example
	doubt, shown := "may mean distrust", ""
	hasUnknownJudgement := l.judges && l.unknown.value != ""
	switch {
	case l.denial.value != "":
		seen = l.denial
		if weight, _ := meaningOf(seen.value); weight == 0 {
			doubt = "may mean that there is no trust"
		}
	case l.negative.value != "" && (l.signed || !weights.Varied):
		seen = l.negative
	case l.minus.value != "" && (l.signed || l.hasPlus):
		seen = l.minus
	case hasUnknownJudgement && len(l.words) > 1 && !weights.Varied && !l.OfPairs:
		seen, shown, doubt = l.unknown, Quote(l.words...), "may not all mean trust"
	case l.Flags && l.flag.value != "" && (weights.Source == "" || l.against):
		if seen = l.flag; !l.against {
			doubt = "may mean that there is no trust"
		}
	default:
		return nil
	}
	read := []model.Setting{model.OptionWeight.Set(l.Name)}
	if levels := l.levels(seen.value); hasUnknownJudgement {
		read = append(read, model.OptionLevels.Ask(levels))
	} else if levels != "" {
		read = append(read, model.OptionLevels.Set(levels))
	}
	ignore := model.OptionWeight.Set(None)
	if weights.Source != "" {
		ignore = model.OptionWeight.Set(weights.Source)
	}
	ifItMatters, ifNot := "read it as the weight", "if it says nothing about trust, ignore it"
	if l.OfPairs {
		doubt, ifItMatters, ifNot = "may mean that the member did not take part", "leave such rows out", "keep every row"
	}
	return model.AtLine(seen.line, model.ChoiceErrorf("%s has %s, which %s", l.Label, cmp.Or(shown, Quote(seen.value)), doubt).Offer(ifItMatters, read...).Offer(ifNot, ignore))
}

// levels gives weights to the words seen, if there are any.
func (l *LeftOut) levels(seen string) string {
	switch {
	case IsMinus(seen):
		list, _ := levelsFor(slices.Concat([]string{"+", seen}, l.words))
		return list
	case l.Flags && l.against:
		var levels []string
		for _, word := range append(slices.Clone(l.words), "1", "0") {
			level := strings.ToLower(word) + "=1"
			if yes, _ := Flag(word); yes {
				level = strings.ToLower(word) + "=-1"
			}
			if !slices.Contains(levels, level) && (len(l.words) == 0 || !IsNumber(word)) {
				levels = append(levels, level)
			}
		}
		return strings.Join(levels, ",")
	case IsNumber(seen):
		return ""
	}
	list, _ := levelsFor(append(slices.Clone(l.words), seen))
	return list
}
