package widget

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	binding "github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// maxPromptRunes keeps a stray paste from slowing every frame. It is well above the longest name.
const maxPromptRunes = 4096

// A Question is what a [Prompt] asks, and what happens to the answer.
type Question struct {
	// Label stands before the text, and Placeholder in its place while there is none.
	Label, Placeholder string
	// Text is the answer to begin with.
	Text string
	// Verb is the footer's hint for enter.
	Verb string
	// Changed, if set, is called at the start and after each edit. It may call [Prompt.Suggest], now or later.
	Changed func(text string)
	// Accept is called for enter, after the prompt has closed. It may ask again.
	Accept func(text string)
	// Cancel, if set, is called for esc, after the prompt has closed.
	Cancel func()
}

// A Suggestion is a whole answer that a [Prompt] offers.
type Suggestion struct {
	Text string
	// Shown, if set, stands for the text in the list.
	Shown string
	// Note is shown beside it.
	Note string
}

// Narrow returns the suggestions that hold what was typed, in any case.
func Narrow(all []Suggestion, typed string) []Suggestion {
	typed = strings.ToLower(typed)
	return slices.DeleteFunc(slices.Clone(all), func(s Suggestion) bool { return !strings.Contains(strings.ToLower(s.Text+"\n"+s.Shown), typed) })
}

// A Prompt is a line of text being typed, with suggestions. The zero Prompt is closed.
// A screen returns [Prompt.Input] as its own, and puts [Prompt.Keys] first among its groups.
//
// Enter takes exactly the text on the line: a suggestion counts only once tab,
// an arrow or a click has put it there.
type Prompt struct {
	question    Question
	open        bool
	line        textinput.Model
	suggestions []Suggestion
	chosen      int          // the suggestion on the line, or -1
	awaited     *screen.Task // is finding the suggestions
	pendingStep int          // the step to take once they come
}

// Ask opens the prompt.
func (p *Prompt) Ask(q Question) {
	*p = Prompt{question: q, open: true, line: textinput.New()}
	p.line.CharLimit = maxPromptRunes
	p.line.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	p.line.Cursor.SetMode(cursor.CursorStatic)
	p.line.Focus()
	p.line.SetValue(q.Text)
	p.changed()
}

// Open reports whether the prompt is taking text.
func (p *Prompt) Open() bool { return p.open }

// Close closes the prompt without an answer.
func (p *Prompt) Close() { p.open = false }

// Text returns what is on the line.
func (p *Prompt) Text() string { return p.line.Value() }

// Suggest replaces the suggestions, best first.
func (p *Prompt) Suggest(suggestions []Suggestion) {
	p.suggestions, p.chosen = suggestions, -1
	if pendingStep := p.pendingStep; pendingStep != 0 {
		p.pendingStep = 0
		p.step(pendingStep)
	}
}

// Input returns the prompt if it is open, and otherwise nil.
func (p *Prompt) Input() screen.Input {
	if !p.open {
		return nil
	}
	return p
}

// Type edits the line.
func (p *Prompt) Type(key tea.KeyMsg) {
	// Alt with any letter but those that move or delete by words would type it.
	if k := p.line.KeyMap; key.Alt && len(key.Runes) > 0 && !binding.Matches(key, k.WordBackward, k.WordForward, k.DeleteWordForward) {
		return
	}
	before := p.Text()
	p.line, _ = p.line.Update(key)
	if p.Text() != before {
		p.changed()
	}
}

func (p *Prompt) changed() {
	p.chosen, p.pendingStep = -1, 0
	if p.question.Changed != nil {
		p.question.Changed(p.Text())
	}
}

// Keys returns the keys that end or complete the line.
func (p *Prompt) Keys() screen.Group {
	none := len(p.suggestions) == 0 && !p.searching()
	return screen.Group{Off: !p.open, Typing: true, Bindings: []screen.Binding{
		screen.Bind("enter", cmp.Or(p.question.Verb, "ok"), "Accept the line", p.accept),
		screen.Bind("tab", "complete", "Take the next suggestion", func() { p.step(1) }).Unless(none, "Nothing to suggest."),
		screen.BindPair("up shift+tab", "down", "", "Choose among the suggestions", p.step),
		screen.Bind("esc", "cancel", "Leave the line", p.cancel),
	}}
}

func (p *Prompt) accept() {
	p.Close()
	p.question.Accept(p.Text())
}

func (p *Prompt) cancel() {
	p.Close()
	if p.question.Cancel != nil {
		p.question.Cancel()
	}
}

func (p *Prompt) searching() bool { return p.awaited != nil && p.awaited.Running() }

func (p *Prompt) step(delta int) {
	if p.searching() { // what is on offer is for an earlier text
		p.pendingStep = delta
		p.awaited.HoldKeys()
		return
	}
	switch n := len(p.suggestions); {
	case n == 0:
	case p.chosen < 0 && delta < 0:
		p.choose(n - 1)
	default:
		p.choose(screen.Cycle(p.chosen, delta, n))
	}
}

func (p *Prompt) choose(i int) {
	p.chosen = i
	p.line.SetValue(p.suggestions[i].Text)
	p.line.CursorEnd()
}

// Draw draws an open prompt over the bottom of c, in a pane with its suggestions.
func (p *Prompt) Draw(c canvas.Canvas) {
	if !p.open {
		return
	}
	shown := min(len(p.suggestions), max(c.H/3, 1))
	box := c.Below(c.H - shown - 3)
	box.Cover()
	inside := box.Pane("", true)
	p.DrawLine(inside.Pad(1).Row(shown))

	width := 0
	for _, s := range p.suggestions {
		width = max(width, canvas.Width(cmp.Or(s.Shown, s.Text)))
	}
	first := max(p.chosen-shown+1, 0)
	for y, s := range p.suggestions[first : first+shown] {
		Heading(inside, y).Line(0).Skip(1).Cell(width+2, canvas.Plain, cmp.Or(s.Shown, s.Text)).Put(canvas.Muted, s.Note)
		if first+y == p.chosen {
			inside.Set(1, y, canvas.Accent, '▸')
			inside.Row(y).Restyle(canvas.Accent | canvas.Bold)
		}
		inside.Row(y).OnClick(func(int, int) { p.choose(first + y) })
	}
}

// DrawLine draws only the label and the text, on the first row of c.
func (p *Prompt) DrawLine(c canvas.Canvas) {
	pen := c.Line(0)
	if label := p.question.Label; label != "" {
		pen.Put(canvas.Accent|canvas.Bold, canvas.Fit(label, c.W*2/3)).Skip(1)
	}
	text, at := []rune(p.Text()), p.line.Position()
	// No character takes more than two cells, so the loop below is short.
	before, under, after := text[max(at-2*pen.Room(), 0):at], " ", ""
	for len(before) > 0 && canvas.Width(string(before)) > pen.Room()-2 {
		before = before[1:]
	}
	if at < len(text) {
		under, after = string(text[at]), string(text[at+1:])
	}
	pen.Put(canvas.Plain, string(before)).Put(canvas.Reverse, under).Put(canvas.Plain, after)
	if len(text) == 0 {
		pen.Put(canvas.Muted, p.question.Placeholder)
	}
}
