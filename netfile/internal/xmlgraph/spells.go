package xmlgraph

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A dynamic GEXF file becomes a log: a statement when an edge begins or its weight changes, and a
// withdrawal when it ends. What is left is the network at the last moment that the file mentions.
type timeline struct {
	clock value.TimeReader
	last  model.Time
	// ends holds when each statement ends, by its position in the document, if it does.
	ends map[int]model.Time
}

// A spell is a time during which an edge or a value holds. Either end may be unknown, and is then open.
type spell struct{ start, end model.Time }

// A history is what one edge says about time.
type history struct {
	spells  []spell
	changes []change
}

type change struct {
	collect.Attribute
	start model.Time
}

func (g *gexf) spellOf(e *element) (s spell, err error) {
	read := func(text string) model.Time {
		if text = value.Trim(text); text == "" || strings.Contains(strings.ToLower(text), "inf") {
			return model.Time{}
		}
		when, unreadable := g.clock.Read(text)
		if g.Time != value.None {
			err = cmp.Or(err, unreadable)
		}
		if !g.last.Known() || g.last.Before(when) {
			g.last = when
		}
		return when
	}
	s = spell{read(cmp.Or(e.attr("start"), e.attr("startopen"), e.attr("timestamp"))), read(cmp.Or(e.attr("end"), e.attr("endopen")))}
	return s, err
}

// byStart puts an open start first, since cmp does so with NaN.
func byStart(a, b model.Time) int { return cmp.Compare(a.Seconds(), b.Seconds()) }

// play calls connect for each moment at which an edge begins or its weight changes, with attrs as they are then.
func (g *gexf) play(life history, attrs *collect.Attributes, connect func() error) (err error) {
	slices.SortStableFunc(life.spells, func(a, b spell) int { return byStart(a.start, b.start) })
	slices.SortStableFunc(life.changes, func(a, b change) int { return byStart(a.start, b.start) })
	// Until its first value begins, an attribute that has no other has that one.
	for _, c := range life.changes {
		if !attrs.Has(c.Name) {
			err = cmp.Or(err, attrs.Set(c.Name, c.Value))
		}
	}
	changes, hasOwnTime := life.changes, attrs.Has("time")
	state := func(start, end model.Time) {
		for ; len(changes) > 0 && byStart(changes[0].start, start) <= 0; changes = changes[1:] {
			err = cmp.Or(err, attrs.Set(changes[0].Name, changes[0].Value))
		}
		if start.Known() || !hasOwnTime {
			err = cmp.Or(err, attrs.Set("time", start.String()))
		}
		if err = cmp.Or(err, connect()); end.Known() && g.Time == "" {
			g.ends[len(g.Edges)-1] = end
		}
	}
	for _, s := range life.spells {
		if s.start.Known() || !slices.ContainsFunc(changes, func(c change) bool { return g.IsWeight(c.Name) }) {
			state(s.start, s.end)
		}
		for len(changes) > 0 && err == nil && !s.end.Before(changes[0].start) {
			if c := changes[0]; g.IsWeight(c.Name) || len(changes) == 1 {
				state(c.start, s.end)
			} else {
				err, changes = attrs.Set(c.Name, c.Value), changes[1:]
			}
		}
	}
	return err
}

// withdrawEnded adds a withdrawal wherever no edge between two users is left, before the file's last moment.
func (g *gexf) withdrawEnded() error {
	if len(g.ends) == 0 {
		return nil
	}
	pairOf := func(at int) uint64 {
		e := g.Edges[at]
		if e.Direction == collect.BothWays {
			e.From, e.To = min(e.From, e.To), max(e.From, e.To)
		}
		return uint64(e.From)<<32 | uint64(e.To)
	}
	order := make([]int, len(g.Edges))
	for at := range order {
		order[at] = at
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(pairOf(a), pairOf(b)), byStart(g.Edges[a].Time, g.Edges[b].Time))
	})
	until, before := math.Inf(-1), len(g.Edges)
	for i, at := range order {
		if end, ends := g.ends[at]; ends {
			until = max(until, end.Seconds())
		} else {
			until = math.Inf(1)
		}
		if i+1 < len(order) && pairOf(order[i+1]) == pairOf(at) && !model.Unix(until).Before(g.Edges[order[i+1]].Time) {
			continue
		}
		if e := g.Edges[at]; until < g.last.Seconds() {
			if err := g.AddEdge(model.Edge{From: e.From, To: e.To, Time: model.Unix(until)}, e.Direction); err != nil {
				return err
			}
		}
		until = math.Inf(-1)
	}
	if len(g.Edges) > before {
		g.Report.Note("an edge that ends before the file's last moment is withdrawn then; ignore the times to keep every edge")
	}
	return nil
}
