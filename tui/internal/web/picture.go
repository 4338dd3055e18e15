package web

import (
	"cmp"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// cellsPerName keeps names from hiding the density that they are written over.
const cellsPerName = 130

// glyphs are for the inks that differ by more than colour. They also mark how a user stands with the focused one.
var glyphs = [webview.Inks]rune{webview.InMap: '◇', webview.InTrustmap: '◆', webview.Distrusted: '✗', webview.InClosedGroup: '▲', webview.Focused: '◉'}

// plainGlyph is a user who is drawn on their own. sparseGlyph stands in for single dots, which are too faint where there are few.
const plainGlyph, sparseGlyph = '●', '•'

var styles = func() (styles [webview.Inks]canvas.Style) {
	for ink := webview.FirstCommunity; ink < webview.FirstHeat; ink++ {
		styles[ink] = canvas.Community(int(ink - webview.FirstCommunity))
	}
	for ink := webview.FirstHeat; ink <= webview.LastHeat; ink++ {
		styles[ink] = canvas.Heat(float64(ink-webview.FirstHeat) / float64(webview.LastHeat-webview.FirstHeat))
	}
	styles[webview.Unlit], styles[webview.InMap], styles[webview.InTrustmap] = canvas.Faint, canvas.Info, canvas.Good
	styles[webview.Distrusted], styles[webview.InClosedGroup], styles[webview.Focused] = canvas.Bad, canvas.Warn, canvas.Accent
	return styles
}()

func styleOf(ink webview.Ink) canvas.Style { return styles[ink] }

func (v *View) drawPicture(c canvas.Canvas, focused bool) {
	inside := c.Pane(v.title(c.W), focused)
	legendLines := 1
	if inside.W < 100 {
		legendLines = 2
	}
	rows := inside.Rows(canvas.Flex(1), 1, legendLines)
	v.board.begin(rows[0])
	if v.scene == nil {
		inside.Centre(inside.H/2, canvas.Warn, cmp.Or(v.stage, "Drawing")+"…")
		return
	}
	v.fitViewport()
	var count tally
	users := v.viewport.Few()
	if users != nil {
		count = v.drawDetail(users)
	} else {
		v.drawDensity()
	}
	v.ripples.draw(rows[0], &v.viewport, &v.board)
	v.listen(rows[0])
	v.drawStatus(rows[1].Pad(1).Line(0))
	v.drawLegend(rows[2].Pad(1), users != nil)
	v.drawCaption(c, count)
	if v.viewport.Zoom() > 0 {
		c.Pad(1).Line(0).Right(canvas.Muted, " ×"+format.Count(1<<v.viewport.Zoom())+" ")
	}
}

func (v *View) title(width int) string {
	if v.scene == nil {
		return "The whole web"
	}
	switch s, names := v.scene, v.state.Names(); {
	case s.Spotlight.Closed != nil:
		return "The whole web: a closed group"
	case s.Spotlight.Community > 0:
		return "The whole web: community " + strconv.Itoa(s.Spotlight.Community)
	case s.Colouring == webview.ByReach:
		return "How far " + names.Fit(s.State.Focus, width-36) + "'s trust reaches"
	case s.Colouring == webview.ByDistrust:
		return "The whole web, by distrust received"
	case s.Colouring.Metric() != nil:
		return "The whole web, by " + s.Colouring.String() + " for " + names.Fit(s.State.Focus, width-42)
	}
	return "The whole web, by community"
}

// drawCaption says what is being worked on, or else what the picture leaves out.
func (v *View) drawCaption(c canvas.Canvas, count tally) {
	of := func(part, whole int, what string) string {
		if part == whole {
			return ""
		}
		return " · " + format.Count(part) + " of " + format.Count(whole) + what
	}
	switch left := of(count.named, count.users, " named") + of(count.drawn, count.statements, " statements drawn"); {
	case v.stage != "":
		c.Caption(canvas.Warn, v.stage+"…")
	case v.scene.Colouring != v.colouring:
		c.Caption(canvas.Warn, "working out "+v.colouring.String()+"…")
	case v.scene.Layout.Done < 1:
		c.Caption(canvas.Warn, "refining the layout, "+format.WholePercent(v.scene.Layout.Done))
	case left != "":
		c.Caption(canvas.Muted, left[len(" · "):])
	}
}

// drawDensity draws users as dots, and names a few: the selected, the focused, and the most prominent.
func (v *View) drawDensity() {
	c, sparse := v.board.canvas, v.viewport.Sparse()
	v.viewport.EachCell(func(x, y int, cell webview.Cell) {
		glyph := blankBraille + rune(cell.Dots)
		if cell.Ink > webview.InMap {
			glyph = glyphs[cell.Ink]
		} else if sparse {
			glyph = sparseGlyph
		}
		c.Set(x, y, styleOf(cell.Ink), glyph)
	})
	v.nameWidth = min(max(v.board.size.X/4, 10), 24)
	room := max(len(v.board.cells)/cellsPerName, 7)
	named := make(map[model.UserID]bool, room)
	for _, name := range []model.Name{v.selected, v.state.Focus} {
		if user, shown := v.scene.Shown(name); shown && !named[user] {
			if own := v.mark(user, name == v.state.Focus); own != nobody {
				v.name(own)
			}
			named[user] = true
		}
	}
	tagged := v.scene.ShowsCommunities()
	if !tagged || !v.tagsNameLeaders() {
		v.nameProminent(room, named)
	}
	if tagged {
		v.tagCommunities(room)
	}
}

// nameProminent marks and names so many more users.
func (v *View) nameProminent(room int, named map[model.UserID]bool) {
	for _, user := range v.viewport.Leaders() {
		at, _ := v.viewport.Cell(v.scene.Point(user))
		if room > 0 && !named[user] && v.board.hasRoom(at, canvas.Width(v.label(user))) {
			v.name(v.mark(user, false))
			room--
		}
	}
}

// tagsNameLeaders reports whether leaders are named in their communities' tags. Otherwise they are named where they are.
func (v *View) tagsNameLeaders() bool { return v.viewport.Zoom() == 0 && !v.viewport.Sparse() }

// tagCommunities writes the number and the leaders of the largest communities across their middles.
func (v *View) tagCommunities(most int) {
	// A tag would hide a community that fills fewer cells than leastCells.
	const mostTried, leastCells = 100, 4
	tags := 0
	for _, c := range v.scene.Listed[:min(len(v.scene.Listed), mostTried)] {
		ink, g := v.scene.CommunityInk(c), v.scene.Communities[c]
		if tags == most || ink == webview.Unlit {
			break
		}
		at, inView := v.viewport.Cell(v.scene.Middle(g.Users))
		if !inView || float32(len(g.Users)) < leastCells*v.viewport.Crowded() {
			continue
		}
		spans := []canvas.Span{(styleOf(ink) | canvas.Reverse | canvas.Bold).Span(" " + strconv.Itoa(int(c)+1) + " ")}
		if leaders := v.scene.Names(g.Leaders[:min(len(g.Leaders), 3)]); v.tagsNameLeaders() {
			spans = append(spans, canvas.Bold.Span(" "+v.state.Names().WholeList(leaders, min(max(v.board.size.X/6, 10), 24))+" "))
		}
		if leader := v.scene.Users[g.Leaders[0]]; v.board.tag(at, leader, spans...) || v.board.tag(at, leader, spans[0]) {
			tags++
		}
	}
}

// mark draws a user on their own, if they are in view and there is a cell for them.
// With standing, the glyph says how they stand with the focused user, whatever the colours stand for.
func (v *View) mark(user model.UserID, standing bool) owner {
	at, inView := v.viewport.Cell(v.scene.Point(user))
	if !inView {
		return nobody
	}
	own := v.board.addMark(mark{user: user, name: v.scene.Users[user], at: at})
	if own == nobody {
		return nobody
	}
	ink := v.scene.Ink(user)
	style := styleOf(ink)
	if ink == webview.Unlit {
		style = canvas.Muted
	}
	glyph := glyphs[ink]
	if standing && glyph == 0 {
		glyph = glyphs[v.scene.Standings[user]]
	}
	at = v.board.marks[own-1].at
	v.board.canvas.Set(at.X, at.Y, style|canvas.Bold, cmp.Or(glyph, plainGlyph))
	return own
}

func (v *View) label(user model.UserID) string {
	return v.state.Names().Fit(v.scene.Users[user], v.nameWidth)
}

// name writes a marked user's name, and returns its width, or 0 if there is no room.
func (v *View) name(own owner) (width int) {
	m := v.board.marks[own-1]
	text, style := v.label(m.user), canvas.Plain
	switch {
	case m.name == v.selected:
		style = canvas.Accent | canvas.Reverse | canvas.Bold
	case m.name == v.state.Focus:
		style = canvas.Accent | canvas.Bold
	case v.scene.Ink(m.user) == webview.Unlit && !v.scene.ShowsCommunities():
		style = canvas.Muted
	}
	if !v.board.label(own, style, text) {
		v.board.canvas.Sub(m.at.X, m.at.Y, 1, 1).Restyle(style & canvas.Reverse) // so that the selected can be found
		return 0
	}
	return canvas.Width(text)
}
