package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/internal/workspace"
)

// Rehearse plays the lesson on a fork of the session, with every answer, and returns
// its [Mistakes], if any. It hands each card to review, whose error is one more.
// It stops at a command or a note that fails, since all that follows builds on it.
func (l *Lesson) Rehearse(ctx context.Context, session *workspace.Session, review func(Card) error) error {
	r := rehearsal{stage: l.newStage(session), review: review}
	for _, step := range l.Steps {
		pages := slices.DeleteFunc(slices.Clone(l.Pages), func(p Page) bool { return p.Step != step })
		if !r.play(ctx, step, pages) {
			break
		}
	}
	return cmp.Or(r.stage.Close(), ctx.Err(), r.mistakes.err())
}

type rehearsal struct {
	stage    *Stage
	review   func(Card) error
	mistakes Mistakes
}

// passes records an error as a mistake, of this line if it names none.
func (r *rehearsal) passes(line int, err error) bool {
	if mistake, placed := errors.AsType[Mistake](err); placed {
		r.mistakes = append(r.mistakes, mistake)
	} else if err != nil {
		r.mistakes.addf(line, "%v", err)
	}
	return err == nil
}

// play reports whether the stage is fit for the next step.
func (r *rehearsal) play(ctx context.Context, step *Step, pages []Page) bool {
	if !r.passes(step.line, r.stage.open(ctx, step)) {
		return false
	}
	if r.stage.bare() {
		r.mistakes.addf(step.line, `the %s screen has nothing to show; add a line such as "set: network example" or "set: screen bits"`, r.stage.Screen)
		return false
	}
	r.read(ctx, pages, false)
	if len(step.goals) > 0 {
		if before, err := r.stage.Moment().probe(ctx).judge(step.goals, Unfinished); err == nil && before.Standing == Done {
			r.mistakes.addf(step.goals[0].line, "this holds before the learner has done anything")
		}
	}
	if !r.passes(step.line, r.stage.obey(ctx, step.change)) {
		return false
	}
	r.judge(ctx, step)
	r.read(ctx, pages, true)
	return true
}

// bare reports whether the screen is one of trust, and there is no network.
func (s *Stage) bare() bool {
	return s.Screen != Bits && s.Screen != Relations && s.Session.Scene().Database == nil
}

// read makes every card of the pages before the change, or after it.
func (r *rehearsal) read(ctx context.Context, pages []Page, changed bool) {
	p := r.stage.Moment().probe(ctx)
	for _, page := range pages {
		if page.Cue().changed != changed {
			continue
		}
		for guess := NoGuess; guess < page.Step.Answers(); guess++ {
			card, err := p.card(page, guess)
			if line := page.textFor(guess).line; r.passes(line, err) {
				r.passes(line, r.review(card))
			}
			if page.Kind != Reply {
				break
			}
		}
	}
}

// judge checks that the step's own change does its task, and bears out its claims.
func (r *rehearsal) judge(ctx context.Context, step *Step) {
	moment := r.stage.Moment()
	p := moment.probe(ctx)
	for _, c := range slices.Concat(step.goals, step.claims) {
		if holds, is, err := p.holds(c); r.passes(c.line, err) && !holds {
			r.mistakes.addf(c.line, "this does not hold once the step's change is made: %s is %v", c.left, is)
		}
	}
	if j, _ := moment.Judge(ctx, step); j.Standing == Strayed && len(step.goals) > 0 {
		r.mistakes.addf(step.change[0].line, `this also moves %s to %v; say so with a "change:" of its own`, j.Figure, j.Is)
	}
}
