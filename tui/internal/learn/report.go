package learn

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/internal/lesson"
)

// record adds an event of the current step to the report, if one is kept.
func (p *player) record(e lesson.Event) {
	if p.report == "" {
		return
	}
	e.Time, e.Step = time.Now().Truncate(time.Second), p.page().Step.Number
	file, outline := p.report, p.lesson.Outline()
	p.env.Mutate(func(context.Context) error {
		if err := file.Add(outline, e); err != nil {
			return fmt.Errorf("your work is not being recorded: %w", err)
		}
		return nil
	}, func() {})
}

// recordEnd records how the page's task ended.
func (p *player) recordEnd(action lesson.Action) {
	e := lesson.Event{Action: action}
	if p.page().Step.Puzzle && p.ready() {
		e.Question, e.Moves = plain(p.shown.rendered.Text), p.shown.task.Moves
	}
	p.record(e)
}

func (p *player) recordAnswer(guess lesson.Guess) {
	e := lesson.Event{Action: lesson.Answered, Answer: guess.Typed, Right: guess.Answer == p.page().Step.Right()}
	if asked := p.shown.rendered; p.ready() && p.shown.err == nil {
		asked.Guess = guess
		e.Question, e.Answer = plain(asked.Text), plain(guessed(asked))
	}
	p.record(e)
}

// plain returns prose as it reads, without its styles.
func plain(prose lesson.Prose) string {
	var text strings.Builder
	for _, span := range spans(prose) {
		text.WriteString(span.Text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}
