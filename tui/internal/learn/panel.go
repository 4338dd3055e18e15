package learn

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const (
	// textRows of textWidth, with borders, leave a screen its screenRows in a terminal of 80 by 24.
	textRows, textWidth, screenRows = 5, 76, 15
	// widestText keeps lines short enough to read in a wide terminal.
	widestText = 100
	borders    = 2
)

// CheckFit says whether a page takes more rows than a terminal of 80 by 24 has for it.
func CheckFit(rendered lesson.RenderedPage) error {
	for hint := range len(rendered.Hints) + 1 {
		what := "this page"
		if hint > 0 {
			what = fmt.Sprintf("this page with its hint number %d", hint)
		}
		if rows := len(layOut(rendered, pageState{solved: true, hint: hint}, textWidth)); rows > textRows {
			return fmt.Errorf("%s takes %d rows at 80 columns, and there is room for %d; shorten it, or make two of it", what, rows, textRows)
		}
	}
	return nil
}

func (p *player) rows(width int) []row {
	width = min(width-2*borders, widestText)
	if p.shown.err != nil {
		return wrap(width, canvas.Bad.Span(p.shown.err.Error()), canvas.Plain.Span("\nPress < to put things back."))
	}
	state := pageState{solved: p.shown.at == p.solved}
	if p.shown.at == p.at {
		state.hint = p.attempt(p.page().Step).hint
	}
	return layOut(p.shown.rendered, state, width)
}

// panelRows stays the same from page to page if it can. It grows for a long text,
// so that none is lost, and in a short terminal it keeps no row blank.
func (p *player) panelRows(size canvas.Size) int {
	return max(len(p.rows(size.W)), min(textRows, size.H-screenRows-borders)) + borders
}

func (p *player) draw(c canvas.Canvas) {
	areas := c.Rows(p.panelRows(c.Size), canvas.Flex(1))
	spare := p.drawPanel(areas[0])
	if p.current == nil {
		return
	}
	cmp.Or(p.outgoing, p.current).screen.Draw(areas[1])
	if p.missing = nil; p.ready() && p.outgoing == nil && p.current.screen.Input() == nil {
		p.missing = p.current.point(areas[1], p.page().Picture.Pointed, p.shown.rendered.Text)
	}
	if spare.H > 0 && p.number.Open() {
		p.number.DrawLine(spare)
	} else {
		defer p.number.Draw(areas[1])
	}
	if p.interactive() && p.outgoing == nil {
		areas[1].OnClick(func(int, int) { p.current.use() })
		return
	}
	areas[1].Shield()
	areas[1].OnClick(func(int, int) { p.env.Say(notYet) })
}

// drawPanel returns the rows that the text leaves.
func (p *player) drawPanel(c canvas.Canvas) (spare canvas.Canvas) {
	rendered := p.shown.rendered
	if rendered.Step == nil {
		c.Pane(p.lesson.Title, true).Pad(1).Text(0, 0, canvas.Muted, "Setting up…")
		return spare
	}
	title := rendered.Step.Heading
	if n := number(p.lesson); n != "" {
		title = "Lesson " + n + " · " + title
	}
	inside := c.Pane(title, !p.interactive()).Pad(1)
	c.Pad(1).Line(0).Right(canvas.Accent, " "+steps(rendered.Step.Number, len(p.lesson.Steps))+" ")
	prompt := p.prompt()
	c.Caption(prompt.Style, prompt.Text)
	rows := p.rows(c.W)
	for y, r := range rows {
		inside.Line(y).Spans(r.spans...)
		if r.answer == lesson.NoAnswer || !p.ready() {
			continue
		}
		inside.Row(y).OnClick(func(int, int) { p.predict(r.answer) })
		if r.answer == p.choice {
			inside.Set(0, y, canvas.Accent, '▸')
			inside.Row(y).Restyle(canvas.Accent | canvas.Bold)
		}
	}
	if p.ready() && rendered.Kind != lesson.Ask && !p.interactive() {
		c.OnClick(func(int, int) { p.next() })
	}
	return inside.Below(len(rows))
}

func steps(at, all int) string {
	if all > 12 {
		return fmt.Sprintf("step %d of %d", at, all)
	}
	return strings.Repeat("●", at) + strings.Repeat("○", all-at)
}

func warn(format, figure, value string) canvas.Span {
	const longest = 18 // leaves room for the way out
	return (canvas.Warn | canvas.Bold).Span(fmt.Sprintf(format, canvas.Fit(figure, longest), canvas.Fit(value, longest)))
}

// prompt says what the page is waiting for.
func (p *player) prompt() canvas.Span {
	rendered, task := p.shown.rendered, p.shown.task
	last := p.shown.at == len(p.lesson.Pages)-1
	switch {
	case rendered.Kind == lesson.Ask && rendered.Step.TakesNumber():
		return canvas.Accent.Span("type your guess, and press enter")
	case rendered.Kind == lesson.Ask:
		return canvas.Accent.Span("press the letter of your guess")
	case task.Status == lesson.SettingMoved:
		return warn(`this step needs %q to stay %s · < starts over`, task.Figure, written(task.Was))
	case task.Status == lesson.Mistyped:
		return warn(`%q is not %q: type it exactly · < starts over`, task.Is.Word, task.Was.Word)
	case task.Status == lesson.ClaimFailed && rendered.Step.Puzzle:
		return warn(`that breaks a rule of the puzzle: %q is %s · < starts over`, task.Figure, written(task.Is))
	case task.Status == lesson.ClaimFailed:
		return warn(`something else has changed: %q is %s · < starts over`, task.Figure, written(task.Is))
	case task.Status == lesson.OverBudget:
		return pointing.Span(fmt.Sprintf("that is %d moves, and the puzzle allows %d · < starts over", task.Moves, rendered.Step.Budget))
	case rendered.Kind == lesson.Task:
		return canvas.Muted.Span(taskPrompt(rendered, task.Moves))
	case rendered.Kind == lesson.Play && last:
		return canvas.Accent.Span("> finishes the lesson")
	case rendered.Kind == lesson.Play:
		return canvas.Accent.Span("> goes on")
	case last:
		return canvas.Accent.Span("enter finishes the lesson")
	}
	return canvas.Accent.Span("enter goes on")
}

func taskPrompt(rendered lesson.RenderedPage, moves int) string {
	step, hint := rendered.Step, ""
	if len(rendered.Hints) > 0 {
		hint = "H gives a hint, "
	}
	switch {
	case !step.Puzzle:
		return "stuck? " + hint + "< starts over, > does it for you"
	case step.TakesNumber():
		return "type a number · " + hint + "> gives up"
	case step.Budget > 0:
		return fmt.Sprintf("moves: %d of %d · %s< starts over, > gives up", moves, step.Budget, hint)
	}
	return hint + "< starts over, > gives up"
}
