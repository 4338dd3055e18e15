package session

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A listHistory has an event for each version of each list.
type listHistory struct {
	network *model.Rows
	names   *userIndex
	// lists are in order of time, each with its members in order.
	lists []model.List[model.UserID]
	// replaces holds, for each, the author's earlier list of its kind, or -1. before holds the members of all earlier lists.
	replaces, before []int
	longest          int
}

func newListHistory(network *model.Rows) *listHistory {
	h := &listHistory{network: network, names: newUserIndex(network.Users), before: []int{0}}
	for _, update := range network.History {
		if l, isList := update.(model.ListUpdate); isList {
			h.lists = append(h.lists, model.ConvertList(model.List[model.Name](l), h.names.id))
		}
	}
	for _, l := range network.Lists {
		l.Members = slices.Clone(l.Members)
		h.lists = append(h.lists, l)
	}
	// Of two lists of one time, the lower id wins, and so comes last.
	slices.SortStableFunc(h.lists, func(a, b model.List[model.UserID]) int {
		return cmp.Or(cmp.Compare(a.Time.Seconds(), b.Time.Seconds()), cmp.Compare(b.ID, a.ID))
	})
	latest := slices.Repeat([][2]int{{-1, -1}}, len(h.names.Texts()))
	for i, l := range h.lists {
		slices.Sort(l.Members)
		h.replaces, latest[l.Author][l.Kind] = append(h.replaces, latest[l.Author][l.Kind]), i
		h.before, h.longest = append(h.before, h.before[i]+len(l.Members)+1), max(h.longest, len(l.Members))
	}
	return h
}

func (h *listHistory) len() int                { return len(h.lists) }
func (h *listHistory) timed() bool             { return true }
func (h *listHistory) time(i int) model.Time   { return h.lists[i].Time }
func (h *listHistory) size(events int) int     { return h.before[events] }
func (h *listHistory) widest() int             { return h.longest }
func (h *listHistory) do(i int) model.Update   { return h.update(h.lists[i]) }
func (h *listHistory) undo(i int) model.Update { return h.update(h.replaced(i)) }

// replaced returns the list that stood before one. Before the first, that is an empty one, older than any.
func (h *listHistory) replaced(i int) model.List[model.UserID] {
	if earlier := h.replaces[i]; earlier >= 0 {
		return h.lists[earlier]
	}
	return model.List[model.UserID]{Author: h.lists[i].Author, Kind: h.lists[i].Kind, Time: model.Unix(0)}
}

func (h *listHistory) update(l model.List[model.UserID]) model.Update {
	update := model.ListUpdate(model.ConvertList(l, func(user model.UserID) model.Name { return h.names.Texts()[user] }))
	update.Restores = true
	return update
}

func (h *listHistory) about(user model.Name) func(int) bool {
	id, found := h.names.Find(string(user))
	return func(i int) bool {
		_, isIn := slices.BinarySearch(h.lists[i].Members, id)
		_, wasIn := slices.BinarySearch(h.replaced(i).Members, id)
		return found && (h.lists[i].Author == id || isIn != wasIn)
	}
}

func (h *listHistory) rows(events int) *model.Rows {
	return &model.Rows{Context: h.network.Context, Users: h.names.Texts(), Lists: h.lists[:events], Labels: h.network.Labels}
}
