package model

import (
	"cmp"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Settle decides the statement of each pair. Of two rows, the one with the later time
// wins, and the later row if their times are equal or either has none. The lists then
// add statements for the pairs that have none. It panics if a row has an id that is no user's.
func (r *Rows) Settle() *Graph {
	s := &settling{Graph: &Graph{Context: r.Context, Labels: r.Labels}}
	s.Users, s.renamed = sortNames(r.Users)
	s.chooseLists(r.Lists)
	withdrawals := s.resolve(r.Withdrawals)
	s.makeRoom(r, withdrawals)
	s.distribute(r, withdrawals)
	s.settleEachAuthor()
	s.closeGaps()
	slices.SortFunc(s.withdrawals, byPair)
	return s.Graph
}

// A settling is a graph in the making: each author's rows are together, but not yet in order.
type settling struct {
	*Graph
	// renamed gives the graph's id for each id of the rows.
	renamed []UserID
	// ends are where each user's statements end so far.
	ends []int
	mu   sync.Mutex // guards withdrawals
}

// sortNames returns names in byte order, and the new position of each.
func sortNames(names []Name) (sorted []Name, position []UserID) {
	type keyed struct {
		head uint64 // the first eight bytes, which settle most comparisons
		id   UserID
	}
	keys := make([]keyed, len(names))
	for id, name := range names {
		keys[id].id = UserID(id)
		for i := range min(len(name), 8) {
			keys[id].head |= uint64(name[i]) << (56 - 8*i)
		}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Compare(names[a.id], names[b.id])
	})
	sorted, position = make([]Name, len(names)), make([]UserID, len(names))
	for i, key := range keys {
		sorted[i], position[key.id] = names[key.id], UserID(i)
	}
	return sorted, position
}

// chooseLists keeps the newest lists. Their members are still the rows' own, with the old ids.
func (s *settling) chooseLists(all []List[UserID]) {
	newest := map[UserID]Lists[UserID]{}
	for _, l := range all {
		author := s.renamed[l.Author]
		ls := newest[author]
		if l.Replaces(ls[l.Kind]) {
			ls[l.Kind] = l
		}
		ls[FollowList].Author, ls[MuteList].Author, ls[MuteList].Kind = author, author, MuteList
		newest[author] = ls
	}
	for _, ls := range newest {
		s.lists = append(s.lists, ls)
	}
	slices.SortFunc(s.lists, func(a, b Lists[UserID]) int { return cmp.Compare(a[0].Author, b[0].Author) })
}

// A withdrawalRow is a withdrawal between two users, with their new ids.
type withdrawalRow struct {
	Edge
	after int
}

// resolve returns the withdrawals between two users, which may meet a statement. It settles those that name somebody else.
func (s *settling) resolve(all []Withdrawal) (rows []withdrawalRow) {
	others := map[[2]Name]Time{}
	for _, w := range all {
		from, knowsFrom := s.Find(w.From)
		to, knowsTo := s.Find(w.To)
		if pair := [2]Name{w.From, w.To}; knowsFrom && knowsTo {
			rows = append(rows, withdrawalRow{Edge{From: from, To: to, Time: w.Time}, w.After})
		} else {
			others[pair] = latest(Statement{Time: others[pair]}, Statement{Time: w.Time}).Time
		}
	}
	for pair, when := range others {
		s.withdrawals = append(s.withdrawals, Change{From: pair[0], To: pair[1], Time: when})
	}
	return rows
}

// latest returns which of two rows about one pair stands. To withdraw again without a time changes nothing.
func latest(earlier, later Statement) Statement {
	if later.Time.Before(earlier.Time) || earlier.Weight == 0 && later.Weight == 0 && !later.Time.Known() {
		return earlier
	}
	return later
}

func (s *settling) makeRoom(r *Rows, withdrawals []withdrawalRow) {
	s.starts = make([]int, len(s.Users)+1)
	weighted, timed := len(withdrawals) > 0, len(s.lists) > 0
	for _, b := range r.Blocks {
		weighted, timed = weighted || b.Weights != nil, timed || b.Times != nil
		for _, from := range b.From {
			s.starts[s.renamed[from]+1]++
		}
	}
	for _, w := range withdrawals {
		s.starts[w.From+1]++
		timed = timed || w.Time.Known()
	}
	for _, ls := range s.lists {
		s.starts[ls[0].Author+1] += len(ls[FollowList].Members) + len(ls[MuteList].Members)
		weighted = weighted || len(ls[MuteList].Members) > 0
	}
	for u := range s.Users {
		s.starts[u+1] += s.starts[u]
	}
	s.columns, s.ends = newColumns(s.starts[len(s.Users)], weighted, timed), slices.Clone(s.starts[:len(s.Users)])
}

// distribute gives each author their rows, in the order that they came.
func (s *settling) distribute(r *Rows, withdrawals []withdrawalRow) {
	add := func(e Edge) {
		s.set(s.ends[e.From], Statement{To: e.To, Weight: e.Weight, Time: e.Time})
		s.ends[e.From]++
	}
	if s.weights == nil && s.times == nil {
		// Each core reads all the rows, and takes those of the authors who fill its part of the column.
		const leastRows, mostParts = 1 << 20, 4
		parts := min(runtime.GOMAXPROCS(0), len(s.to)/leastRows+1, mostParts)
		var workers sync.WaitGroup
		for part := range parts {
			first, _ := slices.BinarySearch(s.starts, part*len(s.to)/parts)
			end, _ := slices.BinarySearch(s.starts, (part+1)*len(s.to)/parts)
			workers.Go(func() { s.distributePlain(r.Blocks, UserID(first), UserID(end)) })
		}
		workers.Wait()
		return
	}
	row := 0
	for e := range r.Edges() {
		for ; len(withdrawals) > 0 && withdrawals[0].after <= row; withdrawals = withdrawals[1:] {
			add(withdrawals[0].Edge)
		}
		e.From, e.To = s.renamed[e.From], s.renamed[e.To]
		add(e)
		row++
	}
	for _, w := range withdrawals {
		add(w.Edge)
	}
}

// distributePlain is distribute for rows without weights or times, and a range of authors.
func (s *settling) distributePlain(blocks []RowBlock, first, end UserID) {
	renamed, column := s.renamed, s.to
	for _, b := range blocks {
		for i, from := range b.From {
			if author := renamed[from]; author-first < end-first {
				at := s.ends[author]
				column[at], s.ends[author] = renamed[b.To[i]], at+1
			}
		}
	}
}

func (s *settling) settleEachAuthor() {
	const authorsAtOnce = 256
	var (
		taken   atomic.Int64
		workers sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(s.Users)/authorsAtOnce+1) {
		workers.Go(func() {
			w := authorSettler{settling: s, marks: make([]uint64, len(s.Users)/64+1)}
			for first := 0; first < len(s.Users); {
				first = int(taken.Add(authorsAtOnce)) - authorsAtOnce
				for u := first; u < min(first+authorsAtOnce, len(s.Users)); u++ {
					w.settle(UserID(u))
				}
			}
		})
	}
	workers.Wait()
}

func (s *settling) closeGaps() {
	kept := 0
	for u, end := range s.ends {
		if start := s.starts[u]; start != kept {
			copy(s.to[kept:], s.to[start:end])
			if s.weights != nil {
				copy(s.weights[kept:], s.weights[start:end])
			}
			if s.times != nil {
				copy(s.times[kept:], s.times[start:end])
			}
		}
		kept, s.starts[u] = kept+end-s.starts[u], kept
	}
	s.starts[len(s.Users)] = kept
	s.truncate(kept)
}

// An authorSettler puts one author's rows in order after another, on one goroutine.
type authorSettler struct {
	*settling
	marks      []uint64 // a bit for each user, all clear between uses
	keys       []uint64
	statements Statements
}

func (a *authorSettler) settle(author UserID) {
	start, end := a.starts[author], a.ends[author]
	if a.weights == nil && a.times == nil {
		a.ends[author] = start + len(a.distinct(a.to[start:end]))
		return
	}
	a.keys = a.keys[:0]
	for i := start; i < end; i++ {
		a.keys = append(a.keys, uint64(a.to[i])<<32|uint64(i-start))
	}
	slices.Sort(a.keys)
	said := a.statements[:0]
	for _, key := range a.keys {
		if row, last := a.at(start+int(uint32(key))), len(said)-1; last >= 0 && said[last].To == row.To {
			said[last] = latest(said[last], row)
		} else {
			said = append(said, row)
		}
	}
	a.statements, end = a.addListed(author, said), start
	for _, s := range a.statements {
		if s.Weight != 0 {
			a.set(end, s)
			end++
			continue
		}
		a.mu.Lock()
		a.withdrawals = append(a.withdrawals, Change{From: a.Users[author], To: a.Users[s.To], Time: s.Time})
		a.mu.Unlock()
	}
	a.ends[author] = end
}

// addListed adds what an author's lists say to their settled rows, and cuts the lists down to that.
func (a *authorSettler) addListed(author UserID, rows Statements) Statements {
	i, found := a.findLists(author)
	if !found {
		return rows
	}
	ls, all := &a.lists[i], rows
	for kind := range ls {
		members := make([]UserID, len(ls[kind].Members))
		for i, member := range ls[kind].Members {
			members[i] = a.renamed[member]
		}
		ls[kind].Members = slices.DeleteFunc(a.distinct(members), func(member UserID) bool {
			row := rows.About(member)
			return member == author || row.Weight != 0 || ls[kind].Time.Before(row.Time)
		})
	}
	for _, member := range a.distinct(slices.Concat(ls[FollowList].Members, ls[MuteList].Members)) {
		_, muted := slices.BinarySearch(ls[MuteList].Members, member)
		all = append(all, ls.Statement(member, Listing{FollowList: true, MuteList: muted}))
	}
	if len(rows) > 0 {
		slices.SortFunc(all, func(a, b Statement) int { return cmp.Compare(a.To, b.To) })
	}
	return all
}

// distinct puts ids in order and drops the repeats, in place. For a long list, marking each in a bitmap beats sorting.
func (a *authorSettler) distinct(ids []UserID) []UserID {
	if len(ids) < 32 || 16*len(ids) < len(a.marks) {
		slices.Sort(ids)
		return slices.Compact(ids)
	}
	for _, id := range ids {
		a.marks[id/64] |= 1 << (id % 64)
	}
	ids = ids[:0]
	for i, word := range a.marks {
		for a.marks[i] = 0; word != 0; word &= word - 1 {
			ids = append(ids, UserID(64*i+bits.TrailingZeros64(word)))
		}
	}
	return ids
}
