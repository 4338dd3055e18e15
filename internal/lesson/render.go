package lesson

import "context"

// A RenderedPage is a page with its figures computed.
type RenderedPage struct {
	Page
	// Text is the page's own or, on a [Reply], the reply to the guess.
	Text Prose
	// Answers are those of the step's question or puzzle. The right one of a typed number comes first.
	Answers []Prose
	Guess   Guess
	// Hints are those of a [Task], and Correction is its reply to a typed number that is wrong, if it has one.
	Hints      []Prose
	Correction Prose
}

// Render computes a page's figures. Without a guess, the reply is that to the right answer.
func (snap Snapshot) Render(ctx context.Context, page Page, guess Guess) (RenderedPage, error) {
	return snap.evaluator(ctx).render(page, guess)
}

func (e *evaluator) render(page Page, guess Guess) (r RenderedPage, err error) {
	r = RenderedPage{Page: page, Answers: e.labels, Guess: guess}
	if r.Text, err = e.fill(page.textFor(guess)); err != nil || page.Kind != Task {
		return r, err
	}
	r.Hints = e.hints
	if page.Step.Puzzle && guess.Answer > 0 {
		r.Correction, err = e.fill(page.Step.answers[guess.Answer].reply)
	}
	return r, err
}

func (p Page) textFor(guess Guess) text {
	if p.Kind != Reply {
		return p.text
	}
	if guess.Answer == NoAnswer {
		guess.Answer = p.Step.Right()
	}
	return p.Step.answers[guess.Answer].reply
}
