package web

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

const (
	// A ripple takes so many frames to the subject of its change, then to the furthest follower, and then stays.
	framesToSubject, framesToFollowers, framesAtRest = 6, 18, 12
	mostRipples                                      = 3
	// mostReached is how many followers a ripple is drawn to. More would hide the picture.
	mostReached = 150
)

// ripples show changes going from their authors out to the followers, whose maps they change.
// A stream never waits for them: while there are enough, changes go unshown.
type ripples struct {
	all     []*ripple
	clock   *screen.Timer
	reading *screen.Task
	// last is the newest change that has been seen, once seen is set.
	last     model.Seq
	seen     bool
	selected model.Name
}

type ripple struct {
	change          model.Change
	author, subject forcelayout.Point
	followers       int
	reached         []forcelayout.Point
	furthest        float32
	frame           int
}

func (r *ripples) stop() {
	r.clock.Stop()
	r.reading.Cancel()
	r.all, r.seen = nil, false
}

func (r *ripples) refresh(scene *webview.Scene, feed []session.Edit, selected model.Name) {
	if selected != r.selected { // the status line is needed for them
		r.selected, r.all = selected, nil
	}
	var newest session.Edit
	if len(feed) > 0 {
		newest = feed[len(feed)-1]
	}
	receipt := newest.Receipt
	if !r.seen {
		r.last, r.seen = receipt.Seq, true
	}
	author, hasAuthor := scene.Shown(receipt.Change.From)
	subject, hasSubject := scene.Shown(receipt.Change.To)
	if receipt.Seq == r.last || !hasAuthor || !hasSubject || len(r.all) == mostRipples || r.reading.Running() {
		return
	}
	r.last = receipt.Seq
	screen.Run(r.reading, func(context.Context) (*ripple, error) {
		one := &ripple{change: receipt.Change, author: scene.Point(author), subject: scene.Point(subject)}
		if (receipt.Change.Weight > 0) != (receipt.Undo.Weight > 0) { // only a trustmap counts for followers
			one.reach(scene, webview.Authors(&scene.Trusts, author))
		}
		return one, nil
	}, func(one *ripple) {
		r.all = append(r.all, one)
		if !r.clock.Running() {
			r.clock.Every(screen.FrameTime, r.advance)
		}
	})
}

func (r *ripple) reach(scene *webview.Scene, followers []model.UserID) {
	r.followers = len(followers)
	for i := 0; i < len(followers); i += len(followers)/mostReached + 1 {
		at := scene.Point(followers[i])
		r.reached, r.furthest = append(r.reached, at), max(r.furthest, at.Sub(r.author).Length())
	}
}

func (r *ripples) advance() {
	r.all = slices.DeleteFunc(r.all, func(one *ripple) bool {
		one.frame++
		return one.frame > framesToSubject+framesToFollowers+framesAtRest
	})
	if len(r.all) == 0 {
		r.clock.Stop()
	}
}

func (r *ripple) style() canvas.Style {
	if r.change.Weight > 0 {
		return canvas.Good | canvas.Bold
	}
	return canvas.Bad | canvas.Bold
}

// draw moves a dot from the author towards each user whom the change reaches. Once it has arrived, that user's cell is drawn in reverse.
func (r *ripples) draw(c canvas.Canvas, viewport *webview.Viewport, b *board) {
	spark := func(from, to forcelayout.Point, gone float32, style canvas.Style) {
		cell, inView := viewport.Cell(from.Add(to.Sub(from).Times(min(gone, 1))))
		switch {
		case !inView || b.ownerAt(cell) < nobody: // a tag stands for nobody in particular
		case gone >= 1:
			c.Sub(cell.X, cell.Y, 1, 1).Restyle(canvas.Reverse | canvas.Bold)
		case b.ownerAt(cell) == nobody:
			c.Set(cell.X, cell.Y, style, '•')
		}
	}
	for _, one := range r.all {
		spark(one.author, one.author, 1, one.style())
		spark(one.author, one.subject, float32(one.frame)/framesToSubject, one.style())
		if front := one.furthest * float32(one.frame-framesToSubject) / framesToFollowers; front > 0 {
			for _, to := range one.reached {
				spark(one.author, to, front/max(to.Sub(one.author).Length(), 1e-6), canvas.Bold)
			}
		}
	}
}

// describe writes what the newest ripple stands for, if there is one.
func (r *ripples) describe(pen *canvas.Pen, names *naming.Directory) bool {
	if len(r.all) == 0 {
		return false
	}
	one, reach := r.all[len(r.all)-1], ""
	if one.followers > 0 {
		reach = ", which reaches " + format.Counted(one.followers, "follower")
	}
	pen.Put(one.style(), names.FitChange(one.change, pen.Room()-len(reach))).Put(canvas.Plain, reach)
	return true
}
