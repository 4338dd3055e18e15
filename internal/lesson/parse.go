package lesson

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/shellwords"
)

const (
	maxSteps   = 50
	maxAnswers = 4
)

var (
	headKeywords = []string{"format", "title", "about"}
	// stepKeywords has a row for each place in a step, in order. The [pictureKeywords] may stand anywhere.
	stepKeywords = [][]string{
		{"step"}, {"pick"}, {"set"}, {"note"}, {"say"}, {"ask", "puzzle"}, {"right", "wrong", "reply", "answer", "within", "miss"},
		{"do"}, {"moves", "free", "hint", "until", "change", "check"}, {"then"},
	}
	// sinceFormat2 are plain words in format 1, where an indented line may begin with one.
	sinceFormat2 = slices.Concat(pictureKeywords, []string{"pick", "puzzle", "answer", "within", "miss", "moves", "free", "hint"})
)

func keywords() []string {
	return slices.Concat(headKeywords, pictureKeywords, slices.Concat(stepKeywords...))
}

func placeInStep(keyword string) int {
	return slices.IndexFunc(stepKeywords, func(row []string) bool { return slices.Contains(row, keyword) })
}

// Parse reads a lesson. Faults of its text come as [Mistakes]. Whether its
// commands and figures exist is left to [Lesson.Check].
func Parse(r io.Reader) (*Lesson, error) {
	source, err := readText(r, "lesson", maxBytes)
	if err != nil {
		return nil, err
	}
	entries, mistakes := scan(string(source))
	p := parser{lesson: &Lesson{}, mistakes: mistakes}
	for _, e := range entries {
		if e.keyword == "format" && e.value() != "1" && e.value() != "2" {
			return nil, Mistakes{{e.line, fmt.Sprintf("this bloomvine reads formats 1 and 2, not %.20q", e.value())}}
		}
		if err := p.take(e); err != nil {
			p.mistakes.addf(e.line, "%v", err)
		}
	}
	// A line that could not be read would make the rest seem incomplete.
	if len(p.mistakes) == 0 {
		p.finish()
	}
	if err := p.mistakes.err(); err != nil {
		return nil, err
	}
	return p.lesson, nil
}

type parser struct {
	lesson   *Lesson
	drafts   []*draft
	mistakes Mistakes
}

// A draft is a step that is being read.
type draft struct {
	*Step
	// last is the latest keyword. The next must not have an earlier place in a step.
	last       string
	texts      map[string][]pageText
	budgetLine int
	// picture is that of the next page, and changed that of the first page after the change.
	picture, changed Picture
}

type pageText struct {
	text
	picture Picture
}

func (p *parser) take(e entry) error {
	switch {
	case len(e.words) == 0:
		return fmt.Errorf("nothing follows %q", e.keyword+":")
	case slices.Contains(headKeywords, e.keyword):
		return p.takeHead(e)
	case e.keyword == "step":
		return p.beginStep(e)
	case len(p.drafts) == 0:
		return fmt.Errorf(`%q belongs in a step; put a line such as "step: A first look" before it`, e.keyword+":")
	}
	d := p.drafts[len(p.drafts)-1]
	err := d.take(e)
	if !d.has("then") {
		d.changed = d.picture
	}
	return err
}

func (p *parser) beginStep(e entry) error {
	step := &Step{Heading: e.value(), Number: len(p.drafts) + 1, line: e.line, format2: e.format2}
	d := &draft{Step: step, last: e.keyword, texts: map[string][]pageText{}}
	if len(p.drafts) > 0 {
		d.picture = p.drafts[len(p.drafts)-1].picture
		d.picture.Pointed = Pointer{}
	}
	if p.drafts = append(p.drafts, d); step.Number == maxSteps+1 {
		return fmt.Errorf("a lesson has at most %d steps", maxSteps)
	}
	return nil
}

func (p *parser) takeHead(e entry) error {
	field := map[string]*string{"format": new(string), "title": &p.lesson.Title, "about": &p.lesson.About}[e.keyword]
	if *field != "" || len(p.drafts) > 0 {
		return fmt.Errorf("%q comes once, before the first step", e.keyword+":")
	}
	*field = e.value()
	return nil
}

func (d *draft) take(e entry) error {
	if slices.Contains(pictureKeywords, e.keyword) {
		return d.picture.take(e)
	}
	if placeInStep(e.keyword) < placeInStep(d.last) {
		return fmt.Errorf("%q cannot follow %q; move it up, or begin a new step", e.keyword+":", d.last+":")
	}
	d.last = e.keyword
	switch e.keyword {
	case "pick":
		return appendParsed(&d.picks, e, parsePick)
	case "set":
		return d.takeCall(&d.setup, e)
	case "change":
		return d.takeCall(&d.change, e)
	case "note":
		return appendParsed(&d.notes, e, parseNote)
	case "until":
		return appendParsed(&d.goals, e, parseCondition)
	case "check":
		return appendParsed(&d.claims, e, parseCondition)
	case "answer", "miss", "within":
		return d.takeNumber(e)
	case "moves":
		return d.takeBudget(e)
	case "free":
		d.free = call{line: e.line, words: append(d.free.words, e.words...)}
		return nil
	}
	t, err := parseText(e.line, e.value())
	if err == nil && e.format2 {
		err = t.findFiguresInKeys()
	}
	return errors.Join(err, d.takeText(e.keyword, t))
}

func appendParsed[T any](list *[]T, e entry, parse func(line int, source string) (T, error)) error {
	parsed, err := parse(e.line, e.value())
	*list = append(*list, parsed)
	return err
}

func (d *draft) takeCall(list *[]call, e entry) error {
	words, err := shellwords.Split(e.value())
	if err != nil {
		return err
	}
	if len(words) == 0 {
		return errors.New("there is only a comment here")
	}
	c := call{line: e.line, words: words}
	if e.format2 && inBraces.MatchString(e.value()) {
		c.source = e.value()
	}
	if *list = append(*list, c); words[0] == "screen" { // another screen has other panes
		d.picture = Picture{}
	}
	return nil
}

func (d *draft) takeNumber(e entry) error {
	f, err := parseFigure(e.line, e.value())
	if e.keyword == "within" {
		d.within = &f
		return err
	}
	label := text{line: e.line, pieces: Prose{{Mark: Figure}}, figures: []formula{f}}
	return errors.Join(err, d.addAnswer(answer{right: e.keyword == "answer", label: label, number: &f}))
}

func (d *draft) addAnswer(a answer) error {
	if d.answers = append(d.answers, a); (a.number != nil) != d.TakesNumber() {
		return errors.New(`a question has either "right:" and "wrong:", or "answer:" and "miss:"`)
	}
	return nil
}

func (d *draft) takeBudget(e entry) (err error) {
	d.budgetLine = e.line
	if d.Budget, err = strconv.Atoi(e.value()); err != nil || d.Budget < 1 {
		return errors.New(`"moves:" takes a whole number, of 1 or more`)
	}
	return nil
}

func (d *draft) takeText(keyword string, t text) error {
	switch last := len(d.answers) - 1; {
	case keyword == "right" || keyword == "wrong":
		return d.addAnswer(answer{right: keyword == "right", label: t})
	case keyword == "reply" && (last < 0 || d.answers[last].reply.line > 0):
		return errors.New(`each "reply:" follows its own answer`)
	case keyword == "reply":
		d.answers[last].reply = t
	case keyword == "hint":
		d.hints = append(d.hints, t)
	case keyword != "say" && keyword != "then" && d.has(keyword):
		return fmt.Errorf("a step has one %q; begin a new step", keyword+":")
	default:
		d.Puzzle = d.Puzzle || keyword == "puzzle"
		d.texts[keyword] = append(d.texts[keyword], pageText{t, d.picture})
	}
	return nil
}

// cutName takes "NAME = " from the start of a note or a pick.
func cutName(source string) (name, rest string, ok bool) {
	name, rest, found := strings.Cut(source, " = ")
	_, numeric := parseNumber(name)
	return name, rest, found && !numeric && !strings.Contains(name, " ")
}

func parseNote(line int, source string) (note, error) {
	name, rest, named := cutName(source)
	if !named {
		return note{}, errors.New(`a note is one word, " = " and a figure, as in "note: before = rate"`)
	}
	f, err := parseFigure(line, rest)
	return note{name, f}, err
}
