package web

import (
	"image"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// mostLeaving is how many of the selected user's statements with users out of view are drawn, each way.
const mostLeaving = 4

// lineLimits says when lines stop: once they pass so many cells, or so many have been tried. A small web
// is laid out to leave room for its lines. In part of a large one they run all ways, and soon tangle.
func (d *detail) lineLimits() (cells, tries int) {
	if len(d.scene.Users) <= 2*webview.FewUsers {
		return len(d.board.cells) / 2, 250
	}
	return len(d.board.cells) / 7, 50
}

// A tally counts what a picture holds, and how much of it is drawn.
type tally struct{ users, named, statements, drawn int }

// A detail is the drawing of users one by one, with their statements.
type detail struct {
	*View
	// owners is indexed by the places of inView, and so has nobody for a user out of view.
	owners []owner
	chosen owner // the selected user's
	lines  []line
	tally
}

func (v *View) drawDetail(users []model.UserID) tally {
	d := detail{View: v, owners: make([]owner, 1+len(users)), tally: tally{users: len(users)}}
	v.inView.set(slices.Sorted(slices.Values(users)), len(v.scene.Users))
	// A name may be a little longer than the usual distance between users.
	v.nameWidth = min(max(int(math.Sqrt(3.5*float64(len(v.board.cells)/max(len(users), 1)))), 10), 28, v.board.size.X/2)
	v.sortByImportance(users)
	for _, user := range users {
		if own := v.mark(user, true); own != nobody {
			d.owners[v.inView.places[user]] = own
			if v.scene.Users[user] == v.selected {
				d.chosen = own
			}
		}
	}
	d.gather()
	// Names take at most a fifth of the cells, since lines have to go round them.
	for own, room := owner(1), len(v.board.cells)/5; int(own) <= len(v.board.marks) && room > 0; own++ {
		if width := v.name(own); width > 0 {
			d.named, room = d.named+1, room-width
		}
	}
	d.drawLines()
	return d.tally
}

// sortByImportance puts the selected and the focused user first, and then the most prominent.
func (v *View) sortByImportance(users []model.UserID) {
	keys := make([]uint64, len(users))
	for i, user := range users {
		keys[i] = uint64(user)
		if v.scene.Users[user] != v.selected && v.scene.Users[user] != v.state.Focus {
			keys[i] |= uint64(^v.scene.Prominence(user)) << 32
		}
	}
	slices.Sort(keys)
	for i, key := range keys {
		users[i] = model.UserID(key)
	}
}

func (d *detail) end(user model.UserID) end {
	if own := d.owners[d.inView.places[user]]; own != nobody {
		at := d.board.marks[own-1].at
		return end{own, image.Pt(at.X*webview.DotsAcross, at.Y*webview.DotsDown+2)}
	}
	return end{dots: d.viewport.Dots(d.scene.Point(user))}
}

// gather makes a line of each statement among the users in view, and of some that the selected user has beyond it.
func (d *detail) gather() {
	for _, lists := range []*model.Adjacency{&d.scene.Distrusts, &d.scene.Trusts} {
		d.gatherAmong(lists)
	}
	if d.chosen == nobody {
		return
	}
	user := d.board.marks[d.chosen-1].user
	var about authors
	if d.about.web == d.scene.Web && d.about.user == user {
		about = d.about
	}
	d.gatherLeaving(&d.scene.Distrusts, user, about.distrusting)
	d.gatherLeaving(&d.scene.Trusts, user, about.trusting)
}

func (d *detail) gatherAmong(lists *model.Adjacency) {
	users, n := d.inView.users, len(d.inView.users)
	said, pairs := bitset.New(n*n), [][2]int{}
	for from, user := range users {
		d.inView.each(lists.Of(user), func(to int) {
			said.Set(from*n + to)
			pairs = append(pairs, [2]int{from, to})
		})
	}
	d.statements, d.lines = d.statements+len(pairs), slices.Grow(d.lines, len(pairs))
	for _, p := range pairs {
		from, to, mutual := users[p[0]], users[p[1]], said.Get(p[1]*n+p[0])
		if (!mutual || from < to) && d.owners[1+p[0]] != nobody && d.owners[1+p[1]] != nobody {
			d.add(lists, from, to, mutual)
		}
	}
}

func (d *detail) gatherLeaving(lists *model.Adjacency, user model.UserID, authors []model.UserID) {
	for i, others := range [][]model.UserID{lists.Of(user), authors} {
		d.statements += len(others)
		d.inView.each(others, func(int) { d.statements-- })
		for at := 0; at < len(others); at += len(others)/mostLeaving + 1 {
			other := others[at]
			switch {
			case d.inView.places[other] > 0:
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
	cells, tries := d.lineLimits()
	for _, key := range keys[:min(len(keys), tries)] {
		l := d.lines[uint32(key)]
		if d.board.lineCells > cells {
			return
		}
		if !d.board.draw(l) {
			continue
		}
		d.drawn++
		if l.mutual {
			d.drawn++
		}
	}
}
