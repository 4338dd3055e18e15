package network

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A whyView explains one user to the viewer, in a dialog.
type whyView struct {
	reading     *screen.Query
	key         whyKey
	explanation trust.Explanation
	opinions    opinionList

	counting *screen.Query
	// independent is how many chains share no user, once they have been counted for this key.
	independent int
}

type whyKey struct {
	session.Place
	viewer, user model.Name
}

func (s *Screen) explain() {
	if s.selected() == "" {
		s.askWhy()
		return
	}
	s.mode = explaining
	s.why.refresh(s.state, s.selected())
}

func (s *Screen) askWhy() {
	s.prompt.AskUser(s.searching, s.state.Place, "why would "+s.state.Names().Show(s.state.Focus)+" trust", "explain", func(user model.Name) {
		if user == s.state.Focus {
			s.env.Say("Nobody is in their own map.")
			return
		}
		s.mode = explaining
		s.why.refresh(s.state, user)
	})
}

func (w *whyView) refresh(state session.State, user model.Name) {
	if key := (whyKey{state.Place, state.Focus, user}); key != w.key {
		w.key, w.opinions, w.independent = key, opinionList{}, 0
		w.counting.Reset()
	}
	screen.Read(w.reading, w.key, state.Revision, func(ctx context.Context) (trust.Explanation, error) {
		return networkview.Why(ctx, state, user, around.Candidates)
	}, func(e trust.Explanation) { w.explanation = e })
}

// count is apart from refresh, since it can take far longer and only the dialog shows it.
func (w *whyView) count(state session.State) {
	user := w.key.user
	screen.Read(w.counting, w.key, state.Revision, func(ctx context.Context) (int, error) {
		return networkview.IndependentChains(ctx, state, user)
	}, func(chains int) { w.independent = chains })
}

// about returns the explanation, if it is the one for these two.
func (w *whyView) about(viewer, user model.Name) (trust.Explanation, bool) {
	own := w.explanation.Own
	return w.explanation, own.From == viewer && own.To == user
}

func (w *whyView) drawDialog(c canvas.Canvas, predictor *predictor, walk func(model.Name)) {
	viewer, names := w.key.viewer, w.key.Names()
	e, ok := w.about(viewer, w.key.user)
	ring, _ := e.Ring()
	height := max(5*int(ring)+8, len(e.Chains)+8, len(e.Vouchers)+len(e.Warnings)+6)
	width, predictionRows := min(c.W-4, 130), 0
	prediction := predictor.about(w.key.user)
	if predictor.refusal() == nil {
		predictionRows = min(prediction.height(width), max(c.H-2-height, c.H/4)) + 1
	}
	inside := c.Dialog(names.FitPair("Why would %s trust %s?", viewer, w.key.user, width), width, min(c.H-2, height+predictionRows))
	if !ok {
		return
	}
	rows := inside.Rows(canvas.Flex(1), predictionRows)
	rows[1].Row(0).Fill(canvas.Faint, '─')
	prediction.draw(rows[1].Below(1))
	inside = rows[0]
	if len(e.Chains) == 0 {
		w.drawOpinions(inside)
		return
	}
	cols := inside.Cols(canvas.Flex(1), 2, canvas.Flex(1))
	w.drawOpinions(cols[2])
	picture := chainPicture(e)
	picture.Names, picture.OnClick = names, walk
	picture.Draw(cols[0].Below(1))
	heading := e.CountedChains()
	if steps := " of " + format.Counted(len(e.Chains[0])-1, "step"); len(heading+steps) <= cols[0].W {
		heading += steps
	}
	cols[0].Text(0, 0, canvas.Muted, heading)
}

// drawOpinions gives the conclusion, and what each friend says.
func (w *whyView) drawOpinions(c canvas.Canvas) {
	e := w.explanation
	var opinions []model.Change
	for _, t := range slices.Concat(e.Warnings, e.Vouchers) {
		opinions = append(opinions, t.Word)
	}
	text := []canvas.Span{canvas.Plain.Span(w.key.Names().Conclusion(e) + ".")}
	switch {
	case w.independent > 0:
		text = append(text, canvas.Muted.Span("\n"+trust.DescribeIndependent(w.independent)+"."))
	case len(e.Chains) > 0 && w.counting.Running():
		text = append(text, canvas.Warn.Span("\nCounting the independent chains…"))
	}
	w.opinions.draw(c.Below(c.Paragraph(text...)+1), w.key.Names(), opinions)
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
	for i, chain := range drawnChains(e) {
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

// drawnChains returns the shortest chains, those through vouchers in the order in which they are listed.
func drawnChains(e trust.Explanation) (chains []trust.Chain) {
	if len(e.Chains[0]) != 3 {
		return e.Chains
	}
	for _, t := range e.Vouchers[:min(len(e.Vouchers), around.Candidates)] {
		chains = append(chains, trust.Chain{e.Own.From, t.Word.From, e.Own.To})
	}
	return chains
}
