package queue

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// keysAtOnce is how many keys one read decodes.
const keysAtOnce = 200

// written is the pane that shows the keys of the last change.
type written struct {
	list  widget.List
	query *screen.Query
	keys  []model.StoredKey
}

func (w *written) refresh(state session.State) {
	type revision struct {
		trust.Revision
		names *naming.Directory
	}
	screen.Read(w.query, state.Place, revision{state.Revision, state.Names()}, func(context.Context) ([]model.StoredKey, error) {
		return state.Database.Store.LastChange(state.Context, keysAtOnce, state.Database.ShowUser)
	}, func(keys []model.StoredKey) {
		w.keys = keys
		w.list.SetLen(len(keys))
	})
}

func (w *written) draw(c canvas.Canvas, focused bool) {
	inside := c.Pane("Keys that the last change wrote", focused)
	if len(w.keys) == 0 {
		explain(inside, "Make a change to see what it writes to the database. With the focus here, enter browses all keys.")
		return
	}
	bytes := 0
	for _, k := range w.keys {
		bytes += len(k.Raw) + k.Bytes
	}
	if len(w.keys) < keysAtOnce {
		c.Caption(canvas.Muted, "one transaction, "+format.Counted(bytes, "byte"))
	}
	drawKeys(inside, &w.list, w.keys, focused)
}

// drawKeys draws a table of keys, and under it, if there is room, all of the selected one's value.
func drawKeys(c canvas.Canvas, list *widget.List, keys []model.StoredKey, focused bool) {
	keyWidth, meaningWidth, detail := 0, 0, 0
	if c.H >= 12 {
		detail = 4
	}
	rows := c.Rows(1, canvas.Flex(1), detail)
	first, end := list.Window(rows[1].H)
	for _, k := range keys[first:end] {
		keyWidth, meaningWidth = max(keyWidth, canvas.Width(k.Text)), max(meaningWidth, canvas.Width(k.Meaning))
	}
	row := func(c canvas.Canvas, styles [3]canvas.Style, key, meaning, value string) {
		c.Line(0).Cell(min(max(keyWidth, 3), c.W/3), styles[0], key).Skip(2).
			Cell(min(max(meaningWidth, 6), c.W/3), styles[1], meaning).Skip(2).Put(styles[2], value)
	}
	row(widget.Heading(c, 0), [3]canvas.Style{canvas.Muted, canvas.Muted, canvas.Muted}, "key", "record", "value")
	list.Draw(rows[1], focused, func(c canvas.Canvas, i int) {
		row(c, [3]canvas.Style{canvas.Info, canvas.Plain, canvas.Muted}, keys[i].Text, keys[i].Meaning, keys[i].Value)
	})
	if len(keys) > 0 {
		k := keys[list.Cursor()]
		rows[2].Pad(2).Below(1).Paragraph(canvas.Bold.Span(k.Meaning), canvas.Muted.Span(", "+format.Counted(k.Bytes, "byte")+": "), canvas.Plain.Span(k.Value))
	}
}
