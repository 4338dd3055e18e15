package web

import (
	"cmp"
	"image"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const (
	// Lines stop once they pass one cell in so many, or so many have been tried: more would be a tangle.
	cellsPerInk, mostTried = 2, 250
	// mostLeaving is how many of the selected user's statements with users out of view are drawn, each way.
	mostLeaving = 10
)

// A tally counts what a picture holds, and how much of it is drawn.
type tally struct{ users, named, statements, drawn int }

// A detail is the drawing of users one by one, with their statements.
type detail struct {
	*View
	owners map[model.UserID]owner
	chosen owner // the selected user's
	lines  []line
	tally
}

func (v *View) drawDetail(users []model.UserID) tally {
	d := detail{View: v, owners: make(map[model.UserID]owner, len(users)), tally: tally{users: len(users)}}
	importance := func(user model.UserID) uint64 {
		first := uint64(0)
		if name := v.scene.Users[user]; name == v.selected || name == v.state.Focus {
			first = 1 << 32
		}
		return first | uint64(v.scene.Prominence(user))
	}
	slices.SortFunc(users, func(a, b model.UserID) int {
		return cmp.Or(cmp.Compare(importance(b), importance(a)), cmp.Compare(a, b))
	})
	for _, user := range users {
		if own := v.mark(user, true); own != nobody {
			if d.owners[user] = own; v.scene.Users[user] == v.selected {
				d.chosen = own
			}
		}
	}
	d.gather(slices.Sorted(slices.Values(users)))
	// Names take at most a fifth of the cells, since lines have to go round them.
	for own, room := owner(1), len(v.board.cells)/5; int(own) <= len(v.board.marks) && room > 0; own++ {
		if width := v.name(own); width > 0 {
			d.named, room = d.named+1, room-width
		}
	}
	d.drawLines()
	return d.tally
}

func (d *detail) end(user model.UserID) end {
	if own := d.owners[user]; own != nobody {
		at := d.board.marks[own-1].at
		return end{own, image.Pt(at.X*webview.DotsAcross, at.Y*webview.DotsDown+2)}
	}
	return end{dots: d.viewport.Dots(d.scene.Point(user))}
}

// gather makes a line of each statement among the users in view, who are in order, and of some that the selected user has beyond it.
func (d *detail) gather(users []model.UserID) {
	for _, lists := range []*model.Adjacency{&d.scene.Distrusts, &d.scene.Trusts} {
		for _, from := range users {
			eachInBoth(lists.Of(from), users, func(to model.UserID) {
				if d.statements++; d.owners[from] == nobody || d.owners[to] == nobody {
					return
				}
				if mutual := lists.Holds(to, from); !mutual || from < to {
					d.add(lists, from, to, mutual)
				}
			})
		}
	}
	if d.chosen == nobody {
		return
	}
	user := d.board.marks[d.chosen-1].user
	var about authors
	if d.about.web == d.scene.Web && d.about.user == user {
		about = d.about
	}
	d.gatherLeaving(&d.scene.Distrusts, user, about.distrusting, users)
	d.gatherLeaving(&d.scene.Trusts, user, about.trusting, users)
}

// eachInBoth visits what two ordered lists share, in a time that goes by the shorter.
func eachInBoth(a, b []model.UserID, visit func(model.UserID)) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, user := range a {
		at, found := slices.BinarySearch(b, user)
		if b = b[at:]; found {
			visit(user)
		}
	}
}

func (d *detail) gatherLeaving(lists *model.Adjacency, user model.UserID, authors, inView []model.UserID) {
	for i, others := range [][]model.UserID{lists.Of(user), authors} {
		d.statements += len(others)
		eachInBoth(others, inView, func(model.UserID) { d.statements-- })
		for at := 0; at < len(others); at += len(others)/mostLeaving + 1 {
			other := others[at]
			switch _, visible := slices.BinarySearch(inView, other); {
			case visible:
			case i == 0:
				d.add(lists, user, other, lists.Holds(other, user))
			case !lists.Holds(user, other):
				d.add(lists, other, user, false)
			}
		}
	}
}

func (d *detail) add(lists *model.Adjacency, from, to model.UserID, mutual bool) {
	l := line{from: d.end(from), to: d.end(to), distrust: lists == &d.scene.Distrusts, mutual: mutual, style: canvas.Faint}
	switch ink := d.scene.Ink(from); {
	case l.distrust:
		l.style = canvas.Bad
	case d.isChosen(l):
		l.style = canvas.Plain
	case ink == d.scene.Ink(to) && d.scene.Scores == nil && ink != webview.Distrusted:
		l.style = styleOf(ink)
	}
	d.shorten(&l.from, l.to)
	d.shorten(&l.to, l.from)
	along := l.to.dots.Sub(l.from.dots)
	along = along.Mul(16).Div(max(along.X, -along.X, along.Y, -along.Y, 1))
	for _, e := range []end{l.from, l.to} {
		if e.owner != nobody {
			d.board.marks[e.owner-1].pull = d.board.marks[e.owner-1].pull.Add(along)
		}
		along = along.Mul(-1)
	}
	d.lines = append(d.lines, l)
}

// shorten brings an end that is far out of view to just outside it, in the same direction from the other.
func (d *detail) shorten(e *end, other end) {
	along := e.dots.Sub(other.dots)
	length := forcelayout.Point{X: float32(along.X), Y: float32(along.Y)}.Length()
	if most := d.board.size.X*webview.DotsAcross + d.board.size.Y*webview.DotsDown; e.owner == nobody && length > float32(most) {
		e.dots = other.dots.Add(along.Mul(most).Div(int(length)))
	}
}

func (d *detail) isChosen(l line) bool {
	return d.chosen != nobody && (l.from.owner == d.chosen || l.to.owner == d.chosen)
}

// drawLines draws the selected user's first, then distrust, and then the shortest.
func (d *detail) drawLines() {
	order := func(l line) int {
		along := l.to.dots.Sub(l.from.dots)
		order := along.X*along.X + along.Y*along.Y
		if !l.distrust {
			order += 1 << 26
		}
		if !d.isChosen(l) {
			order += 1 << 28
		} else if l.from.owner == nobody || l.to.owner == nobody {
			order += 1 << 27
		}
		return order
	}
	keys := make([]uint64, len(d.lines))
	for i, l := range d.lines {
		keys[i] = uint64(order(l))<<32 | uint64(i)
	}
	slices.Sort(keys)
	for _, key := range keys[:min(len(keys), mostTried)] {
		l := d.lines[uint32(key)]
		if d.board.ink*cellsPerInk > len(d.board.cells) {
			return
		}
		if !d.board.draw(l) {
			continue
		}
		if d.drawn++; l.mutual {
			d.drawn++
		}
	}
}
