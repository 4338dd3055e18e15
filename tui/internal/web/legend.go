package web

import (
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// drawStatus tells of the change that is spreading, or else of the selected user.
func (v *View) drawStatus(pen *canvas.Pen) {
	names := v.state.Names()
	if v.ripples.describe(pen, names) {
		return
	}
	user, shown := v.scene.Shown(v.selected)
	if !shown {
		return
	}
	pen.Put(canvas.Accent|canvas.Bold, names.Fit(v.selected, max(pen.Room()/3, 12)))
	fact := func(text string) {
		if text = "  " + text; canvas.Width(text) <= pen.Room() {
			pen.Put(canvas.Plain, text)
		}
	}
	if metric := v.scene.Colouring.Metric(); metric != nil && v.selected != v.scene.State.Focus {
		fact(metric.Name + " " + format.Score(v.scene.Scores[user]))
	}
	fact("trusted by " + format.Count(v.scene.Followers[user]) + ", distrusted by " + format.Count(v.scene.Distrusters[user]))
	if c := v.scene.Partition.Of[user]; len(v.scene.Communities[c].Users) > 1 {
		fact("in community " + strconv.Itoa(int(c)+1))
	}
}

// A legendEntry is a sample of what is drawn, and what it means.
type legendEntry []canvas.Span

func entryOf(style canvas.Style, sample, meaning string) legendEntry {
	return legendEntry{style.Span(sample), canvas.Muted.Span(" " + meaning)}
}

func (v *View) drawLegend(c canvas.Canvas, detailed bool) {
	pen, y := c.Line(0), 0
	for _, entry := range v.legend(detailed) {
		if canvas.SpansWidth(entry) > pen.Room() {
			y++
			pen = c.Line(y)
		}
		pen.Spans(entry...).Skip(2)
	}
}

func (v *View) legend(detailed bool) (entries []legendEntry) {
	s := v.scene
	switch {
	case s.Spotlight.Closed != nil:
		entries = append(entries, entryOf(canvas.Warn, string(glyphs[webview.InClosedGroup]), "the group"))
	case s.Spotlight.Community > 0:
	case s.Most > 0:
		entries = append(entries, v.scaleEntry())
	case s.Scores != nil:
		entries = append(entries, legendEntry{canvas.Muted.Span("Nobody has any.")})
	}
	if detailed {
		entries = append(entries, entryOf(canvas.Plain, "⠒⠒→", "trusts"), entryOf(canvas.Bad, "⠒ ⇒", "distrusts"))
		entries = append(entries, v.reachEntries(true)...)
		if s.ShowsCommunities() {
			entries = append(entries, entryOf(canvas.Faint, "⠒⠒", "between communities"))
		}
		return entries
	}
	if s.Colouring == webview.ByReach && s.Spotlight == (webview.Spotlight{}) {
		return append(entries, v.reachEntries(false)...)
	}
	if full := v.viewport.FullCell(); full > webview.DotsAcross*webview.DotsDown {
		entries = append(entries, legendEntry{canvas.Plain.Span("⠂⠢⢕⣿"), canvas.Muted.Span(" 1 to " + format.Count(full) + "+ users")})
	} else {
		entries = append(entries, entryOf(canvas.Plain, v.dots("⠂"), "a user"))
	}
	entries = append(entries, entryOf(canvas.Accent, string(glyphs[webview.Focused]), "the viewer"))
	if s.ShowsCommunities() {
		meaning := "community"
		if v.tagsNameLeaders() {
			meaning += " and its leaders"
		}
		entries = append(entries, entryOf(styleOf(webview.FirstCommunity)|canvas.Reverse|canvas.Bold, " 1 ", meaning))
		if last := int32(len(s.Communities) - 1); s.CommunityInk(last) == webview.Unlit {
			entries = append(entries, entryOf(canvas.Faint, v.dots("⣿"), "tiny ones"))
		}
	}
	return entries
}

// dots returns a sample of users who are not drawn one by one.
func (v *View) dots(braille string) string {
	if v.viewport.Sparse() {
		return string(sparseGlyph)
	}
	return braille
}

func (v *View) scaleEntry() legendEntry {
	entry := legendEntry{canvas.Faint.Span("■"), canvas.Muted.Span(" none  " + format.Score(v.scene.Least) + " ")}
	for ink := webview.FirstHeat; ink <= webview.LastHeat; ink++ {
		entry = append(entry, styleOf(ink).Span("■"))
	}
	return append(entry, canvas.Muted.Span(" "+format.Score(v.scene.Most)))
}

// reachEntries explain how users stand with the focused one, and count them.
func (v *View) reachEntries(detailed bool) []legendEntry {
	byReach := v.scene.Colouring == webview.ByReach
	entry := func(ink webview.Ink, meaning string) legendEntry {
		style, sample := canvas.Plain, string(glyphs[ink])
		if byReach {
			style = styleOf(ink)
		}
		if ink == webview.InMap && !detailed {
			sample = v.dots("⣿")
		}
		return entryOf(style, sample, meaning)
	}
	counted := func(ink webview.Ink, meaning string) legendEntry {
		if byReach {
			meaning = format.Count(v.scene.Counts[ink]) + " " + meaning
		}
		return entry(ink, meaning)
	}
	entries := []legendEntry{
		entry(webview.Focused, "the viewer"), counted(webview.InTrustmap, "direct"), counted(webview.InMap, "indirect"), counted(webview.Distrusted, "distrusted"),
	}
	if detailed {
		return append(entries, entryOf(canvas.Muted, string(plainGlyph), "other"))
	}
	return append(entries, entryOf(canvas.Faint, v.dots("⣿"), "out of reach"))
}
