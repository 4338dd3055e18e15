package network

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/around"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// A whyView explains one user to the viewer: in a pane where there is room, and in a dialog.
type whyView struct {
	reading     *screen.Task
	asked       question
	explanation trust.Explanation
	top         int
}

type question struct {
	scene workspace.Scene
	user  model.Name
}

func (s *Screen) explain() {
	if s.Selected() == "" {
		s.askWhy()
		return
	}
	s.mode = explaining
	s.why.refresh(s.scene, s.Selected())
}

func (s *Screen) askWhy() {
	s.askExisting("why would "+string(s.scene.Focus)+" trust", "explain", func(user model.Name) {
		if user == s.scene.Focus {
			s.env.Say("Nobody is in their own map.")
			return
		}
		s.mode = explaining
		s.why.refresh(s.scene, user)
	})
}

func (w *whyView) refresh(scene workspace.Scene, user model.Name) {
	want := question{scene, user}
	if want == w.asked || w.reading.Running() && user == w.asked.user && scene.Focus == w.asked.scene.Focus {
		return
	}
	if user != w.asked.user {
		w.top = 0
	}
	w.asked = want
	screen.Run(w.reading, func(ctx context.Context) (e trust.Explanation, err error) {
		err = scene.ViewFocus(func(v *trust.View, viewer model.UserID) error {
			id, found, err := v.Find(user)
			if found && id != viewer {
				e, err = v.Why(ctx, viewer, id, around.Candidates)
			}
			return err
		})
		if errors.Is(err, trust.ErrNoContext) {
			err = nil
		}
		return e, err
	}, func(e trust.Explanation) { w.explanation = e })
}

// about returns the explanation, if it is the one for these two.
func (w *whyView) about(viewer, user model.Name) (trust.Explanation, bool) {
	own := w.explanation.Own
	return w.explanation, own.From == viewer && own.To == user
}

func (w *whyView) scroll(delta int) { w.top += delta }

// drawPane keeps the last explanation up until the next has come, so that it does not flicker.
func (w *whyView) drawPane(c canvas.Canvas, o *workspace.Outlook, selected model.Name) {
	if o == nil || selected == "" || w.explanation.Own.To == "" {
		c.Pane("Why", false)
		return
	}
	w.drawWords(c.Pane("Why "+string(w.explanation.Own.To), false).Pad(1))
}

func (w *whyView) drawDialog(c canvas.Canvas, walk func(model.Name)) {
	viewer := w.asked.scene.Focus
	e, ok := w.about(viewer, w.asked.user)
	ring, _ := e.Ring()
	height := max(5*int(ring)+8, len(e.Chains)+8, len(e.Vouchers)+len(e.Warnings)+4)
	inside := c.Dialog(fmt.Sprintf("Why would %s trust %s?", viewer, w.asked.user), min(c.W-4, 130), min(c.H-2, height))
	if !ok {
		return
	}
	if len(e.Chains) == 0 {
		w.drawWords(inside)
		return
	}
	cols := inside.Cols(canvas.Flex(1), 2, canvas.Flex(1))
	w.drawWords(cols[2])
	picture := chainPicture(e)
	picture.OnClick = walk
	picture.Draw(cols[0].Below(1))
	cols[0].Text(0, 0, canvas.Muted, widget.Counted(e.ChainCount, "shortest chain")+" of "+widget.Counted(len(e.Chains[0])-1, "step"))
}

// drawWords gives the conclusion, and what each friend says: the warnings first, since they are few.
func (w *whyView) drawWords(c canvas.Canvas) {
	e := w.explanation
	c = c.Below(c.Paragraph(canvas.Plain.Span(e.String()+".")) + min(c.H/10, 1))
	heard := slices.Concat(e.Warnings, e.Vouchers)
	longest := 0
	for _, t := range heard {
		longest = min(max(longest, canvas.Width(string(t.Word.From))), c.W/3)
	}
	width := min(longest+len("✓ vouches weight 1234 2006-01-02  "), c.W-1)
	columns := max((c.W-1)/max(width, 1), 1)
	rows := max((len(heard)+columns-1)/columns, min(len(heard), c.H))
	w.top = max(min(w.top, rows-c.H), 0)
	for i, t := range heard {
		if y := i%rows - w.top; 0 <= y && y < c.H {
			drawWord(c.Sub(i/rows*width, y, width, 1).Line(0), t.Word, longest)
		}
	}
	widget.ScrollBar(c.Sub(c.W-1, 0, 1, c.H), w.top, rows)
	c.OnScroll(w.scroll)
}

func drawWord(pen *canvas.Pen, word model.Change, nameWidth int) {
	sign, verb := canvas.Good.Span("✓ "), " vouches "
	if word.Weight < 0 {
		sign, verb = canvas.Bad.Span("✗ "), " warns   "
	}
	pen.Spans(sign).Cell(nameWidth, canvas.Plain, string(word.From)).Put(sign.Style, verb)
	pen.Put(canvas.Muted, "weight ").Cell(4, canvas.Plain, word.Weight.String()).Skip(1)
	if word.Time.Known() && pen.Room() >= len(time.DateOnly) {
		pen.Put(canvas.Muted, widget.Day(word.Time))
	}
}

// chainPicture draws the shortest chains, and beside them the friends who warn.
func chainPicture(e trust.Explanation) around.Picture {
	if len(e.Chains) == 0 {
		return around.Picture{}
	}
	layers := make([]around.Layer, len(e.Chains[0]))
	links := map[[2]model.Name]around.Link{}
	add := func(chain trust.Chain, last around.Link, style canvas.Style, pinned bool) {
		for i, name := range chain {
			if !slices.ContainsFunc(layers[i].Nodes, func(n around.Node) bool { return n.Name == name }) {
				layers[i].Nodes = append(layers[i].Nodes, around.Node{Name: name, Style: style, Pinned: pinned})
			}
			if i > 0 {
				links[[2]model.Name{chain[i-1], name}] = last
			}
		}
	}
	for i, chain := range e.Chains {
		add(chain, around.Lit, canvas.Plain, i == 0)
	}
	if len(layers) == 3 {
		for i, t := range e.Warnings {
			add(trust.Chain{e.Own.From, t.Word.From, e.Own.To}, around.Warning, canvas.Bad, i == 0)
			links[[2]model.Name{e.Own.From, t.Word.From}] = around.Quiet
		}
		layers[1].Total = len(e.Vouchers) + len(e.Warnings)
	}
	for i := 1; i < len(layers); i++ {
		layers[i].Label = trust.Ring(i - 1).String()
	}
	layers[0].Nodes[0] = around.Viewer(e.Own.From)
	layers[len(layers)-1].Nodes[0].Style = canvas.Accent | canvas.Bold
	return around.Picture{Layers: layers, Link: func(_ int, from, to model.Name) (around.Link, bool) {
		link, linked := links[[2]model.Name{from, to}]
		return link, linked
	}}
}
