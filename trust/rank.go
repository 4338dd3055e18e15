package trust

import (
	"cmp"
	"slices"
	"sort"

	"github.com/bloomvine/bloomvine/model"
)

// rank turns voucher counts into the page of a map that q asks for. It overwrites counts and buffer.
func (v *View) rank(viewer model.StoredID, own model.StoredStatements, counts, buffer model.Counts, q Query) (Map, error) {
	direct, gaps := split(viewer, own, counts, buffer)
	rings := []model.Counts{Direct: direct, Indirect: nil}
	if q.end() > len(direct) || q.Limits != (Limits{}) {
		rings[Indirect] = closeGaps(counts)
	}
	entries, hidden, err := v.limitedPage(own, rings, q)
	return Map{Entries: entries, Direct: len(direct), Indirect: len(counts) - gaps - hidden, Hidden: hidden}, err
}

// page ranks each ring, and returns the entries that q asks for of them all.
func (v *View) page(rings []model.Counts, q Query) ([]Entry, error) {
	total := 0
	for _, ring := range rings {
		total += len(ring)
	}
	from, to := max(q.Offset, 0), min(q.end(), total)
	entries := make([]Entry, 0, max(to-from, 0))
	for ring, counts := range rings {
		if want := min(to, len(counts)); from < want {
			ranked, err := v.top(counts, want)
			if err != nil {
				return nil, err
			}
			for _, c := range ranked[from:] {
				entries = append(entries, Entry{User: c.User, Ring: Ring(ring), Vouchers: int(c.Vouchers)})
			}
		}
		from, to = max(from-len(counts), 0), to-len(counts)
	}
	// Ranked users are scattered among the names, so a large map waits on memory. A short loop overlaps those waits.
	const run = 8192
	return entries, inRuns(len(entries), run, func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			entries[i].Name, err = v.snapshot.Name(entries[i].User)
		}
		return err
	})
}

// split separates the two parts of a map, leaving out the viewer and those they distrust. The direct part
// is appended to direct. The indirect part is counts less so many entries, which it marks for [closeGaps].
func split(viewer model.StoredID, own model.StoredStatements, counts, direct model.Counts) (_ model.Counts, gaps int) {
	rest := counts
	for _, s := range own {
		var vouchers int32
		if rest = skipTo(rest, s.To); len(rest) > 0 && rest[0].User == s.To {
			vouchers, rest[0].Vouchers = rest[0].Vouchers, gap
			gaps++
		}
		if s.Trusts() {
			direct = append(direct, model.Count{User: s.To, Vouchers: vouchers})
		}
	}
	if self := sort.Search(len(counts), func(i int) bool { return counts[i].User >= viewer }); self < len(counts) && counts[self].User == viewer {
		counts[self].Vouchers = gap
		gaps++
	}
	return direct, gaps
}

// gap stands in place of the vouchers of somebody who is not in the indirect part.
const gap = -1

func closeGaps(counts model.Counts) model.Counts {
	kept := 0
	for _, c := range counts {
		counts[kept] = c
		kept += int(uint32(^c.Vouchers) >> 31)
	}
	return counts[:kept]
}

// skipTo returns the counts from that of user on. It compares eight at a time, without a branch for each.
func skipTo(counts model.Counts, user model.StoredID) model.Counts {
	for len(counts) >= 8 && counts[7].User < user {
		counts = counts[8:]
	}
	before := func(c model.Count) uint64 { return (uint64(c.User) - uint64(user)) >> 63 }
	if c := counts; len(c) >= 8 {
		return c[before(c[0])+before(c[1])+before(c[2])+before(c[3])+before(c[4])+before(c[5])+before(c[6]):]
	}
	for len(counts) > 0 && counts[0].User < user {
		counts = counts[1:]
	}
	return counts
}

// top returns the first n of counts, by most vouchers and then by name.
// It is a counting sort that places only the entries which can make the cut.
func (v *View) top(counts model.Counts, n int) (model.Counts, error) {
	if n == 0 {
		return nil, nil
	}
	var most int32
	for _, c := range counts {
		most = max(most, c.Vouchers)
	}
	next := make([]int, most+1)
	for _, c := range counts {
		next[c.Vouchers]++
	}
	least, placed := most+1, 0
	for placed < n {
		least--
		next[least], placed = placed, placed+next[least]
	}
	// While ids are in name order, the last group's surplus need not be placed at all.
	inNameOrder := int(counts[len(counts)-1].User) < v.header.Sorted
	if inNameOrder {
		placed = n
	}
	ranked := make(model.Counts, placed)
	for _, c := range counts {
		if c.Vouchers >= least && next[c.Vouchers] < placed {
			ranked[next[c.Vouchers]] = c
			next[c.Vouchers]++
		}
	}
	for vouchers, start := most, 0; vouchers >= least && !inNameOrder; vouchers-- {
		if err := sortByName(v, ranked[start:next[vouchers]], func(c model.Count) model.StoredID { return c.User }); err != nil {
			return nil, err
		}
		start = next[vouchers]
	}
	return ranked[:n], nil
}

// SortByName puts users who are in order of id into byte order of name.
func (v *View) SortByName(users []model.StoredID) error {
	return sortByName(v, users, func(user model.StoredID) model.StoredID { return user })
}

// sortByName reads few names: the users of the last load are in name order
// already, so it sorts those who came later and merges them in.
func sortByName[T any](v *View, items []T, id func(T) model.StoredID) error {
	var failed error
	name := func(item T) model.Name {
		name, err := v.Name(id(item))
		failed = cmp.Or(failed, err)
		return name
	}
	loaded := sort.Search(len(items), func(i int) bool { return int(id(items[i])) >= v.header.Sorted })
	later := slices.Clone(items[loaded:])
	slices.SortFunc(later, func(a, b T) int { return cmp.Compare(name(a), name(b)) })
	for i, item := range slices.Backward(later) {
		wanted := name(item)
		at := sort.Search(loaded, func(j int) bool { return name(items[j]) > wanted })
		copy(items[at+i+1:], items[at:loaded])
		items[at+i], loaded = item, at
	}
	return failed
}
