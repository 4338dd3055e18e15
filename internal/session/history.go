package session

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A history is what a [Replay] plays: a network's events, one after another.
type history interface {
	len() int
	// timed reports whether they are in order of time.
	timed() bool
	time(i int) model.Time
	// do returns the update that makes an event happen, and undo the one that takes it back.
	do(i int) model.Update
	undo(i int) model.Update
	// size returns about how many statements the first so many events hold.
	size(events int) int
	// about returns whether each event is by a user, or changes what is said about them.
	about(user model.Name) func(i int) bool
	// rows returns the network after so many events.
	rows(events int) *model.Rows
	// widest bounds the size of any trustmap at any moment.
	widest() int
}

func newHistory(network *model.Rows) history {
	if len(network.Lists) > 0 {
		return newListHistory(network)
	}
	return newRowHistory(network)
}

// A userIndex numbers a network's users, and after them whoever else its past names.
type userIndex struct{ model.Index[model.Name] }

func newUserIndex(users []model.Name) *userIndex {
	r := &userIndex{}
	for _, name := range users {
		r.id(name)
	}
	return r
}

func (r *userIndex) id(name model.Name) model.UserID {
	if id, found := r.Find(string(name)); found {
		return id
	}
	return r.Add(string(name))
}

// A rowHistory has an event for each row.
type rowHistory struct {
	network *model.Rows
	// The names go on after the first so many users, with those who are only in withdrawals.
	names *userIndex
	users int
	// edges may have a weight of 0, which withdraws.
	edges []model.Edge
	// replaces holds, for each edge, the earlier one about the same pair, or -1.
	replaces []int32

	inTimeOrder bool
	mostTrusted int
}

func newRowHistory(network *model.Rows) *rowHistory {
	h := &rowHistory{network: network, names: newUserIndex(network.Users)}
	edges := make([]model.Edge, 0, len(network.History)+network.Len()+len(network.Withdrawals))
	for _, update := range network.History {
		if c, isChange := update.(model.Change); isChange {
			edges = append(edges, model.Edge{From: h.names.id(c.From), To: h.names.id(c.To), Weight: c.Weight, Time: c.Time})
		}
	}
	h.users = len(h.names.Texts())
	for e, w := range network.All() {
		if w != nil {
			e = model.Edge{From: h.names.id(w.From), To: h.names.id(w.To), Time: w.Time}
		}
		edges = append(edges, e)
	}
	if h.inTimeOrder = len(edges) > 0 && !slices.ContainsFunc(edges, func(e model.Edge) bool { return !e.Time.Known() }); h.inTimeOrder {
		edges = byTime(edges)
	}
	h.keep(edges)
	return h
}

// keep takes the edges that would count in a load, and reuses the memory of all.
func (h *rowHistory) keep(all []model.Edge) {
	h.edges = all[:0]
	latest := make(map[[2]model.UserID]int32, len(all))
	trusted := make([]int, len(h.names.Texts()))
	for _, e := range all {
		pair := [2]model.UserID{e.From, e.To}
		earlier, repeated := latest[pair]
		switch {
		case e.Weight == 0 && !e.Time.Known() && (!repeated || h.edges[earlier].Weight == 0):
			continue // it withdraws nothing, and has no time to keep
		case !repeated:
			earlier = -1
		case e.Time.Before(h.edges[earlier].Time):
			continue
		case h.edges[earlier].Weight > 0:
			trusted[e.From]--
		}
		if e.Weight > 0 {
			trusted[e.From]++
			h.mostTrusted = max(h.mostTrusted, trusted[e.From])
		}
		latest[pair] = int32(len(h.edges))
		h.edges, h.replaces = append(h.edges, e), append(h.replaces, earlier)
	}
}

// byTime sorts stably. It is many times as fast as slices.SortStableFunc.
func byTime(edges []model.Edge) []model.Edge {
	type key struct {
		seconds float64
		row     int
	}
	keys := make([]key, len(edges))
	for row, e := range edges {
		keys[row] = key{e.Time.Seconds(), row}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.seconds, b.seconds), a.row-b.row) })
	sorted := make([]model.Edge, len(edges))
	for i, k := range keys {
		sorted[i] = edges[k.row]
	}
	return sorted
}

func (h *rowHistory) len() int              { return len(h.edges) }
func (h *rowHistory) timed() bool           { return h.inTimeOrder }
func (h *rowHistory) time(i int) model.Time { return h.edges[i].Time }
func (h *rowHistory) size(events int) int   { return events }
func (h *rowHistory) widest() int           { return h.mostTrusted }
func (h *rowHistory) do(i int) model.Update { return h.change(h.edges[i]) }

func (h *rowHistory) undo(i int) model.Update {
	if earlier := h.replaces[i]; earlier >= 0 {
		return h.do(int(earlier))
	}
	return h.change(model.Edge{From: h.edges[i].From, To: h.edges[i].To})
}

func (h *rowHistory) change(e model.Edge) model.Change {
	names := h.names.Texts()
	return model.Change{From: names[e.From], To: names[e.To], Weight: e.Weight, Time: e.Time, Restores: true}
}

func (h *rowHistory) about(user model.Name) func(int) bool {
	id, found := h.names.Find(string(user))
	return func(i int) bool { return found && (h.edges[i].From == id || h.edges[i].To == id) }
}

func (h *rowHistory) rows(events int) *model.Rows {
	names := h.names.Texts()
	played := &model.Rows{Context: h.network.Context, Users: names[:h.users], Labels: h.network.Labels}
	for _, e := range h.edges[:events] {
		if e.Weight == 0 {
			played.Withdraw(names[e.From], names[e.To], e.Time)
		} else {
			played.Add(e)
		}
	}
	return played
}
