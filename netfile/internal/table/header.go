package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

const (
	maxTitleRows = 20
	// enoughRows of one kind show that a row of another kind above them is no data.
	enoughRows = 5
)

// A verdict is what the evidence says about a yes-or-no question.
type verdict int

const (
	no verdict = iota
	maybe
	yes
)

// splitAtHeader divides a sample into titles, a header if there is one, and the body.
func (t *table) splitAtHeader(rows sample) error {
	at, isHeader := t.findHeader(rows), yes
	if at < 0 || t.options.NoHeader {
		at, isHeader = t.judgeFirstRow(rows)
	}
	if t.titles, t.body = at, rows[at:]; isHeader == yes {
		t.header, t.body = rows[at].cells, rows[at+1:]
		if t.lacksRowNamesHeading(rows[at]) {
			t.header = append([]string{""}, t.header...)
		}
	}
	if isHeader == maybe {
		return errMayBeHeader(rows[at].row, "are unlike the names below them")
	}
	return nil
}

func errMayBeHeader(first row, why string) error {
	cells := filled(first.cells)
	return model.AtLine(first.line(), model.ChoiceErrorf("%.40q and %.40q %s, so this row may be a header", cellAt(cells, 0), cellAt(cells, 1), why).
		Offer("read it as a header", model.OptionHeader.Set("")).Offer("read it as data", model.OptionNoHeader.Set("")))
}

// findHeader returns the position of a row that is a header by its words alone, or -1.
func (t *table) findHeader(rows sample) int {
	top := rows[:min(len(rows), maxTitleRows)]
	for at, r := range top {
		// Users may be called "source" and "target", too.
		isData := func(above sampleRow) bool {
			return len(above.cells) == len(r.cells) && rows[at+1:].repeats(above.cells) > 0
		}
		if at == 0 && t.isExportHeader(r.cells) || t.hasListedColumns(r.cells) ||
			t.namesFields(headings(r.cells)) && rows[at+1:].repeats(r.cells) < 2 && !slices.ContainsFunc(rows[:at], isData) && !rows[at:].startsWithSentence() {
			return at
		}
	}
	found := -1
	for at, r := range top {
		isTitle := func(above sampleRow) bool {
			return isNote(above.cells) || rows[at+1:].repeats(above.cells) == 0 && (len(filled(above.cells)) != len(filled(r.cells)) || r.gap)
		}
		if rows[at:].startsWithColumnWords() && (at == 0 || all(rows[:at], isTitle)) {
			found = at
		}
	}
	return found
}

func (t *table) isExportHeader(cells []string) bool {
	return strings.EqualFold(strings.Join(cells, ","), t.usualOrder)
}

// startsWithSentence reports whether the first row is a title that was split at its spaces, as "Who trusts whom in 2020" may be.
func (s sample) startsWithSentence() bool {
	first := s[0]
	if len(s) < 2 || !strings.HasPrefix(skipBlanks(first.start.text), strings.Join(first.cells, " ")) {
		return false
	}
	// It takes two of three signs.
	isWidest := s[1:].count(func(cells []string) bool { return len(cells) >= len(first.cells) }) == 0
	return costOf(isWidest)+costOf(s[1].gap)+costOf(!all(headings(first.cells), heading.Heading.IsForColumns)) >= 2
}

// hasListedColumns reports whether a row has the headings that [Options.Columns] picks.
func (t *table) hasListedColumns(cells []string) bool {
	return t.picksColumns() && all(t.options.Columns, func(entry string) bool {
		return isSkip(entry) || !value.IsNumber(entry) && slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, entry) })
	})
}

func headings(cells []string) []heading.Heading {
	parsed := make([]heading.Heading, len(cells))
	for i, cell := range cells {
		parsed[i] = heading.Parse(cell)
	}
	return parsed
}

// startsWithColumnWords reports whether most of the first row is made of words for columns, and the rows below are not.
func (s sample) startsWithColumnWords() bool {
	cells, body := filled(s[0].cells), s[1:]
	isOther := func(r sampleRow) bool { return !slices.Equal(r.cells, s[0].cells) }
	if len(cells) < 2 || !slices.ContainsFunc(body, isOther) || slices.ContainsFunc(cells, isNumberOrDate) || s.startsWithSentence() {
		return false
	}
	words := headings(cells)
	var stems []string
	for i, h := range words {
		counted := i > 0 && words[i-1].Precedes(h) || i+1 < len(words) && h.Precedes(words[i+1])
		if counted && (i < 3 || h.IsLetter()) || h.IsForColumns() || h.IsPlaceholder() || h.IsLetter() || len(h) > 1 && h[len(h)-1:].Has(heading.Identifier|heading.Time|heading.Count) {
			stems = append(stems, h.Stem())
		}
	}
	if len(stems) < 2 || 2*len(stems) < len(cells) || body.repeats(cells) > 0 {
		return false
	}
	// Below user1 and user2, user3 shows that they are names.
	return !slices.ContainsFunc(body[:min(len(body), maxTitleRows)], func(r sampleRow) bool {
		return isOther(r) && slices.ContainsFunc(r.cells[:min(len(r.cells), 3)], func(cell string) bool {
			_, isFlag := value.Flag(cell)
			return !isFlag && slices.Contains(stems, heading.Parse(cell).Stem())
		})
	})
}

// judgeFirstRow finds the first row below the titles, and weighs whether it differs in kind from the rest.
func (t *table) judgeFirstRow(rows sample) (at int, isHeader verdict) {
	for at < min(len(rows)-1, maxTitleRows) && rows.isTitle(at) {
		at++
	}
	if t.options.Header && at > 0 && len(rows[at-1].cells) > 1 && slices.ContainsFunc(rows[at].cells, isNumberOrDate) && !rows[at:].startsWithLabels() {
		at-- // what looked like the last title
	}
	switch {
	case t.options.Header:
		return at, yes
	case t.options.NoHeader || len(rows) == at+1:
		return at, no
	}
	return at, t.withoutFooter(rows[at:]).judgeHeader()
}

// isTitle reports whether a row at the top cannot belong with the rows that follow.
func (s sample) isTitle(at int) bool {
	cells, below := filled(s[at].cells), s[at+1:]
	body := below.longestParagraph()
	body = body[len(body)/2:]
	words := strings.Fields(strings.Join(cells, " "))
	switch {
	case isNote(cells):
		return body.isMostlySplit()
	case len(cells) == 1 && len(words) <= 3 && below.repeats(words) > 0, len(cells) > 1 && below.repeats(cells[:2]) > 0, value.IsNumber(cells[0]):
		return false
	case len(cells) == 1, isNote(below[0].cells) && len(below) > 1, below[0].gap && s[at:].startsWithProse():
		return body.isMostlySplit()
	case body.hasNumericNames():
		unlike := len(s[at].cells) != len(body[0].cells) && len(s[at].cells) != len(body[0].cells)-1
		return unlike || below[0].gap || !slices.ContainsFunc(below[0].cells, value.IsNumber)
	}
	wider := body.count(func(other []string) bool { return len(other) >= len(cells) }) == 0
	return below[0].gap && wider && !slices.ContainsFunc(cells[2:], value.IsNumber)
}

// startsWithProse reports whether the first row is some words that were split at their spaces, or at a comma that the next row does not follow with a space.
func (s sample) startsWithProse() bool {
	cells := s[0].cells
	hasProseComma := func(r sampleRow) bool {
		line, _, _ := strings.Cut(r.start.text, "\n")
		return strings.HasPrefix(line, r.cells[0]+", ")
	}
	return len(cells) > 2 && s.startsWithSentence() && !slices.ContainsFunc(cells[:3], value.IsNumber) ||
		strings.Contains(cells[0], " ") && hasProseComma(s[0]) && !hasProseComma(s[1])
}

func (s sample) judgeHeader() verdict {
	first, body := s[0].cells, s[1:]
	switch {
	case len(body) == 0:
		return no
	case s.startsWithLabels():
		return yes
	case isCounter(first) && first[0] == "0": // pandas numbers the columns that have no name
		if len(body.column(0)) > 0 && !slices.ContainsFunc(append(body.column(0), body.column(1)...), value.IsNumber) {
			return yes
		}
		return no
	case slices.ContainsFunc(first, isNumberOrDate) || body.repeats(first[:min(len(first), 2)]) > 0:
		return no
	}
	found, unlike := no, 0
	for column, cell := range first {
		cells := slices.DeleteFunc(body.column(column), value.IsMissing)
		named := heading.Parse(cell).IsForColumns()
		aboveFlags := column >= 2 && !isFlag(cell) && all(cells, isFlag)
		switch {
		case cell == "" || len(cells) == 0 || value.IsMissing(cell):
		case all(cells, isNumberOrDate) && (named || len(cells) >= enoughRows || column < 2), named && all(cells, isFlag), aboveFlags && len(cells) >= enoughRows:
			return yes
		case all(cells, isNumberOrDate), aboveFlags, named && column < 2 && !slices.ContainsFunc(cells, func(c string) bool { return heading.Parse(c).IsForColumns() }):
			found = maybe
		case column < 2 && isUnlike(cell, cells):
			unlike++
		}
	}
	switch {
	case unlike == 2 && len(body) >= enoughRows && !strings.ContainsAny(first[0]+first[1], "0123456789@") && strings.ContainsAny(body.column(0)[0], "0123456789@"):
		return yes
	case unlike == 2 && len(body) >= 2:
		return maybe
	}
	return found
}

// startsWithLabels reports whether the first row could head a matrix, or a table whose first column is the names of its rows.
func (s sample) startsWithLabels() bool {
	first, body := s[0].cells, s[1:]
	if len(first) < 3 || len(body) == 0 {
		return false
	}
	if first[0] == "" && len(body.column(0)) == len(body) && !slices.Contains(first[1:], "") {
		return true
	}
	// The labels along the top are those down the side, above nothing but numbers and marks.
	labels := first[max(len(first)-max(body[0].width-1, 2), 0):]
	marks := all(body, func(r sampleRow) bool { return len(r.cells) == 1 || all(r.cells[1:], isMark) })
	if !marks || isCounter(labels) && len(labels) == len(first)-1 && value.IsNumber(first[0]) {
		return false
	}
	return !slices.ContainsFunc(labels, isMark) || len(body) > 2 && slices.Equal(labels[:min(len(labels), len(body))], body.column(0)) && !value.IsNumber(first[0])
}

func isFlag(cell string) bool { _, ok := value.Flag(cell); return ok }

// isUnlike reports whether the cells all have one shape, and another cell does not.
func isUnlike(other string, cells []string) bool {
	return shapeOf(other) != shapeOf(cells[0]) && all(cells, func(cell string) bool { return shapeOf(cell) == shapeOf(cells[0]) })
}

type shape struct{ capital, digit, space, address bool }

func shapeOf(cell string) shape {
	if strings.Contains(cell, "@") {
		return shape{address: true}
	} else if strings.ContainsFunc(cell, unicode.IsDigit) {
		return shape{digit: true}
	}
	return shape{capital: strings.ContainsFunc(cell, unicode.IsUpper), space: strings.Contains(cell, " ")}
}

// lacksRowNamesHeading recognises R's write.table, which starts each row with its name, and has no heading for that.
func (t *table) lacksRowNamesHeading(header sampleRow) bool {
	body := t.withoutFooter(t.body)
	names := body.column(0)
	if !all(body, func(r sampleRow) bool { return r.width == header.width+1 }) || len(distinct(names)) < len(body) || len(body.column(header.width)) == 0 {
		return false
	}
	quoted := header.start.text[0] == '"' && body[0].start.text[0] == '"'
	return quoted || header.cells[0] == names[0] || isCounter(names) && names[0] == "1" && (t.separator != Commas || !body.hasNumericNames())
}

// isCounter reports whether there are at least two cells, which count up by one.
func isCounter(cells []string) bool {
	first, ok := format.ParseDigits(cellAt(cells, 0))
	for i, cell := range cells {
		ok = ok && cell == strconv.FormatUint(first+uint64(i), 10)
	}
	return ok && len(cells) >= 2
}

// headerInComment returns the headings in a comment such as "# FromNodeId ToNodeId Sign".
func (t *table) headerInComment(comment string) []string {
	width := len(t.body[0].cells)
	for _, by := range []Separator{t.separator, Spaces, Commas} {
		rows, _ := takeSample(position{text: comment + "\n"}, dialect{separator: by}, 1)
		if len(rows) == 0 || slices.ContainsFunc(rows[0].cells, isNumberOrDate) {
			continue
		}
		// The mark may itself be the heading of the rows' numbers.
		cells, words := rows[0].cells, headings(rows[0].cells)
		areWords := append(rows, t.body...).startsWithColumnWords()
		numbered := isCounter(t.withoutFooter(t.body).column(0))
		switch {
		case len(cells) == width && (t.namesFields(words) || cells[0] == "" && (numbered || by != Tabs)):
			return cells
		case len(cells) == width && areWords && slices.ContainsFunc(words, func(h heading.Heading) bool { return h.End().NamesUser() }):
			return cells
		case len(cells) == width-1 && by == Spaces && numbered && t.countsRows(t.namesFields(words) || areWords):
			return append([]string{""}, cells...)
		}
	}
	return nil
}

// countsRows reports whether a first column that counts up is not users. Among numbers, that takes headings for the others.
func (t *table) countsRows(headed bool) bool {
	body := t.withoutFooter(t.body)
	return !body.hasNumericNames() || headed && len(body) >= enoughRows && !isCounter(body[:len(body)-1].column(1))
}

func isNumberOrDate(cell string) bool { return value.IsNumber(cell) || format.IsDate(cell) }

// findHeaderInComments looks at the last comment above a table that has no header of its own.
func (t *table) findHeaderInComments() {
	if t.header != nil || len(t.body) == 0 {
		return
	}
	comment := t.body[0].comment
	if t.titles == 0 && len(t.comments) > 0 {
		comment = t.comments[len(t.comments)-1]
	}
	if names := t.headerInComment(comment); names != nil && !t.options.NoHeader {
		t.header, t.headerIsComment = names, true
	} else if names == nil && t.titles == 0 {
		t.rows.countIfLikeRow(comment, t.lastComment)
	}
}
