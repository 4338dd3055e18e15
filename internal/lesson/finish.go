package lesson

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// finish says what the lesson lacks, and lays its steps out as pages.
func (p *parser) finish() {
	if p.lesson.Title == "" {
		p.mistakes.addf(1, `the lesson has no "title:"`)
	}
	if len(p.drafts) == 0 {
		p.mistakes.addf(1, `the lesson has no "step:"`)
	}
	outline := sha256.New()
	for _, d := range p.drafts {
		d.checkAnswers(&p.mistakes)
		d.checkTask(&p.mistakes)
		d.checkPuzzle(&p.mistakes)
		d.checkPicks(&p.mistakes)
		pages := d.pages()
		p.lesson.Steps, p.lesson.Pages = append(p.lesson.Steps, d.Step), append(p.lesson.Pages, pages...)
		fmt.Fprintln(outline, d.Heading, len(pages))
	}
	p.lesson.Edition = fmt.Sprintf("%.4x", outline.Sum(nil))
}

func (d *draft) has(keyword string) bool { return len(d.texts[keyword]) > 0 }

func (d *draft) checkAnswers(mistakes *Mistakes) {
	right := 0
	for _, a := range d.answers {
		if a.right {
			right++
		}
		if needed := !d.Puzzle || !a.right; needed && a.reply.line == 0 {
			mistakes.addf(a.label.line, `this answer has no "reply:"`)
		} else if !needed && a.reply.line > 0 {
			mistakes.addf(a.reply.line, `what follows a solved puzzle belongs in a "then:"`)
		}
	}
	switch {
	case d.TakesNumber() && (right != 1 || !d.answers[0].right):
		mistakes.addf(d.answers[0].label.line, `a step takes one "answer:", before any "miss:"`)
	case d.TakesNumber() && !d.has("ask") && !d.Puzzle:
		mistakes.addf(d.answers[0].label.line, `an answer needs an "ask:" or a "puzzle:" before it`)
	case d.TakesNumber():
	case d.within != nil:
		mistakes.addf(d.within.line, `"within:" needs an "answer:"`)
	case !d.has("ask") && len(d.answers) > 0:
		mistakes.addf(d.answers[0].label.line, `an answer needs an "ask:" before it`)
	case d.has("ask") && (right != 1 || len(d.answers) < 2 || len(d.answers) > maxAnswers):
		mistakes.addf(d.texts["ask"][0].line, `a question takes one "right:" and 1 to %d "wrong:", not %d and %d`,
			maxAnswers-1, right, len(d.answers)-right)
	}
}

func (d *draft) checkTask(mistakes *Mistakes) {
	does := d.has("do") || d.Puzzle
	switch {
	case len(d.texts) == 0:
		mistakes.addf(d.line, "this step has no text")
	case len(d.goals) > 0 && !does:
		mistakes.addf(d.goals[0].line, `"until:" needs a "do:" that tells the learner what to do`)
	case len(d.goals) > 0 && len(d.change) == 0:
		mistakes.addf(d.goals[0].line, `add a "change:" that meets this, for a learner who is stuck`)
	case len(d.goals) == 0 && len(d.change) > 0 && d.has("do"):
		mistakes.addf(d.change[0].line, `add an "until:" that says when the learner has done this`)
	case len(d.change) > 0 && !d.has("ask") && !d.has("then"):
		mistakes.addf(d.change[0].line, `add a "then:" that says what this change shows`)
	case len(d.hints) > 0 && len(d.goals) == 0 && !d.Puzzle:
		mistakes.addf(d.hints[0].line, `a hint needs a "puzzle:", or a "do:" with an "until:"`)
	case len(d.free.words) > 0 && len(d.goals) == 0 && !d.Puzzle:
		mistakes.addf(d.free.line, `"free:" needs a "puzzle:", or a "do:" with an "until:"`)
	}
}

func (d *draft) checkPuzzle(mistakes *Mistakes) {
	if !d.Puzzle {
		if d.Budget > 0 {
			mistakes.addf(d.budgetLine, `"moves:" needs a "puzzle:"`)
		}
		return
	}
	switch line := d.texts["puzzle"][0].line; {
	case d.has("ask") || d.has("do"):
		mistakes.addf(line, `a puzzle has a step of its own, with no "ask:" or "do:"`)
	case d.TakesNumber() == (len(d.goals) > 0):
		mistakes.addf(line, `a puzzle takes either an "until:" or an "answer:"`)
	case d.TakesNumber() && d.Budget > 0:
		mistakes.addf(d.budgetLine, `"moves:" needs an "until:"`)
	case !d.has("then") && len(d.change) == 0:
		mistakes.addf(line, `add a "then:" that explains the answer`)
	}
}

func (d *draft) checkPicks(mistakes *Mistakes) {
	if i := slices.IndexFunc(d.picks, func(p pick) bool { return len(p.choices) != d.choices() }); i >= 0 {
		mistakes.addf(d.picks[i].line, "the picks of a step vary together, so this one needs %d choices too", d.choices())
	}
}

func (d *draft) pages() (pages []Page) {
	add := func(kind Kind, keyword string) {
		for _, t := range d.texts[keyword] {
			pages = append(pages, Page{kind, d.Step, t.picture, t.text})
		}
	}
	add(Say, "say")
	add(Ask, "ask")
	add(Task, "puzzle")
	if len(d.goals) > 0 {
		add(Task, "do")
	} else {
		add(Play, "do")
	}
	if add(Reply, "ask"); d.has("ask") {
		pages[len(pages)-1].Picture = d.changed
	}
	add(Then, "then")
	return pages
}
