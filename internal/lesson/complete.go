package lesson

// finish says what the lesson lacks, and lays its steps out as pages.
func (p *parser) finish() {
	if p.lesson.Title == "" {
		p.mistakes.addf(1, `the lesson has no "title:"`)
	}
	if len(p.drafts) == 0 {
		p.mistakes.addf(1, `the lesson has no "step:"`)
	}
	for _, d := range p.drafts {
		d.checkQuestion(&p.mistakes)
		d.checkTask(&p.mistakes)
		p.lesson.Steps = append(p.lesson.Steps, d.Step)
		p.lesson.Pages = append(p.lesson.Pages, d.pages()...)
	}
}

func (d *draft) checkQuestion(mistakes *Mistakes) {
	if len(d.texts["ask"]) == 0 {
		if len(d.answers) > 0 {
			mistakes.addf(d.answers[0].label.line, `an answer needs an "ask:" before it`)
		}
		return
	}
	right := 0
	for _, a := range d.answers {
		if a.right {
			right++
		}
		if a.reply.line == 0 {
			mistakes.addf(a.label.line, `this answer has no "reply:"`)
		}
	}
	if right != 1 || len(d.answers) < 2 || len(d.answers) > maxAnswers {
		mistakes.addf(d.texts["ask"][0].line, `a question takes one "right:" and 1 to %d "wrong:", not %d and %d`,
			maxAnswers-1, right, len(d.answers)-right)
	}
}

func (d *draft) checkTask(mistakes *Mistakes) {
	asks, does := len(d.texts["ask"]) > 0, len(d.texts["do"]) > 0
	switch {
	case len(d.texts) == 0:
		mistakes.addf(d.line, "this step has no text")
	case len(d.goals) > 0 && !does:
		mistakes.addf(d.goals[0].line, `"until:" needs a "do:" that tells the learner what to do`)
	case len(d.goals) > 0 && len(d.change) == 0:
		mistakes.addf(d.goals[0].line, `add a "change:" that meets this, for a learner who is stuck`)
	case len(d.goals) == 0 && len(d.change) > 0 && does:
		mistakes.addf(d.change[0].line, `add an "until:" that says when the learner has done this`)
	case len(d.change) > 0 && !asks && len(d.texts["then"]) == 0:
		mistakes.addf(d.change[0].line, `add a "then:" that says what this change shows`)
	}
}

func (d *draft) pages() (pages []Page) {
	add := func(kind Kind, keyword string) {
		for _, t := range d.texts[keyword] {
			pages = append(pages, Page{kind, d.Step, t})
		}
	}
	add(Say, "say")
	add(Ask, "ask")
	if len(d.goals) > 0 {
		add(Task, "do")
	} else {
		add(Play, "do")
	}
	add(Reply, "ask")
	add(Then, "then")
	return pages
}
