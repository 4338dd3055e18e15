package network

import (
	"fmt"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

const (
	// In each stage the lines move for some frames, and then stay while its sentence is read.
	movingFrames = 10
	readingTime  = 1100 * time.Millisecond
	// streamGap is the quiet after which changes no longer count as a stream.
	streamGap = time.Second
)

// An animation goes through the stages of a change that has been made. It only highlights: the
// panes show their final values from the first frame, so nothing ever waits for it.
type animation struct {
	timer *screen.Timer // any key stops it
	// streaming runs while changes come too fast to be followed one by one.
	streaming *screen.Timer

	// place and newest tell which edits have been seen.
	place  session.Place
	newest model.Seq

	edit  *session.Edit // nil unless one is being animated
	stage networkview.Stage
	frame int
	// before is the map from just before the edit, if that was on screen.
	before *networkview.Map
}

func (a *animation) running() bool { return a.edit != nil && a.timer.Running() }

func (a *animation) stop() {
	if a.running() {
		a.timer.Stop()
	}
	a.edit, a.before = nil, nil
}

// refresh starts to animate the newest edit, if it has not been seen and is not part of a stream. It starts
// nothing while something else is playing. maps are the one on screen and the one before it.
func (a *animation) refresh(place session.Place, feed []session.Edit, playing bool, maps ...*networkview.Map) {
	seq := func(back int) model.Seq {
		if back > len(feed) {
			return 0
		}
		return feed[len(feed)-back].Receipt.Seq
	}
	samePlace, seen, wasRunning := place == a.place, a.newest, a.running()
	a.place, a.newest = place, seq(1)
	if samePlace && a.newest == seen && wasRunning {
		return
	}
	a.stop()
	switch {
	case !samePlace || a.newest == seen || len(feed) == 0 || playing:
	case wasRunning || a.streaming.Running() || len(feed) > 1 && seq(2) != seen:
		a.streaming.After(streamGap, func() {})
	default:
		a.edit, a.stage, a.frame = &feed[len(feed)-1], 0, 0
		if i := slices.IndexFunc(maps, func(m *networkview.Map) bool { return m != nil && m.Seq == a.newest-1 }); i >= 0 {
			a.before = maps[i]
		}
		a.wait()
	}
}

// hide stops the animation. Edits that are made while the screen is hidden will not be animated.
func (a *animation) hide() {
	a.stop()
	a.place = session.Place{}
}

func (a *animation) wait() {
	if a.frame < movingFrames {
		a.timer.After(screen.FrameTime, func() {
			a.frame++
			a.wait()
		})
		return
	}
	a.timer.After(readingTime, func() {
		a.stage, a.frame = a.stage+1, 0
		if a.stage < networkview.Stages {
			a.wait()
		}
	})
}

// done returns how far the lines of a stage have moved, from 0 to 1.
func (a *animation) done(stage networkview.Stage) float64 {
	return min(max(float64(a.stage-stage)+float64(a.frame)/movingFrames, 0), 1)
}

// mapToDraw returns the map from before the edit while lines are leaving it, and otherwise the present one.
func (a *animation) mapToDraw(now *networkview.Map) *networkview.Map {
	if !a.running() || a.before == nil || !a.before.Shows(now.State, now.Depth) || a.before.Around == nil || now.Seq > a.newest {
		return now
	}
	r, last := a.edit.Receipt, networkview.InTrustmap
	if r.Change.From == now.State.Focus && r.Undo.Weight > 0 {
		last = networkview.InOwnMap
	}
	if withdrawn := r.Undo.Weight != 0 && r.Undo.Verb() != r.Change.Verb(); withdrawn && a.done(last) < 1 {
		return a.before
	}
	return now
}

// gain returns 1 if the edit made a friend, -1 if it lost one, and otherwise 0, with the colour for that.
func (a *animation) gain() (int, canvas.Style) {
	gain := networkview.FriendsGained(a.edit.Receipt)
	if gain > 0 {
		return gain, canvas.Good
	}
	return gain, canvas.Warn
}

// lights reports whether this is the stage in which the edit reaches a viewer's map.
func (a *animation) lights(viewer model.Name) bool {
	return a.running() && a.stage != networkview.InTrustmap && (a.stage == networkview.InOwnMap) == (a.edit.Receipt.Change.From == viewer)
}

func (a *animation) look(now *networkview.Map, click func(model.Name)) around.Look {
	leaving := a.mapToDraw(now) != now
	return around.Look{
		Node:    func(name model.Name, style canvas.Style) canvas.Style { return a.node(now, name, style) },
		Line:    func(s around.Statement) around.Stroke { return a.line(s, now.State.Focus, leaving) },
		OnClick: click,
	}
}

func (a *animation) node(now *networkview.Map, name model.Name, style canvas.Style) canvas.Style {
	change := a.edit.Receipt.Change
	_, colour := a.gain()
	move, moved := now.Moves[name]
	follows := now.Around != nil && slices.Contains(now.Around.Statements, networkview.Statement{From: name, To: change.From})
	switch {
	case a.stage == networkview.InTrustmap && name == change.To,
		a.stage == networkview.InOwnMap && name == change.From,
		a.stage == networkview.InFollowersMaps && follows,
		moved && a.lights(now.State.Focus):
		return colour | canvas.Bold | style&canvas.Reverse
	case a.stage == networkview.InTrustmap && moved && !move.Before.Listed && move.After.Ring != trust.Direct:
		return canvas.Muted
	}
	return style
}

// line draws the statement itself, then those of its subject, which the author's map counts, and then those of the author's followers.
func (a *animation) line(s around.Statement, viewer model.Name, leaving bool) (stroke around.Stroke) {
	change := a.edit.Receipt.Change
	gain, colour := a.gain()
	var stage networkview.Stage
	switch {
	case s.From == change.From && s.To == change.To:
		stage = networkview.InTrustmap
	case s.From == change.To && s.To != change.From && gain != 0:
		stage = networkview.InOwnMap
	case s.To == change.From && !s.Distrust:
		stage = networkview.InFollowersMaps
	default:
		return stroke
	}
	if stage == a.stage {
		stroke = around.Stroke{Style: colour, Heavy: a.done(stage)}
	}
	// The viewer's friends bring their lines into the drawing, and take them out of it.
	if stage == networkview.InTrustmap || stage == networkview.InOwnMap && change.From == viewer {
		if leaving {
			stroke.Heavy, stroke.Missing = min(stroke.Heavy*movingFrames, 1), a.done(stage)
		} else if gain > 0 || stage == networkview.InTrustmap && a.before != nil && a.edit.Receipt.Undo.Weight == 0 {
			stroke.Missing = 1 - a.done(stage)
		}
	}
	return stroke
}

// drawCaption says, over a border, what happens in the present stage.
func (a *animation) drawCaption(row canvas.Canvas) {
	if !a.running() {
		return
	}
	_, colour := a.gain()
	row.Pad(1).Fill(canvas.Faint, '─') // the panes' own captions would show through
	pen := row.Pad(1).Line(0).Put(colour|canvas.Reverse|canvas.Bold, fmt.Sprintf(" Step %d of %d ", a.stage+1, networkview.Stages))
	pen.Put(canvas.Bold, " "+networkview.DescribeStage(*a.edit, a.stage, a.place.Names(), pen.Room()-2)+" ")
	if skip := " any key skips "; len(skip) < pen.Room() {
		pen.Right(canvas.Muted, skip)
	}
}
