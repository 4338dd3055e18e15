package network

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A userPane lists all users. Its cursor is the session's focus. It
// holds only a page of the list, and reads the next before that runs out.
type userPane struct {
	session *session.Session
	list    widget.List
	sort    users.Sort
	// order is the latest, which the page may still have to catch up with.
	order            *users.Order
	page             users.Page
	sorting, reading *screen.Query
	// moved is set from when the user moves the cursor until the focus has followed.
	moved bool
	// browsed is set from when the user moves the cursor until the focus jumps off the page.
	browsed bool
}

func newUserPane(env *screen.Env, sess *session.Session) *userPane {
	p := &userPane{session: sess, sorting: env.Query(), reading: env.Query()}
	p.list.OnMove = func() { p.moved, p.browsed = true, true }
	return p
}

// refresh takes the size of the pane.
func (p *userPane) refresh(size canvas.Size) {
	state := p.session.State()
	if p.order != nil && state.Place != p.order.Place {
		p.order, p.page, p.moved = nil, users.Page{}, false
		p.reading.Reset()
		p.list.SetLen(0)
	}
	if state.Database != nil {
		p.readOrder(state)
	}
	if p.order == nil {
		return
	}
	onPage := p.matchCursorAndFocus()
	state.Focus = p.session.State().Focus
	p.browsed = p.browsed && (onPage || p.moved)

	const margins, roomForAll = 3, 45
	rows := max(size.H-margins, 1)
	wanted := users.Request{State: state, Order: p.order, Position: users.AroundFocus, Reach: rows / 2, Wide: size.W >= roomForAll}
	if p.moved {
		wanted.Position = p.list.Cursor()
	}
	first, end := p.list.Window(rows)
	if p.browsed || p.moved { // rows out of view are read only for somebody who is going through the list
		wanted.Reach, first, end = 2*rows, first-rows/2, end+rows/2
	} else if onPage {
		wanted.Reach = max(p.list.Cursor()-first, end-p.list.Cursor())
	}
	outdated := state.Revision != p.page.State.Revision || p.order != p.page.Order || wanted.Wide != p.page.Wide
	if !onPage || outdated || !p.covers(first, end) {
		p.readPage(wanted, onPage)
	}
}

// matchCursorAndFocus moves the focus to the cursor if the user has moved that, and otherwise the cursor to the focus.
// It reports false if that has to wait, because the user in question is not on the page.
func (p *userPane) matchCursorAndFocus() bool {
	if !p.moved {
		position, onPage := p.page.Position(p.session.State().Focus)
		if onPage {
			p.list.Jump(position)
		}
		return onPage
	}
	user, onPage := p.page.At(p.list.Cursor())
	if onPage {
		p.session.SetFocus(user.Name)
		p.moved = false
	}
	return onPage
}

// readOrder sorts again after a change of names or, if the sort is by a count, after any change.
func (p *userPane) readOrder(state session.State) {
	type orderKey struct {
		session.Place
		users.Sort
	}
	type orderRevision struct {
		trust.Revision
		labels *naming.Directory
	}
	key, revision, previous := orderKey{state.Place, p.sort}, orderRevision{state.Revision, state.Names()}, p.order
	if p.sort.Column == users.Name {
		revision.Revision = state.NamesRevision()
	}
	screen.Read(p.sorting, key, revision, func(ctx context.Context) (*users.Order, error) {
		return users.ReadOrder(ctx, key.Place, key.Sort, previous)
	}, func(order *users.Order) { p.order = order })
	if p.order == nil || p.order.Sort != p.sort { // keys are meant for the list that is coming
		p.sorting.HoldKeys()
	}
}

func (p *userPane) covers(first, end int) bool {
	return p.page.First <= max(first, 0) && min(end, p.list.Len()) <= p.page.First+len(p.page.Users)
}

// readPage cancels a read that is under way only for a cursor that has left the page at hand.
func (p *userPane) readPage(in users.Request, cursorOnPage bool) {
	key, previous := in, p.page
	key.State.Revision, key.Order = 0, nil
	if cursorOnPage {
		key = users.Request{State: session.State{Place: in.State.Place}}
	}
	screen.Read(p.reading, key, in, func(context.Context) (users.Page, error) {
		return in.Read(previous)
	}, func(page users.Page) {
		p.page = page
		p.list.SetLen(page.Order.Len())
	})
	if p.moved || p.page.Order == nil || p.page.Order.Sort != in.Order.Sort {
		p.reading.HoldKeys()
	}
}

// columns returns the counts that the context has.
func (p *userPane) columns() []users.Column {
	if state := p.session.State(); state.Database != nil && state.Stats().Distrusts > 0 || p.sort.Column > users.Followers {
		return []users.Column{users.Trusts, users.Followers, users.Distrusts, users.DistrustedBy}
	}
	return []users.Column{users.Trusts, users.Followers}
}

func (p *userPane) bindings() []screen.Binding {
	return []screen.Binding{
		screen.Bind("S", "sort", "Sort the users by the next column: name, trusts, followers, distrusts, distrusted by", func() {
			p.sort = users.Sort{Column: screen.Cycle(p.sort.Column, 1, users.Column(1+len(p.columns())))}
		}),
		screen.Bind("I", "", "Invert the order of the users", func() { p.sortBy(p.sort.Column) }),
	}
}

// sortBy reverses the order if it is by this column already.
func (p *userPane) sortBy(column users.Column) {
	p.sort = users.Sort{Column: column, Reversed: column == p.sort.Column && !p.sort.Reversed}
}

// heading marks the column by which the page is sorted.
func (p *userPane) heading(column users.Column) canvas.Span {
	switch sort := p.page.Order.Sort; {
	case column != sort.Column:
		return canvas.Muted.Span(column.String())
	case (column == users.Name) == sort.Reversed:
		return canvas.Plain.Span(column.String() + "↓")
	}
	return canvas.Plain.Span(column.String() + "↑")
}

// A countColumn is a count that has room beside the names.
type countColumn struct {
	users.Column
	width int
}

// fit returns the counts that have room, and the width that is left for the names. Where all do not fit,
// it takes only the sorted one or the first, whose heading may then stand above the names too.
func (p *userPane) fit(width int) (columns []countColumn, names int) {
	const leastName, longestName = 12, 32
	names, digits := len("user↑"), 1
	for _, u := range p.page.Users {
		names = max(names, canvas.Width(p.page.State.Names().Show(u.Name)))
		digits = max(digits, len(format.Short(max(p.sort.Column, users.Trusts).Of(u.Degree))))
	}
	sorted, used := max(p.page.Order.Sort.Column, users.Trusts), 0
	for _, column := range p.columns() {
		next := countColumn{column, 1 + canvas.Width(p.heading(column).Text)}
		if column == users.DistrustedBy && column != sorted && !p.page.Wide || used+next.width > width-min(names, longestName) {
			break
		}
		columns, used = append(columns, next), used+next.width
	}
	if slices.ContainsFunc(columns, func(c countColumn) bool { return c.Column == sorted }) {
		return columns, min(width-used, names+longestName/4)
	}
	// Names need a narrow pane's room more than a count that nobody has asked for.
	if p.page.Order.Sort.Column == users.Name && width-1-digits < min(names, leastName) {
		return nil, width
	}
	return []countColumn{{sorted, 1 + digits}}, width - 1 - digits
}

func (p *userPane) draw(c canvas.Canvas, focused bool) {
	inside := c.Pane("Users", focused)
	if p.list.Len() == 0 {
		p.list.Draw(inside.Below(1), focused, nil) // it has to know its height to place the first cursor
		return
	}
	if p.page.Order.Sort != p.sort {
		c.Caption(canvas.Warn, "sorting…")
	} else if p.list.Len() > inside.H-1 {
		c.Caption(canvas.Muted, format.Count(p.list.Len()))
	}
	columns, names := p.fit(inside.W - widget.ListMargins)
	p.drawHeadings(inside.Sub(1, 0, inside.W-2, 1), columns, names)
	p.list.Draw(inside.Below(1), focused, func(row canvas.Canvas, i int) {
		user, ok := p.page.At(i)
		pen := row.Line(0).Cell(names, canvas.Plain, p.page.State.Names().Fit(user.Name, names))
		for n := 0; ok && n < len(columns); n++ {
			pen.Number(columns[n].width, canvas.Muted, format.Short(columns[n].Of(user.Degree)))
		}
	})
}

// drawHeadings takes a row that begins one cell before the names, so that the longest heading fits the narrowest pane.
func (p *userPane) drawHeadings(row canvas.Canvas, columns []countColumn, names int) {
	width := 1 + names
	for _, column := range columns {
		width += column.width
	}
	pen := row.Sub(0, 0, width, 1).Line(0)
	put := func(cell canvas.Canvas, column users.Column) {
		cell.Line(0).Right(p.heading(column).Style, p.heading(column).Text)
		cell.OnClick(func(int, int) { p.sortBy(column) })
	}
	for _, column := range slices.Backward(columns) {
		put(pen.TakeRight(max(column.width, 1+canvas.Width(p.heading(column.Column).Text))), column.Column)
	}
	if width := canvas.Width(p.heading(users.Name).Text); width < pen.Room() {
		put(pen.Skip(1).Take(width), users.Name)
	}
}
