package bits

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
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
	if !s.layout.key.shown {
		s.bench.View = workbench.GridView
	}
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

func (s *Screen) drawKey(c canvas.Canvas) {
	idle := s.bench.Key == "" && !s.keyLine.Open()
	setup := s.bench.Setup()
	switch {
	case idle && setup.HasParts() && !s.layout.shows(workbench.CapacityView):
		c.Caption(canvas.Muted, s.drawParts(c.Pane(setup.ViewNames()[workbench.CapacityView], false).Pad(1)))
		return
	case idle && (s.bench.Streaming || setup.Feed() != nil) && !s.layout.latest.shown:
		s.drawLatest(c)
		return
	}
	title, r := "Key", s.bench.Reading
	if setup.Config.EncodingAssumed {
		title += ", as " + setup.Encoder().String() + " (assumed)"
	} else if setup.Encoder() != bloom.UTF8 {
		title += ", as " + setup.Encoder().String()
	}
	inside := c.Pane(title, s.keyLine.Open()).Pad(1)
	if !s.keyLine.Open() {
		inside.Row(0).OnClick(func(int, int) { s.askTest() })
	}
	if idle {
		drawKeyHints(inside, setup)
		return
	}
	head := inside.Line(0)
	if r != nil && r.Verdict != workbench.NoKey {
		s.drawProbes(inside.Below(1), r)
		if r.Request.Key == s.bench.Key { // never one key's verdict beside another
			verdict := verdictOf(r)
			head.Right(verdict.Style|canvas.Bold, " "+verdict.Text)
			c.Caption(canvas.Muted, reason(r))
		}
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

// verdictOf claims no more than the file allows: under another encoding the key may be there.
func verdictOf(r *workbench.Reading) canvas.Span {
	if c := r.Request.Config; r.Verdict == workbench.Absent && c.EncodingAssumed {
		return canvas.Warn.Span("? absent as " + c.Encoding.String())
	}
	return verdictStyles[r.Verdict].Span(verdictGlyphs[r.Verdict] + " " + r.Verdict.String())
}

func drawKeyHints(c canvas.Canvas, setup workbench.Setup) {
	lines := [][2]string{
		{"/", "test a key: see its hashes and bits"},
		{"a", "add a key of your own"},
		{"f", "find a false positive"},
		{"p", "plan a filter, as in 50M keys at 1%"},
		{"n", "add the next generated key"},
		{"c", "find a key that a count loses"},
		{"+", "zoom in, down to single bits"},
		{"v", "chart, spread and capacity table"},
	}
	if setup.Feed() != nil || setup.Column() != nil {
		lines = [][2]string{lines[0], lines[2], {"w", "write the filter to a file"}, lines[6]}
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
	case len(r.PassesAs) > 0:
		return "it passes as " + r.PassesAs[0].String() + ": e tries that"
	case unset > 0 && r.Request.Config.EncodingAssumed:
		return "the file does not say; e tries others"
	case r.Parts != nil && r.Stage != workbench.Tracing:
		return partsReason(r)
	case unset > 0:
		return fmt.Sprintf("%d of %d clear: it was never added", unset, len(r.Probes))
	case r.Stage == workbench.Tracing:
		return "going through the keys " + format.WholePercent(r.Progress)
	case r.Verdict == workbench.Maybe:
		return "all set, but nothing tells by whom"
	case r.Verdict == workbench.FalsePositive:
		return "never added: " + format.Counted(len(others), "other key") + " set its bits"
	case !others[r.Request.Key]:
		return "set no new bit, so a count loses it"
	}
	return "added, so it will always pass"
}

func (s *Screen) drawProbes(c canvas.Canvas, r *workbench.Reading) {
	probes := r.Probes
	if len(probes) > c.H && c.H > 0 {
		probes = probes[:c.H-1]
		pen := c.Line(c.H-1).Putf(canvas.Muted, "%d more ", len(r.Probes)-len(probes))
		for _, p := range r.Probes[len(probes):] {
			pen.Spans(glyphOf(widget.Probed(0, p.Set)))
		}
	}
	config := r.Request.Config
	indexWidth := len(format.Count(r.Bits - 1))
	for y, p := range probes {
		pen := c.Line(y).Number(len(strconv.Itoa(len(probes))), canvas.Faint, strconv.Itoa(y+1)).Skip(1)
		if room := c.W - indexWidth; room >= 28 {
			pen.Put(canvas.Muted, hashText(config, p.Hash, room >= 44)).Put(canvas.Faint, " → ")
		}
		pen.Number(indexWidth, canvas.Plain, format.Count(p.Index)).Skip(1).Spans(glyphOf(widget.Probed(0, p.Set))).Skip(1)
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
		pen.Put(canvas.Good, fitting(pen.Room(), "set by this key", "by this key"))
	default:
		name := pen.Put(canvas.Muted, "by ").Take(pen.Room())
		name.Text(0, 0, canvas.Plain, tail(p.SetBy, name.W))
		name.OnClick(func(int, int) { s.bench.Key = p.SetBy })
	}
}

// hashText writes Java's hash as Java prints it, and others in hexadecimal.
func hashText(config bloom.Config, hash uint64, roomy bool) string {
	switch {
	case config.Kind == bloom.SplitBlock || config.Hash == bloom.Guava32 || config.Hash == bloom.Spark1:
		return fmt.Sprintf("%08x", hash)
	case config.Hash == bloom.Java:
		return fmt.Sprintf("%11d", int32(hash))
	case roomy:
		return fmt.Sprintf("%016x", hash)
	}
	return fmt.Sprintf("%06x…", hash>>40)
}
