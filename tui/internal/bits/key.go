package bits

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The parts of the key's pane, beside the bits themselves.
const (
	hashPart    pane.Name = "hash"
	verdictPart pane.Name = "verdict"
)

// askKey opens the key's line, whose text is examined as it is typed. An empty line stands for the offered key.
func (s *Screen) askKey(label, verb, offered string, accept func(key string)) {
	s.revealKey()
	before := s.bench.Key
	s.keyLine.Ask(widget.Question{
		Label: label, Verb: verb, Placeholder: cmp.Or(offered, "any text"),
		Changed: func(text string) { s.bench.Key = cmp.Or(text, offered) },
		Accept:  func(string) { accept(s.bench.Key) },
		Cancel:  func() { s.bench.Key = before },
	})
}

func (s *Screen) revealKey() {
	if s.keyLinePane() == "" && !s.panes.Hidden(keyPane) && s.panes.Has(keyPane) {
		s.panes.Enlarge(false)
		s.showView(workbench.GridView)
	}
}

// keyLinePane returns the first pane that is drawn and shows the key, or "". That is where the key is typed.
func (s *Screen) keyLinePane() pane.Name {
	for _, name := range []pane.Name{keyPane, viewPanes[workbench.StepsView], viewPanes[workbench.AvalancheView]} {
		if _, drawn := s.sizes[name]; drawn {
			return name
		}
	}
	return ""
}

// drawKeyLine writes a key, or the line on which it is being typed if that is in this pane.
func (s *Screen) drawKeyLine(pen *canvas.Pen, in pane.Name, key string) {
	line := pen.Take(pen.Room())
	if s.keyLine.Open() && s.keyLinePane() == in {
		s.keyLine.DrawLine(line)
		return
	}
	line.Text(0, 0, canvas.Bold, tail(key, line.W))
	line.OnClick(func(int, int) { s.askTest() })
}

func (s *Screen) remove() {
	err := s.bench.Remove()
	if !errors.Is(err, workbench.ErrUnsafeRemoval) {
		s.try(err)
		return
	}
	action := "other keys may need its bits: clear them anyway"
	if s.bench.Setup().Config.Kind == bloom.Counting {
		action = "other keys need its counts: lower them anyway"
	}
	s.confirm(action, func() { s.try(s.bench.ForceRemove()) })
}

func (s *Screen) askTest() { s.askKey("test", "keep", "", func(string) {}) }

// askAdd offers the examined key, unless that is in the filter already.
func (s *Screen) askAdd() {
	offered := s.bench.Key
	if s.bench.HoldsKey() {
		offered = ""
	}
	s.askKey("add", "add", offered, func(key string) { s.try(s.bench.Add(key)) })
}

// showNext examines the example that follows the present key.
func (s *Screen) showNext(examples []string) {
	s.revealKey()
	s.bench.Key = examples[(slices.Index(examples, s.bench.Key)+1)%len(examples)]
}

func (s *Screen) drawKey(c canvas.Canvas, focused bool) {
	idle := s.bench.Key == "" && !s.keyLine.Open()
	setup := s.bench.Setup()
	switch {
	case idle && setup.HasParts() && !s.shows(workbench.CapacityView):
		c.Caption(canvas.Muted, s.drawParts(c.Pane(setup.ViewNames()[workbench.CapacityView], focused).Pad(1)))
		return
	case idle && (s.bench.Streaming || setup.Feed() != nil) && !s.panes.Open(latestPane):
		s.drawLatest(c, focused)
		return
	}
	title, r := "Key", s.bench.Reading
	if setup.Config.EncodingAssumed {
		title += ", as " + setup.Encoder().String() + " (assumed)"
	} else if setup.Encoder() != bloom.UTF8 {
		title += ", as " + setup.Encoder().String()
	}
	inside := c.Pane(title, focused || s.keyLine.Open()).Pad(1)
	if idle {
		inside.Row(0).OnClick(func(int, int) { s.askTest() })
		if s.cutDown() {
			inside.Paragraph(canvas.Muted.Span("The key that you test or add is shown here."))
		} else {
			drawKeyHints(inside, setup)
		}
		return
	}
	head := inside.Line(0)
	if r != nil && r.Verdict != workbench.NoKey {
		s.drawProbes(inside.Below(1), r)
		if r.Request.Key == s.bench.Key && s.panes.Shows(keyPane, verdictPart) { // never one key's verdict beside another
			verdict := verdictOf(r)
			head.Right(verdict.Style|canvas.Bold, " "+verdict.Text)
			c.Caption(canvas.Muted, reason(r))
		}
	} else if r != nil && r.KeyError != nil {
		inside.Below(1).Paragraph(canvas.Bad.Span(r.KeyError.Error()))
	}
	s.drawKeyLine(head, keyPane, s.bench.Key)
}

func drawKeyHints(c canvas.Canvas, setup workbench.Setup) {
	lines := [][2]string{
		{"/", "test a key: see its hashes and bits"},
		{"a", "add a key of your own"},
		{"f", "find a false positive"},
		{"p", "plan a filter, as in 50M keys at 1%"},
		{"n", "add the next generated key"},
		{"c", "find a key that collided"},
		{"+", "zoom in, down to single bits"},
		{"v", "charts, and a hash step by step"},
	}
	if setup.Feed() != nil || setup.Column() != nil {
		lines = [][2]string{lines[0], lines[2], {"w", "write the filter to a file"}, lines[6]}
	}
	for y, line := range lines {
		c.Line(y).Cell(2, canvas.Accent, line[0]).Put(canvas.Muted, line[1])
	}
}
