package network

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A whatIfView shows what a change would do, before it is made.
type whatIfView struct {
	viewer  model.Name
	preview trust.Preview
	list    widget.List
}

func (s *Screen) askWhatIf() {
	s.askWhatIfLine("trust " + shellwords.Quote(s.state.Names().Short(s.state.Focus)) + " ")
}

func (s *Screen) askWhatIfLine(line string) {
	state := s.state
	s.prompt.Ask(widget.Question{
		Label: "what if", Text: line, Verb: "preview",
		Changed: func(string) { s.prompt.SuggestLine(s.searching, state.Place, widget.ChangeForms) },
		Accept: func(line string) {
			change, err := changeline.Parse(line)
			if err != nil {
				s.askWhatIfLine(line)
				s.env.Fail(err)
				return
			}
			s.preview(state, users.TypedChange{Place: state.Place, Change: change})
		},
	})
}

func (s *Screen) preview(state session.State, typed users.TypedChange) {
	var doubt *users.Doubt
	screen.Run(s.searching, func(context.Context) (preview trust.Preview, err error) {
		var change model.Change
		if change, doubt, err = typed.Resolve(); doubt == nil && err == nil {
			preview, err = state.WhatIf(state.Focus, change)
		}
		return preview, state.Names().InError(err)
	}, func(preview trust.Preview) {
		if doubt != nil {
			s.prompt.AskWhom(s.env, typed, doubt, func(meant users.TypedChange) { s.preview(state, meant) })
			return
		}
		s.mode, s.whatIf = previewing, whatIfView{viewer: state.Focus, preview: preview}
		s.whatIf.list.SetLen(len(preview.Moves))
	})
	s.searching.HoldKeys()
}

func (s *Screen) makePreviewed() {
	s.mode = browsing
	receipt := s.whatIf.preview.Receipt
	s.apply(users.TypedChange{Place: s.state.Place, Change: receipt.Change, New: receipt.Created})
}

func (w *whatIfView) draw(c canvas.Canvas, names *naming.Directory) {
	r, moves := w.preview.Receipt, w.preview.Moves
	inside := c.Dialog("What if "+session.DescribeChange(names.InChange(r.Change))+"?", 76, 4+min(len(moves), 24))
	if !r.Changed() {
		inside.Text(0, 0, canvas.Plain, "Nothing would change: that is how things stand.")
		return
	}
	pen := inside.Line(0).Put(canvas.Muted, "It would reach the map of ").Put(canvas.Plain, names.Fit(r.Change.From, 16))
	if r.Followers > 0 {
		pen.Put(canvas.Muted, ", and of "+format.Counted(r.Followers, "follower")+": ")
		putNames(pen, canvas.Plain, names, w.preview.Reached, r.Followers)
	}
	if len(r.Created) > 0 {
		inside.Line(1).Put(canvas.Muted, "It would create ").Put(canvas.Plain, names.Join(r.Created, " and "))
	}
	pen = inside.Line(2).Put(canvas.Bold, names.Fit(w.viewer, 24)+"'s map").Put(canvas.Muted, ":")
	if len(moves) == 0 {
		pen.Put(canvas.Plain, " no difference")
	}
	countMoves(pen, moves)
	w.list.Draw(inside.Below(4), true, func(row canvas.Canvas, i int) {
		m, mark := moves[i], markOf(moves[i])
		row.Line(0).Cell(18, canvas.Plain, names.Fit(m.Name, 18)).Skip(1).Cell(5, mark.Style, mark.Text).
			Put(canvas.Muted, placement(m.Before)+" → ").Put(canvas.Plain, placement(m.After))
	})
}

func placement(s trust.Placement) string {
	switch {
	case !s.Listed:
		return "not listed"
	case s.Ring == trust.Direct && s.Vouchers == 0:
		return "direct"
	case s.Ring == trust.Direct:
		return "direct, " + format.Counted(s.Vouchers, "voucher")
	}
	return format.Counted(s.Vouchers, "voucher")
}
