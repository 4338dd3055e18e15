package learn

import (
	"cmp"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An attempt is what the learner has done in one step.
type attempt struct {
	// guess is the latest. As in a report, only the first counts in the score.
	guess, first lesson.Guess
	// hint is the number of the one that is shown, from 1, or 0.
	hint int
	// end is how the task first ended, or empty.
	end lesson.Action
}

func (p *player) attempt(step *lesson.Step) *attempt {
	if p.attempts[step] == nil {
		p.attempts[step] = &attempt{guess: lesson.NoGuess, first: lesson.NoGuess}
	}
	return p.attempts[step]
}

// A score is how a lesson went.
type score struct{ right, guesses, solved, puzzles int }

func (p *player) score() (s score) {
	for _, step := range p.lesson.Steps {
		switch a := p.attempt(step); {
		case step.Puzzle:
			if s.puzzles++; a.end == lesson.Solved {
				s.solved++
			}
		case a.first != lesson.NoGuess:
			if s.guesses++; a.first.Answer == step.Right() {
				s.right++
			}
		}
	}
	return s
}

func (p *player) predict(answer int) { p.give(lesson.Guess{Answer: answer}) }

// give takes an answer. A puzzle waits for the right one.
func (p *player) give(guess lesson.Guess) {
	step := p.page().Step
	a := p.attempt(step)
	if a.guess, a.hint = guess, 0; a.first == lesson.NoGuess {
		a.first = guess
	}
	p.recordAnswer(guess)
	switch {
	case !step.Puzzle:
		p.turn(p.at + 1)
	case guess.Answer == step.Right():
		p.rebuild = p.current.touched() // what follows speaks of the screen as the puzzle set it
		p.solve()
	}
}

// solve goes past a task that the learner has done.
func (p *player) solve() {
	action := lesson.Completed
	if p.page().Step.Puzzle {
		action = lesson.Solved
	}
	p.endTask(action)
	p.turn(p.at + 1)
	p.solved = p.at
}

func (p *player) endTask(how lesson.Action) {
	a := p.attempt(p.page().Step)
	a.end = cmp.Or(a.end, how)
	p.recordEnd(how)
}

// wantsNumber reports whether the page waits for one to be typed.
func (p *player) wantsNumber() bool {
	page := p.page()
	return page.Step.TakesNumber() && (page.Kind == lesson.Ask || page.Kind == lesson.Task && page.Step.Puzzle) && p.sandboxFits()
}

func (p *player) askNumber(begun string) {
	p.number.Ask(widget.Question{Label: "Your answer:", Placeholder: "a number", Text: begun, Verb: "answer", Accept: func(text string) {
		guess, err := p.current.sandbox.Snapshot().Judge(text)
		if err != nil {
			p.askNumber(text)
			p.env.Fail(err)
			return
		}
		p.give(guess)
	}})
}

// nextHint shows the hints in turn, and then the first again.
func (p *player) nextHint() {
	a := p.attempt(p.page().Step)
	a.hint = a.hint%len(p.shown.rendered.Hints) + 1
	p.record(lesson.Event{Action: lesson.Hinted, Hint: a.hint})
}
