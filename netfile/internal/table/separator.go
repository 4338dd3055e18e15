package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A Separator divides a row into cells.
type Separator byte

// The separators.
const (
	Tabs       Separator = '\t'
	Semicolons Separator = ';'
	Commas     Separator = ','
	Bars       Separator = '|'
	// Spaces stands for any run of spaces and tabs.
	Spaces Separator = ' '
)

// Separators lists them all, from the least likely to be part of a name to the most.
var Separators = []Separator{Tabs, Semicolons, Bars, Commas, Spaces}

// String returns the value of [model.OptionSeparator].
func (s Separator) String() string {
	return map[Separator]string{Tabs: "tab", Semicolons: "semicolon", Commas: "comma", Bars: "bar", Spaces: "space"}[s]
}

// chooseSeparator prefers one that reveals a header, and then one that splits most rows. Spaces come last, because names contain them.
func (t *table) chooseSeparator(head position) (Separator, error) {
	candidates := t.options.Separators
	if candidates == nil {
		candidates = Separators
	}
	// Excel takes a first line such as sep=; for an order.
	if stated, found := strings.CutPrefix(head.text, "sep="); found && slices.Contains(candidates, Separator(stated[0])) && stated[1] == '\n' {
		return Separator(stated[0]), nil
	}
	samples, breaksQuotes := map[Separator]sample{}, map[Separator]bool{}
	for _, by := range Separators {
		rows, after := takeSample(head, dialect{separator: by}, separatorRows)
		samples[by], breaksQuotes[by] = rows, errors.Is(after.err, errAfterQuote) && len(rows) <= maxTitleRows
	}
	spacesFollowQuotes := !breaksQuotes[Spaces] && strings.Contains(head.text, `" `)
	var fitting []Separator
	for _, by := range candidates {
		if by == Spaces || breaksQuotes[by] && spacesFollowQuotes {
			continue
		}
		s := samples[by]
		if at := t.findHeader(s); at >= 0 && !s[at:at+1].namesContain(Semicolons, Commas, Bars) {
			return by, nil
		}
		if s = s.longestParagraph(); s.isMostlySplit() && !t.splitsValues(by, s, samples[Spaces].longestParagraph()) {
			fitting = append(fitting, by)
		}
	}
	if len(fitting) == 0 {
		return candidates[len(candidates)-1], nil
	}
	return bestSeparator(fitting, samples)
}

// bestSeparator chooses among those that all split most rows. It prefers one that leaves
// none of the others in the names, and then one that gives every row as many cells.
func bestSeparator(fitting []Separator, samples map[Separator]sample) (Separator, error) {
	for _, by := range fitting {
		others := keep(fitting, func(other Separator) bool { return other != by })
		if !samples[by].longestParagraph().namesContain(others...) {
			return by, nil
		}
	}
	isEven := func(by Separator) bool { return samples[by].longestParagraph().isEven() }
	best, next := fitting[0], fitting[1]
	switch {
	case best == Tabs, next == Commas && samples[best].hasCommasOnlyInText(), !isEven(next):
		return best, nil
	case !isEven(best):
		return next, nil
	}
	return best, model.ChoiceErrorf("both %ss and %ss split every row", best, next).
		Offer("split at "+best.String()+"s", model.OptionSeparator.Set(best.String())).Offer("split at "+next.String()+"s", model.OptionSeparator.Set(next.String()))
}

// splitsValues reports whether a separator splits the rows of s only by cutting up values that spaces separate.
func (t *table) splitsValues(by Separator, s, spaced sample) bool {
	switch {
	case 2*s.count(cutsEnclosed) > s.count(isSplit):
		return true
	case by == Tabs: // 1 2<tab>5
		return spaced.hasNumericNames() && s.namesContain(Spaces)
	case by == Commas && t.weighted: // a b 0,8
		return spaced.all(2, value.IsNumber) && !spaced.namesContain(Commas)
	}
	return false
}

// cutsEnclosed reports whether the first cell ends within quotes, braces or a comment.
func cutsEnclosed(cells []string) bool {
	if !isSplit(cells) {
		return false
	}
	first, rest := cells[0], strings.Join(cells[1:], "")
	return strings.Contains(first, " {") && strings.Contains(rest, "}") || strings.Contains(first, " # ") ||
		strings.Contains(first, ` "`) && strings.Count(first, `"`)%2 == 1 && strings.Contains(rest, `"`)
}

func isSplit(cells []string) bool { return len(cells) >= 2 }

func (s sample) isMostlySplit() bool { return len(s) > 0 && 2*s.count(isSplit) >= len(s) }

func (s sample) isEven() bool {
	return !slices.ContainsFunc(s, func(r sampleRow) bool { return r.width != s[0].width })
}

// longestParagraph leaves out titles and footers that empty rows set apart.
func (s sample) longestParagraph() sample {
	var longest sample
	for start, end := 0, 1; end <= len(s); end++ {
		if end == len(s) || s[end].gap {
			if end-start > len(longest) {
				longest = s[start:end]
			}
			start = end
		}
	}
	if len(longest) < 2 {
		return s
	}
	return longest
}

// namesContain reports whether the first two columns have one of the separators in them.
func (s sample) namesContain(separators ...Separator) bool {
	return slices.ContainsFunc(s.names(), func(cell string) bool {
		return slices.ContainsFunc(separators, func(by Separator) bool { return strings.IndexByte(cell, byte(by)) >= 0 })
	})
}

// hasCommasOnlyInText reports whether each comma in the first two columns is decimal or has a space after it, as in "Lee, Ann".
func (s sample) hasCommasOnlyInText() bool {
	return !slices.ContainsFunc(s.names(), func(cell string) bool {
		return strings.Count(cell, ",") != strings.Count(cell, ", ") && !value.IsNumber(cell)
	})
}
