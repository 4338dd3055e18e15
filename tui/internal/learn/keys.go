package learn

import (
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// answerKeys pick the answers. The digits belong to the tabs.
const answerKeys = "abcd"

const notYet = "The screen is yours when the lesson says \"Your turn\"."

// Keys implements [screen.Screen].
func (s *Screen) Keys() []screen.Group {
	// Without a lesson, the lesson's keys are still listed in the help.
	p := s.player
	open := p != nil
	var kind lesson.Kind
	if open {
		kind = p.page().Kind
	}
	yours := kind == lesson.Task || kind == lesson.Play
	choosing := kind == lesson.Ask && !p.page().Step.TakesNumber()
	typed := open && p.wantsNumber()
	groups := []screen.Group{
		p.numberKeys(),
		{Title: "In a lesson", Off: !open, First: true, Bindings: []screen.Binding{screen.Bind("q ctrl+l", "", "Go to the list of lessons", s.leave)}},
		{Off: !typed, First: true, Bindings: p.digitBindings()},
		{Title: "Answering with a number", Off: !typed, Bindings: []screen.Binding{
			screen.Bind("=", "answer", "Type your answer; a digit begins it too", func() { p.askNumber("") }),
		}},
		{Title: "Lessons", Off: open, Bindings: append([]screen.Binding{
			screen.Bind("enter", "open", "Open the lesson, where you left it", s.resume),
			screen.Bind("r", "start again", "Open the lesson at its start", func() { s.Open(s.selected()) }),
		}, s.list.Bindings()...)},
		{Title: "Predicting", Off: !choosing, Bindings: p.answerBindings(choosing)},
		{Title: "Reading", Off: !open || yours, Bindings: []screen.Binding{
			p.onceReady(screen.Bind("enter >", "next", "Go on", p.next)).Unless(kind == lesson.Ask, "Make a guess first. A wrong one costs nothing."),
			screen.Bind("< backspace", "back", "Go back a page", p.back),
			screen.Bind("esc", "lessons", "Go to the list of lessons", s.leave),
		}},
		{Off: !open || yours, Bindings: []screen.Binding{screen.Bind("left right up down tab space /", "", "", nil).Unless(true, notYet)}},
		{Title: "Your turn", Off: !yours, Bindings: []screen.Binding{
			screen.Bind("H", "hint", "Show a hint, or the next one", p.nextHint).Unless(!open || !p.ready() || len(p.shown.rendered.Hints) == 0, "This page has no hint."),
			p.onceReady(screen.Bind(">", p.skipHint(), "Have the lesson do it, and go on", p.next)),
			screen.Bind("<", "start over", "Undo all that you did in this step, or else go back a page", p.back),
		}},
	}
	if open && p.interactive() && !p.number.Open() {
		groups = append(groups, p.current.keys(p.page().Step)...)
	}
	return groups
}

func (p *player) skipHint() string {
	switch {
	case p == nil || p.page().Kind != lesson.Task:
		return "go on"
	case p.page().Step.Puzzle:
		return "give up"
	}
	return "do it for me"
}

func (p *player) numberKeys() screen.Group {
	if p == nil {
		return screen.Group{Off: true}
	}
	return p.number.Keys()
}

// digitBindings begin the answer, where a digit would otherwise leave for another tab.
func (p *player) digitBindings() (bindings []screen.Binding) {
	for _, digit := range "0123456789" {
		bindings = append(bindings, screen.Bind(string(digit), "", "", func() { p.askNumber(string(digit)) }))
	}
	return bindings
}

// onceReady keeps the learner from passing a page that they have not seen.
func (p *player) onceReady(b screen.Binding) screen.Binding {
	return b.Unless(p != nil && !p.ready() && p.current == nil, "The lesson is still setting up.")
}

func (p *player) answerBindings(asking bool) (bindings []screen.Binding) {
	offered, chosen := len(answerKeys), false
	if asking {
		offered, chosen = p.page().Step.Answers(), p.choice != lesson.NoAnswer
	}
	for i, key := range answerKeys[:offered] {
		bindings = append(bindings, screen.Bind(string(key), "", "Give this answer", func() { p.predict(i) }))
	}
	return append(bindings,
		screen.BindPair("up k", "down j", "choose", "Choose an answer", func(delta int) {
			p.choice = screen.Cycle(max(p.choice, min(-delta, 0)), delta, offered)
		}),
		screen.Bind("enter", "answer", "Give the chosen answer", func() { p.predict(p.choice) }).
			Unless(!chosen, "Make a guess first: press its letter. A wrong one costs nothing."),
	)
}

func (p *player) next() {
	if page := p.page(); page.Kind == lesson.Task && p.attempt(page.Step).end == "" {
		p.endTask(lesson.Skipped)
	}
	p.turn(p.at + 1)
}

// back first undoes whatever the learner has done to the sandbox.
func (p *player) back() {
	switch touched := p.sandboxFits() && p.current.touched(); {
	case touched && p.interactive(), p.at == 0:
		p.rebuild = touched
		if !touched {
			p.env.Say("This is the first page.")
		}
	default:
		p.rebuild, p.solved = touched, -1
		p.turn(p.at - 1)
	}
}
