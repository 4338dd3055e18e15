package queue

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// browser is the overlay that lists all keys by prefix. It reads more as the cursor nears the end.
type browser struct {
	prefixQuery, keyQuery *screen.Query
	prefixList, list      widget.List
	panes                 *pane.Set

	prefixes []model.KeyPrefix

	listed   browserKey // what keys holds
	keys     []model.StoredKey
	complete bool
}

type browserKey struct {
	session.State
	prefix string
}

func (b *browser) bindings() []screen.Binding {
	list := &b.prefixList
	if b.panes.Focused() == KeysPane {
		list = &b.list
	}
	return append(list.Bindings(),
		screen.BindPair("left h", "right l enter", "prefixes, keys", "Move the focus to the prefixes or the keys", func(delta int) {
			if delta < 0 {
				b.panes.Focus(prefixesPane)
			} else {
				b.panes.Focus(KeysPane)
			}
		}),
	)
}

func (b *browser) refresh(sess *session.Session) {
	state := sess.State()
	screen.Read(b.prefixQuery, state.Place, state.Revision, func(context.Context) ([]model.KeyPrefix, error) {
		return state.Database.Store.KeyPrefixes()
	}, func(prefixes []model.KeyPrefix) {
		b.prefixes = prefixes
		b.prefixList.SetLen(len(prefixes))
	})
	if len(b.prefixes) == 0 {
		return
	}
	key, before, after := browserKey{state, b.prefixes[b.prefixList.Cursor()].Raw}, b.keys, ""
	switch {
	case key != b.listed:
		before = nil
	case b.complete || b.list.Cursor() < len(b.keys)-keysAtOnce/2:
		b.keyQuery.Reset()
		return
	default:
		after = before[len(before)-1].Raw
	}
	screen.Read(b.keyQuery, key, after, func(context.Context) ([]model.StoredKey, error) {
		return state.Database.Store.Keys(key.prefix, after, keysAtOnce, state.Database.ShowUser)
	}, func(keys []model.StoredKey) {
		b.listed, b.keys, b.complete = key, slices.Concat(before, keys), len(keys) < keysAtOnce
		b.list.SetLen(len(b.keys))
		if before == nil {
			b.list.Select(0)
		}
	})
}

// hide makes the next refresh read everything again, since the worker changes keys without changing the revision.
func (b *browser) hide() {
	b.prefixQuery.Reset()
	b.keyQuery.Reset()
	b.listed = browserKey{}
}

const prefixesPane pane.Name = "prefixes"

func (b *browser) newPanes() *pane.Set {
	return pane.NewSet(func(size canvas.Size) pane.Layout {
		keys := pane.At(KeysPane, canvas.Flex(1))
		if size.W < roomyWidth {
			return pane.Rows(0, pane.At(prefixesPane, min(len(b.prefixes)+2, size.H/3)), keys)
		}
		return pane.Cols(0, pane.At(prefixesPane, 44), keys)
	},
		pane.Pane{Name: prefixesPane, About: "The kinds of key in the database", Help: prefixesHelp, Draw: b.drawPrefixes},
		pane.Pane{Name: KeysPane, About: "The keys of one kind, with their values", Help: keysHelp, Draw: b.drawListed})
}

func (b *browser) drawPrefixes(c canvas.Canvas, focused bool) {
	b.prefixList.Draw(c.Pane("Prefixes", focused), focused, func(c canvas.Canvas, i int) {
		c.Line(0).Cell(8, canvas.Info, b.prefixes[i].Text).Put(canvas.Plain, b.prefixes[i].Meaning)
	})
}

func (b *browser) drawListed(c canvas.Canvas, focused bool) {
	inside, count := c.Pane("Keys", focused), format.Counted(len(b.keys), "key")
	if len(b.keys) == 0 {
		explain(inside, "No key has this prefix.")
		return
	}
	if !b.complete {
		count = "the first " + count
	}
	c.Caption(canvas.Muted, count)
	drawKeys(inside, &b.list, b.keys, focused)
}
