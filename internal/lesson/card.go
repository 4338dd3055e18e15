package lesson

import "context"

// NoGuess stands for the prediction of a learner who has made none.
const NoGuess = -1

// A Card is a page with its figures computed.
type Card struct {
	Page
	// Text is the page's own or, on a [Reply], the reply to the guess.
	Text Prose
	// Answers are those of the step's question, and Guess the position of the learner's.
	Answers []Prose
	Guess   int
}

// Card computes a page's figures. Without a guess, the reply is that to the right answer.
func (m *Moment) Card(ctx context.Context, page Page, guess int) (Card, error) {
	return m.probe(ctx).card(page, guess)
}

func (p *probe) card(page Page, guess int) (Card, error) {
	text, err := p.fill(page.textFor(guess))
	return Card{Page: page, Text: text, Answers: p.labels, Guess: guess}, err
}

func (p Page) textFor(guess int) text {
	if p.Kind != Reply {
		return p.text
	}
	if guess == NoGuess {
		guess = p.Step.Right()
	}
	return p.Step.answers[guess].reply
}

// A Standing is how far the learner is with a task.
type Standing int

// The standings.
const (
	Unfinished Standing = iota
	// Strayed has moved a setting that the task needs as it was.
	Strayed
	// Spoilt has met the goals, but in a way that makes a claim of the text untrue.
	Spoilt
	Done
)

// A Judgement is a standing and, short of [Done], the figure that stands in the way.
type Judgement struct {
	Standing Standing
	Figure   string
	// Was is the value of a setting before the learner [Strayed].
	Is, Was Value
}

// Judge checks a step's task against the real state.
func (m *Moment) Judge(ctx context.Context, step *Step) (Judgement, error) {
	p := m.probe(ctx)
	for _, setting := range p.words.settings {
		was, held := m.held[setting.name]
		if is := setting.get(m); held && is != was {
			return Judgement{Strayed, setting.name, is, was}, nil
		}
	}
	j, err := p.judge(step.goals, Unfinished)
	if j.Standing != Done {
		return j, err
	}
	return p.judge(step.claims, Spoilt)
}

func (p *probe) judge(conditions []formula, otherwise Standing) (Judgement, error) {
	for _, c := range conditions {
		if holds, is, err := p.holds(c); !holds {
			return Judgement{Standing: otherwise, Figure: c.left.String(), Is: is}, err
		}
	}
	return Judgement{Standing: Done}, nil
}
