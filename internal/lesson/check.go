package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/internal/session"
)

// A Reviewer looks at a page and the sandbox under it for what only a screen can know. Its error is a mistake.
type Reviewer func(*Sandbox, RenderedPage) error

// Check plays the lesson on a fork of the session, with every answer, and returns its [Mistakes], if any.
// It stops at a command or a note that fails, since all that follows builds on it.
func (l *Lesson) Check(ctx context.Context, sess *session.Session, review Reviewer) error {
	ch := checker{sandbox: l.newSandbox(sess), review: review}
	for _, step := range l.Steps {
		pages := slices.DeleteFunc(slices.Clone(l.Pages), func(p Page) bool { return p.Step != step })
		if !ch.play(ctx, step, pages) {
			break
		}
	}
	return cmp.Or(ch.sandbox.Close(), ctx.Err(), ch.mistakes.err())
}

type checker struct {
	sandbox  *Sandbox
	review   Reviewer
	mistakes Mistakes
}

// passes records an error as a mistake, of this line if it names none.
func (ch *checker) passes(line int, err error) bool {
	if mistake, placed := errors.AsType[Mistake](err); placed {
		ch.mistakes = append(ch.mistakes, mistake)
	} else if err != nil {
		ch.mistakes.addf(line, "%v", err)
	}
	return err == nil
}

// play reports whether the sandbox is fit for the next step.
func (ch *checker) play(ctx context.Context, step *Step, pages []Page) bool {
	if !ch.passes(step.line, ch.sandbox.open(ctx, step)) {
		return false
	}
	if ch.sandbox.lacksNetwork() {
		ch.mistakes.addf(step.line, `the %s screen has nothing to show; add a line such as "set: network example" or "set: screen bits"`, ch.sandbox.Screen)
		return false
	}
	ch.read(ctx, pages, false)
	ch.checkMisses(step)
	if len(step.goals) > 0 {
		if before, err := ch.sandbox.Snapshot().evaluator(ctx).checkConditions(step.goals, Unfinished); err == nil && before.Status == Done {
			ch.mistakes.addf(step.goals[0].line, "this holds before the learner has done anything")
		}
	}
	if !ch.passes(step.line, ch.sandbox.run(ctx, step.change)) {
		return false
	}
	ch.checkChange(ctx, step)
	ch.read(ctx, pages, true)
	return true
}

// checkMisses finds the wrong numbers that would pass as right.
func (ch *checker) checkMisses(step *Step) {
	for i, miss := range ch.sandbox.targets {
		if i > 0 && ch.sandbox.targets[0].takes(miss.Number) {
			ch.mistakes.addf(step.answers[i].label.line, "this is %v, which counts as the right answer", miss.Value)
		}
	}
}

// lacksNetwork reports whether the screen is one of trust, and there is no network.
func (s *Sandbox) lacksNetwork() bool {
	return s.Screen != Bits && s.Screen != Relations && s.Session.State().Database == nil
}

// read renders the pages before the change, or after it.
func (ch *checker) read(ctx context.Context, pages []Page, changed bool) {
	e := ch.sandbox.Snapshot().evaluator(ctx)
	for _, page := range pages {
		if page.SandboxKey().changed != changed {
			continue
		}
		for answer := NoAnswer; answer < page.Step.Answers(); answer++ {
			guess := Guess{Answer: answer}
			if answer != NoAnswer && page.Step.TakesNumber() {
				guess.Typed = e.targets[answer].Typed()
			}
			rendered, err := e.render(page, guess)
			if line := page.textFor(guess).line; ch.passes(line, err) {
				ch.passes(line, ch.review(ch.sandbox, rendered))
			}
			if page.Kind != Reply && (page.Kind != Task || !page.Step.Puzzle) {
				break
			}
		}
	}
}

// checkChange checks that the step's own change does its task, and bears out its claims.
func (ch *checker) checkChange(ctx context.Context, step *Step) {
	snapshot := ch.sandbox.Snapshot()
	e := snapshot.evaluator(ctx)
	for _, c := range slices.Concat(step.goals, step.claims) {
		if holds, is, err := e.holds(c); ch.passes(c.line, err) && !holds {
			ch.mistakes.addf(c.line, "this does not hold once the step's change is made: %s is %v", c.left, is)
		}
	}
	if len(step.goals) == 0 {
		return
	}
	if result, _ := snapshot.CheckTask(ctx, step); result.Status == SettingMoved {
		ch.mistakes.addf(step.change[0].line, `this also moves %s to %v; say so with a "change:" of its own`, result.Figure, result.Is)
	} else if result.Status == OverBudget {
		ch.mistakes.addf(step.change[0].line, "this takes %d moves, and the puzzle allows %d", result.Moves, step.Budget)
	}
}
