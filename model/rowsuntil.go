package model

import (
	"fmt"
	"slices"
)

// Apply removes from some networks the rows that are later than u or have no time, and counts
// them in the report. It returns an error if no row would be left. It does not look at lists.
func (u Until) Apply(networks []*Rows, report *ReadReport) error {
	if !u.end.Known() {
		return nil
	}
	first, last := timeSpan(networks)
	if !first.Known() {
		return ChoiceErrorf("no row has a time, so there is no telling how the network stood then").
			Offer("name the column or attribute that holds the times", OptionTime.Ask("")).Offer("read it all", OptionUntil.Unset())
	}
	limit, err := u.Among(first, last)
	if err != nil {
		return err
	}
	describe := describeDate
	if AreCounts(first, last) {
		describe = Time.String
	}
	if limit.Before(first) {
		return fmt.Errorf("the first row is of %s, so there was no network yet at %s", describe(first), describe(limit))
	}
	var later, untimed int
	for _, n := range networks {
		*n = *keepUsed(n, n.Filter(func(c Change) bool {
			switch {
			case !c.Time.Known():
				untimed++
			case limit.Before(c.Time):
				later++
			default:
				return true
			}
			return false
		}))
	}
	report.Skip(later, "row", "after "+describe(limit))
	report.Skip(untimed, "row", "without a time, which may be from before or after")
	return nil
}

func timeSpan(networks []*Rows) (first, last Time) {
	for _, n := range networks {
		for e, w := range n.All() {
			if w != nil {
				e.Time = w.Time
			}
			if !first.Known() || e.Time.Before(first) {
				first = e.Time
			}
			if !last.Known() || last.Before(e.Time) {
				last = e.Time
			}
		}
	}
	return first, last
}

// keepUsed removes from kept the users who were only in the rows that it lost. Users who were in no row at all stay.
func keepUsed(all, kept *Rows) *Rows {
	gone := make([]bool, len(all.Users))
	for e := range all.Edges() {
		gone[e.From], gone[e.To] = true, true
	}
	for e := range kept.Edges() {
		gone[e.From], gone[e.To] = false, false
	}
	ids, users := make([]UserID, len(gone)), slices.Clone(all.Users)[:0]
	for id, name := range all.Users {
		if ids[id] = UserID(len(users)); !gone[id] {
			users = append(users, name)
		}
	}
	for _, block := range kept.Blocks {
		for i := range block.From {
			block.From[i], block.To[i] = ids[block.From[i]], ids[block.To[i]]
		}
	}
	kept.Users = users
	return kept
}
