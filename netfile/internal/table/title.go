package table

import (
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 20

// isTitle reports whether a row at the top cannot belong with the rows that follow.
func (s sample) isTitle(at int) bool {
	cells, below := filled(s[at].cells), s[at+1:]
	// The later rows are surely data, however many titles there are.
	data := below.longestParagraph()
	data = data[len(data)/2:]
	switch {
	case isNote(cells):
		return data.isMostlySplit()
	case value.IsNumber(cells[0]) || below.repeatsNamesOf(cells):
		return false
	case len(cells) == 1, isNote(below[0].cells) && len(below) > 1, below[0].gap && s[at:].startsWithProse():
		return data.isMostlySplit()
	case data.hasNumericNames():
		// Words above numbers are a title, unless they stand where a header would. R's header is one cell short.
		missing := len(data[0].cells) - len(s[at].cells)
		mayBeHeader := (missing == 0 || missing == 1) && !below[0].gap && slices.ContainsFunc(below[0].cells, value.IsNumber)
		return !mayBeHeader
	}
	return below[0].gap && data.isNarrowerThan(len(cells)) && !slices.ContainsFunc(cells[2:], value.IsNumber)
}

// repeatsNamesOf reports whether a name at the start of another row comes up again in s.
// A row of one short cell may be data with the wrong separator, so its words count as names.
func (s sample) repeatsNamesOf(cells []string) bool {
	if len(cells) > 1 {
		return s.repeats(cells[:2]) > 0
	}
	words := strings.Fields(cells[0])
	return len(words) <= 3 && s.repeats(words) > 0
}

func (s sample) isNarrowerThan(width int) bool {
	return s.count(func(cells []string) bool { return len(cells) >= width }) == 0
}

// startsWithProse reports whether the first row is a sentence that the separator has cut up.
func (s sample) startsWithProse() bool {
	cells := s[0].cells
	hasSpaceAfterComma := func(r sampleRow) bool { return strings.HasPrefix(r.start.text, r.cells[0]+", ") }
	cutAtSpaces := len(cells) > 2 && s.startsWithSentence() && !slices.ContainsFunc(cells[:3], value.IsNumber)
	cutAtComma := strings.Contains(cells[0], " ") && hasSpaceAfterComma(s[0]) && !hasSpaceAfterComma(s[1])
	return cutAtSpaces || cutAtComma
}

// startsWithSentence reports whether the first row is a title that was split at its spaces, as "Who trusts whom in 2020" may be.
func (s sample) startsWithSentence() bool {
	first := s[0]
	if len(s) < 2 || !strings.HasPrefix(skipBlanks(first.start.text), strings.Join(first.cells, " ")) {
		return false
	}
	isWidest, hasGapBelow := s[1:].isNarrowerThan(len(first.cells)), s[1].gap
	hasOtherWords := !all(headings(first.cells), heading.Heading.IsForColumns)
	return countTrue(isWidest, hasGapBelow, hasOtherWords) >= 2
}
