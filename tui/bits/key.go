package bits

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// askKey opens the key's line, whose text is examined as it is typed.
func (s *Screen) askKey(q widget.Question) {
	s.revealKey()
	before := s.bench.Key
	q.Placeholder = "any text"
	q.Changed = func(text string) { s.bench.Key = text }
	q.Cancel = func() { s.bench.Key = before }
	s.keyLine.Ask(q)
}

func (s *Screen) revealKey() {
	if s.layout.key.H == 0 {
		s.bench.View = workbench.GridView
	}
}

func (s *Screen) askTest() {
	s.askKey(widget.Question{Label: "test", Verb: "keep", Accept: func(string) {}})
}

// askAdd offers the key that has just been found absent.
func (s *Screen) askAdd() {
	q := widget.Question{Label: "add", Verb: "add", Accept: func(key string) { s.try(s.bench.Add(key)) }}
	if r := s.bench.Current(); r != nil && r.Verdict != workbench.Present {
		q.Text = s.bench.Key
	}
	s.askKey(q)
}

// showNext examines the example that follows the present key.
func (s *Screen) showNext(examples []string) {
	s.revealKey()
	s.bench.Key = examples[(slices.Index(examples, s.bench.Key)+1)%len(examples)]
}

func (s *Screen) drawKey(c canvas.Canvas) {
	title, r := "Key", s.bench.Reading
	if encoding := s.bench.Setup().Config.Encoding; encoding != bloom.UTF8 {
		title += ", as " + encoding.String()
	}
	inside := c.Pane(title, s.keyLine.Open()).Pad(1)
	if !s.keyLine.Open() {
		inside.Row(0).OnClick(func(int, int) { s.askTest() })
	}
	if s.bench.Key == "" && !s.keyLine.Open() {
		s.drawInvitation(inside)
		return
	}
	head := inside.Line(0)
	if r != nil && r.Verdict != workbench.NoKey {
		head.Right(verdictStyles[r.Verdict]|canvas.Bold, " "+verdictGlyphs[r.Verdict]+" "+r.Verdict.String())
		s.drawProbes(inside.Below(1), r)
		c.Caption(canvas.Muted, reason(r))
	} else if r != nil && r.KeyError != nil {
		inside.Below(1).Paragraph(canvas.Bad.Span(r.KeyError.Error()))
	}
	if s.keyLine.Open() {
		s.keyLine.DrawLine(head.Take(head.Room()))
	} else {
		head.Put(canvas.Bold, tail(s.bench.Key, head.Room()))
	}
}

var (
	verdictGlyphs = [...]string{workbench.Absent: "○", workbench.Present: "✓", workbench.FalsePositive: "✗", workbench.Maybe: "?"}
	verdictStyles = [...]canvas.Style{
		workbench.Absent: canvas.Info, workbench.Present: canvas.Good, workbench.FalsePositive: canvas.Bad, workbench.Maybe: canvas.Warn,
	}
)

func (s *Screen) drawInvitation(c canvas.Canvas) {
	lines := [][2]string{
		{"/", "test a key: see its hashes and bits"},
		{"a", "add a key of your own"},
		{"f", "find a false positive"},
		{"p", "plan a filter, as in 50M keys at 1%"},
		{"n", "add the next generated key"},
		{"c", "find a key that collided"},
	}
	for y, line := range lines {
		c.Line(y).Cell(2, canvas.Accent, line[0]).Put(canvas.Muted, line[1])
	}
}

// reason explains a verdict.
func reason(r *workbench.Reading) string {
	others, unset := map[string]bool{}, 0
	for _, p := range r.Probes {
		if others[p.SetBy] = true; !p.Set {
			unset++
		}
	}
	switch {
	case r.Stage == workbench.Adding:
		return "so far: keys are still being added"
	case unset > 0:
		return fmt.Sprintf("%d of %d clear; adding it would set all", unset, len(r.Probes))
	case r.Stage < workbench.Finished:
		return fmt.Sprintf("going through the keys %.0f%%", 100*r.Progress)
	case r.Verdict == workbench.Maybe:
		return "all set; a file cannot tell by whom"
	case r.Verdict == workbench.FalsePositive:
		return "never added: " + widget.Counted(len(others), "other key") + " set its bits"
	case !others[r.Request.Key]:
		return "added, but set no new bit: not counted"
	}
	return "added, so it will always pass"
}

func (s *Screen) drawProbes(c canvas.Canvas, r *workbench.Reading) {
	probes := r.Probes
	if len(probes) > c.H && c.H > 0 {
		probes = probes[:c.H-1]
		pen := c.Line(c.H-1).Putf(canvas.Muted, "%d more ", len(r.Probes)-len(probes))
		for _, p := range r.Probes[len(probes):] {
			pen.Spans(probeMark(p))
		}
	}
	config := r.Request.Config
	indexWidth := len(widget.Count(config.Bits - 1))
	for y, p := range probes {
		pen := c.Line(y).Number(len(strconv.Itoa(len(probes))), canvas.Faint, strconv.Itoa(y+1)).Skip(1)
		pen.Put(canvas.Muted, hashText(config, p.Hash, c.W-indexWidth >= 50)).Put(canvas.Faint, " → ")
		pen.Number(indexWidth, canvas.Plain, widget.Count(p.Index)).Skip(1).Spans(probeMark(p)).Skip(1)
		if config.Kind == bloom.Counting && p.Set {
			pen.Putf(canvas.Plain, "×%d ", p.Counter)
		}
		c.Row(y).OnClick(func(int, int) { s.showBit(p.Index) })
		s.drawSetter(pen, p, r.Request.Key)
	}
}

func (s *Screen) drawSetter(pen *canvas.Pen, p workbench.Probe, key string) {
	switch {
	case !p.Set:
		pen.Put(canvas.Bad, "clear")
	case p.SetBy == "":
		pen.Put(canvas.Muted, "set")
	case p.SetBy == key:
		pen.Put(canvas.Good, "set by this key")
	default:
		name := pen.Put(canvas.Muted, "by ").Take(pen.Room())
		name.Text(0, 0, canvas.Plain, tail(p.SetBy, name.W))
		name.OnClick(func(int, int) { s.bench.Key = p.SetBy })
	}
}

func probeMark(p workbench.Probe) canvas.Span {
	mark := widget.Probed(0, p.Set)
	return mark.Style.Span(string(mark.Glyph))
}

// hashText writes Java's hash as Java prints it, and others in hexadecimal.
func hashText(config bloom.Config, hash uint64, roomy bool) string {
	switch {
	case config.Kind == bloom.SplitBlock || config.Hash == bloom.Guava32:
		return fmt.Sprintf("%08x", hash)
	case config.Hash == bloom.Java:
		return fmt.Sprintf("%11d", int32(hash))
	case roomy:
		return fmt.Sprintf("%016x", hash)
	}
	return fmt.Sprintf("%06x…", hash>>40)
}
