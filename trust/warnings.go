package trust

import (
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/model"
)

// Limits say how many vouchers a user needs, and how many warnings they may have, to be
// listed. They never apply to the viewer's own trustmap. The zero Limits list everyone.
type Limits struct {
	MinVouchers int
	MaxWarnings Maximum
}

// Admit reports whether a user with these counts is within the limits.
func (l Limits) Admit(vouchers, warnings int) bool {
	return vouchers >= l.MinVouchers && (l.MaxWarnings == Unlimited || AtMost(warnings) <= l.MaxWarnings)
}

// A Maximum is [Unlimited], or made by [AtMost]. A plain number would make the zero value the strictest.
type Maximum int

// Unlimited allows any number.
const Unlimited Maximum = 0

// AtMost allows up to n, which may be 0.
func AtMost(n int) Maximum { return Maximum(max(n, 0) + 1) }

// String returns the number, or "any".
func (m Maximum) String() string {
	if m == Unlimited {
		return "any"
	}
	return strconv.Itoa(int(m - 1))
}

// Warnings counts, for each user, the members of the viewer's trustmap who distrust them.
func (v *View) Warnings(viewer model.StoredID) (model.Counts, error) {
	own, err := v.Statements(viewer)
	if err != nil {
		return nil, err
	}
	warnings, err := v.warnings(own)
	return slices.Clone(warnings), err
}

// countedWarnings are those of one trustmap at one revision.
type countedWarnings struct {
	revision Revision
	friends  []model.StoredID
	counts   model.Counts
}

// warnings remembers its last answer, which the caller must not change: counting takes
// every friend's statements, and a limit that is being adjusted asks again and again.
func (v *View) warnings(own model.StoredStatements) (model.Counts, error) {
	if v.header.Distrusts == 0 {
		return nil, nil
	}
	friends := own.Trustmap()
	if last := v.lastWarnings.Load(); last != nil && last.revision == v.revision && slices.Equal(last.friends, friends) {
		return last.counts, nil
	}
	counts, err := v.countWarnings(friends)
	if err == nil {
		v.lastWarnings.Store(&countedWarnings{v.revision, friends, counts})
	}
	return counts, err
}

func (v *View) countWarnings(friends []model.StoredID) (_ model.Counts, err error) {
	var warnings votes
	var theirs model.StoredStatements
	for _, friend := range friends {
		if theirs, err = v.snapshot.Statements(friend, theirs); err != nil {
			return nil, err
		}
		for _, s := range theirs {
			if !s.Trusts() {
				warnings.add(model.Count{User: s.To, Vouchers: 1})
			}
		}
	}
	return warnings.counts(), nil
}

// friendsAmong counts the members of a trustmap who take a stance towards user.
func (v *View) friendsAmong(own model.StoredStatements, stance Stance, user model.StoredID) (int, error) {
	authors, err := v.Authors(stance, user)
	friends := 0
	if len(authors) < len(own) {
		for _, author := range authors {
			if own.About(author).Trusts() {
				friends++
			}
		}
		return friends, err
	}
	for _, s := range own {
		if _, isAuthor := slices.BinarySearch(authors, s.To); isAuthor && s.Trusts() {
			friends++
		}
	}
	return friends, err
}

// limitedPage is [View.page] for the rings of a viewer who says own: it applies the query's
// limits to the rings, in place, and gives the entries their warnings.
func (v *View) limitedPage(own model.StoredStatements, rings []model.Counts, q Query) (entries []Entry, hidden int, err error) {
	var warnings model.Counts
	counted := q.MaxWarnings != Unlimited
	if counted {
		if warnings, err = v.warnings(own); err != nil {
			return nil, 0, err
		}
	}
	for ring := int(Indirect); ring < len(rings) && q.Limits != (Limits{}); ring++ {
		hidden += len(rings[ring])
		rings[ring] = slices.DeleteFunc(rings[ring], func(c model.Count) bool { return !q.Admit(int(c.Vouchers), warnings.Of(c.User)) })
		hidden -= len(rings[ring])
	}
	if entries, err = v.page(rings, q); err != nil || q.SkipWarnings || v.header.Distrusts == 0 {
		return entries, hidden, err
	}
	// It takes a read for each entry or for each friend, whichever are fewer.
	if !counted && len(entries) < len(rings[Direct]) {
		for i := 0; i < len(entries) && err == nil; i++ {
			entries[i].Warnings, err = v.friendsAmong(own, Distrusting, entries[i].User)
		}
		return entries, hidden, err
	}
	if !counted {
		warnings, err = v.warnings(own)
	}
	for i, e := range entries {
		entries[i].Warnings = warnings.Of(e.User)
	}
	return entries, hidden, err
}
