package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Lesson is a run of pages, grouped in steps. Playing it does not change it.
type Lesson struct {
	// Name is empty unless the lesson is built in.
	Name         string
	Title, About string
	Steps        []*Step
	Pages        []Page
	// File is the name of the lesson's file, without its folder and extension, unless it is built in.
	File string
	// Folder is where the files that the lesson names are looked for.
	Folder string
	// Edition changes when the steps do, so that progress through an earlier text is not applied to this one.
	Edition string

	// picked is the position that each step's picks take.
	picked map[*Step]int
}

// A Step teaches one idea, and makes at most one change to the sandbox.
type Step struct {
	Heading string
	// Number counts from 1.
	Number int
	// Puzzle is set for a task that gives a goal, and not the way to it. Budget is the most moves that it allows, or 0 for any.
	Puzzle bool
	Budget int

	line          int
	format2       bool
	picks         []pick
	setup, change []call
	notes         []note
	answers       []answer
	within        *formula
	hints         []text
	// free has the names of further settings that the learner may move.
	free call
	// The learner's task is done once the goals hold. The claims are what the text takes for granted afterwards.
	goals, claims []formula
}

// A call is a command with its arguments.
type call struct {
	line  int
	words []string
	// source is kept if the command has figures in it.
	source string
}

// A note keeps a figure for later.
type note struct {
	name string
	formula
}

type answer struct {
	right        bool
	label, reply text
	// number is set for an answer that is typed.
	number *formula
}

// Right returns the position of the right answer to the step's question.
func (s *Step) Right() int {
	return slices.IndexFunc(s.answers, func(a answer) bool { return a.right })
}

// Answers returns how many answers the step's question offers.
func (s *Step) Answers() int { return len(s.answers) }

// TakesNumber reports whether the step's question or puzzle is answered by typing a number.
func (s *Step) TakesNumber() bool { return len(s.answers) > 0 && s.answers[0].number != nil }

// InFormat1 reports whether the step is from a file in the first format, which names the keys of the first release.
func (s *Step) InFormat1() bool { return !s.format2 }

// A Kind is what a page wants of the learner.
type Kind int

// The kinds of page, in the order in which a step has them.
const (
	// Say is read before the step's change.
	Say Kind = iota
	// Ask takes a prediction.
	Ask
	// Task hands over the screen until the learner has made the change, or solved the puzzle.
	Task
	// Play hands it over for as long as the learner likes.
	Play
	// Reply answers the prediction.
	Reply
	// Then is read after the change.
	Then
)

// A Page is what the learner reads at one time.
type Page struct {
	Kind    Kind
	Step    *Step
	Picture Picture

	text text
}

// A SandboxKey says which sandbox a page needs. Pages with equal keys share one.
type SandboxKey struct {
	step    *Step
	changed bool
}

// SandboxKey returns the key of the page's sandbox.
func (p Page) SandboxKey() SandboxKey {
	return SandboxKey{p.Step, p.Kind >= Reply && len(p.Step.change) > 0}
}

// FirstPage returns the position of a step's first page, or 0 if there is no step of that number.
func (l *Lesson) FirstPage(step int) int {
	return max(slices.IndexFunc(l.Pages, func(p Page) bool { return p.Step.Number == step }), 0)
}

// A Mistake is something wrong with a line of a lesson. Lines count from 1.
type Mistake struct {
	Line int
	Text string
}

func (m Mistake) Error() string { return fmt.Sprintf("line %d: %s", m.Line, m.Text) }

// Mistakes is the error of a lesson that has any, in the order of their lines.
type Mistakes []Mistake

func (ms Mistakes) Error() string {
	lines := make([]string, len(ms))
	for i, m := range ms {
		lines[i] = m.Error()
	}
	return strings.Join(lines, "\n")
}

func (ms *Mistakes) addf(line int, format string, args ...any) {
	*ms = append(*ms, Mistake{line, fmt.Sprintf(format, args...)})
}

// err returns the mistakes in order and each once, or nil.
func (ms Mistakes) err() error {
	if len(ms) == 0 {
		return nil
	}
	slices.SortFunc(ms, func(a, b Mistake) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.Text, b.Text)) })
	return slices.Compact(ms)
}

// atLine makes a mistake of an error, if there is one.
func atLine(line int, err error) error {
	if _, placed := errors.AsType[Mistake](err); placed || err == nil {
		return err
	}
	return Mistake{line, err.Error()}
}
