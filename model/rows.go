package model

import "iter"

// Rows is one context as a file gives it, packed by column so that tens of millions
// of rows fit in memory. The rows keep their order, and a pair may come more than once.
type Rows struct {
	Context Context
	// Users is indexed by [UserID]. The names are distinct, and some may have no rows.
	Users []Name
	// Blocks hold the statements. None is about its own author, or has a weight of 0.
	Blocks      []RowBlock
	Withdrawals []Withdrawal
	// Lists come after all the rows. Of one author's lists of one kind, the newest counts.
	Lists  []List[UserID]
	Labels Labels
	// History holds what once stood and has been replaced, where that is no row: older lists, and
	// certifications that have ended. It makes nobody a user, and only a replay looks at it.
	History []Update

	// countedRows is the number of rows in Blocks[:counted], which are full. It keeps Len quick.
	counted, countedRows int
}

// A RowBlock is a run of statements.
type RowBlock struct {
	From, To []UserID
	// Weights is nil if all are [DefaultWeight], and Times is nil if none is known.
	Weights []Weight
	Times   []Time
}

// A Withdrawal is a row of weight 0. It goes by name, since it makes nobody a user.
type Withdrawal struct {
	From, To Name
	Time     Time
	// After is how many statements come before it.
	After int
}

// Change returns the change that makes the withdrawal.
func (w Withdrawal) Change() Change { return Change{From: w.From, To: w.To, Time: w.Time} }

// blockRows keeps the copying short when a block grows.
const blockRows = 1 << 16

// Add appends a statement.
func (r *Rows) Add(e Edge) { r.openBlock().Add(e) }

// Append appends a copy of some statements.
func (r *Rows) Append(rows RowBlock) {
	for len(rows.From) > 0 {
		b := r.openBlock()
		had, n := len(b.From), min(len(rows.From), blockRows-len(b.From))
		part := rows.Slice(0, n)
		b.From, b.To = append(b.From, part.From...), append(b.To, part.To...)
		if b.Weights != nil || part.Weights != nil {
			b.Weights = append(fill(b.Weights, had, cap(b.From), DefaultWeight), part.Weights...)
			b.Weights = fill(b.Weights, had+n, 0, DefaultWeight)
		}
		if b.Times != nil || part.Times != nil {
			b.Times = append(fill(b.Times, had, cap(b.From), Time{}), part.Times...)
			b.Times = fill(b.Times, had+n, 0, Time{})
		}
		rows = rows.Slice(n, len(rows.From))
	}
}

// openBlock returns the last block, which has room for one more.
func (r *Rows) openBlock() *RowBlock {
	if len(r.Blocks) == 0 {
		r.Blocks = append(r.Blocks, RowBlock{})
	} else if len(r.Blocks[len(r.Blocks)-1].From) >= blockRows {
		r.Blocks = append(r.Blocks, RowBlock{From: make([]UserID, 0, blockRows), To: make([]UserID, 0, blockRows)})
	}
	return &r.Blocks[len(r.Blocks)-1]
}

// Slice returns some of the statements, without copying them.
func (b *RowBlock) Slice(first, end int) RowBlock {
	part := RowBlock{From: b.From[first:end], To: b.To[first:end]}
	if b.Weights != nil {
		part.Weights = b.Weights[first:end]
	}
	if b.Times != nil {
		part.Times = b.Times[first:end]
	}
	return part
}

// Add appends a statement.
func (b *RowBlock) Add(e Edge) {
	if b.Weights == nil && e.Weight != DefaultWeight {
		b.Weights = fill(nil, len(b.From), cap(b.From), DefaultWeight)
	}
	if b.Times == nil && e.Time.Known() {
		b.Times = make([]Time, len(b.From), cap(b.From))
	}
	if b.From, b.To = append(b.From, e.From), append(b.To, e.To); b.Weights != nil {
		b.Weights = append(b.Weights, e.Weight)
	}
	if b.Times != nil {
		b.Times = append(b.Times, e.Time)
	}
}

// fill lengthens a column to n with a value. If the column is nil, room is its capacity.
func fill[V Weight | Time](column []V, n, room int, value V) []V {
	if column == nil {
		column = make([]V, 0, room)
	}
	for len(column) < n {
		column = append(column, value)
	}
	return column
}

// Edge returns one of the block's statements.
func (b *RowBlock) Edge(i int) Edge {
	e := Edge{From: b.From[i], To: b.To[i], Weight: DefaultWeight}
	if b.Weights != nil {
		e.Weight = b.Weights[i]
	}
	if b.Times != nil {
		e.Time = b.Times[i]
	}
	return e
}

// Withdraw appends a withdrawal.
func (r *Rows) Withdraw(from, to Name, when Time) {
	for ; r.counted < len(r.Blocks)-1; r.counted++ {
		r.countedRows += len(r.Blocks[r.counted].From)
	}
	r.Withdrawals = append(r.Withdrawals, Withdrawal{From: from, To: to, Time: when, After: r.Len()})
}

// Len returns the number of statements in the blocks.
func (r *Rows) Len() (n int) {
	for i := r.counted; i < len(r.Blocks); i++ {
		n += len(r.Blocks[i].From)
	}
	return r.countedRows + n
}

// Edges yields the statements in the blocks, in order.
func (r *Rows) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for b := range r.Blocks {
			for i := range r.Blocks[b].From {
				if !yield(r.Blocks[b].Edge(i)) {
					return
				}
			}
		}
	}
}

// Changes yields the statements and the withdrawals, in the order that they came.
func (r *Rows) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for e, w := range r.All() {
			if w != nil && !yield(w.Change()) || w == nil && !yield(r.Change(e)) {
				return
			}
		}
	}
}

// All yields each row in the order that they came: a statement and nil, or else a withdrawal.
func (r *Rows) All() iter.Seq2[Edge, *Withdrawal] {
	return func(yield func(Edge, *Withdrawal) bool) {
		row, next := 0, 0
		for e := range r.Edges() {
			for ; next < len(r.Withdrawals) && r.Withdrawals[next].After <= row; next++ {
				if !yield(Edge{}, &r.Withdrawals[next]) {
					return
				}
			}
			if row++; !yield(e, nil) {
				return
			}
		}
		for next < len(r.Withdrawals) && yield(Edge{}, &r.Withdrawals[next]) {
			next++
		}
	}
}

// Change returns a statement as the change that makes it.
func (r *Rows) Change(e Edge) Change {
	return Change{From: r.Users[e.From], To: r.Users[e.To], Weight: e.Weight, Time: e.Time}
}

// Filter returns the rows that keep accepts, with the same users, lists, labels and history.
// A withdrawal reaches keep as a change of weight 0.
func (r *Rows) Filter(keep func(Change) bool) *Rows {
	kept := &Rows{Context: r.Context, Users: r.Users, Lists: r.Lists, Labels: r.Labels, History: r.History}
	for e, w := range r.All() {
		if w == nil && keep(r.Change(e)) {
			kept.Add(e)
		} else if w != nil && keep(w.Change()) {
			kept.Withdraw(w.From, w.To, w.Time)
		}
	}
	return kept
}
