package users

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Column is a column of the list of users.
type Column int

// The columns.
const (
	Name Column = iota
	Trusts
	Followers
	Distrusts
	DistrustedBy
	Columns
)

// String returns the column's heading.
func (c Column) String() string {
	return [...]string{"user", "trusts", "followers", "distrusts", "distrusted by"}[c]
}

// Of returns a user's count in a column, which is 0 for [Name].
func (c Column) Of(d trust.Degree) int {
	return int([...]int32{0, d.Trusts, d.Followers, d.Distrusts, d.DistrustedBy}[c])
}

// A Sort orders users by name, or by a count with the largest first and ties by name. Names are
// in natural order, and the users with a label come first, in the order of their labels.
type Sort struct {
	Column
	Reversed bool
}

// An Order is all the users of a context, sorted. It does not change once made.
type Order struct {
	Place session.Place
	Sort  Sort

	ids []model.StoredID
	// positions is indexed by id, and says where each user is in ids.
	positions []int32
	// names is indexed by id, and byName is in their natural order, whatever the labels.
	names  []model.Name
	byName []model.StoredID
}

// Len returns the number of users.
func (o *Order) Len() int { return len(o.ids) }

// ReadOrder sorts the users. It takes over what still holds of the previous order, which may be nil.
func ReadOrder(ctx context.Context, place session.Place, sort Sort, previous *Order) (*Order, error) {
	o := &Order{Place: place, Sort: sort}
	err := place.View(func(v *trust.View) (err error) {
		if o.names, err = v.Users(); err != nil {
			return err
		}
		o.sortNames(previous)
		o.ids = labelledFirst(o.byName, place.Names())
		if sort.Column != Name {
			degrees, err := v.Degrees(ctx)
			if err != nil {
				return err
			}
			o.ids = largestFirst(o.ids, func(id model.StoredID) int { return sort.Of(degrees[id]) })
		}
		return nil
	})
	if sort.Reversed {
		o.ids = slices.Clone(o.ids)
		slices.Reverse(o.ids)
	}
	o.positions = make([]int32, len(o.ids))
	for position, id := range o.ids {
		o.positions[id] = int32(position)
	}
	return o, session.UnlessDropped(err)
}

// position returns where a user is, or 0 for one who came after the order was read.
func (o *Order) position(user model.StoredID) int {
	if int(user) >= len(o.positions) {
		return 0
	}
	return int(o.positions[user])
}

// sortNames sorts only the users who have come since the previous order, and merges them in, unless a load has renumbered them all.
func (o *Order) sortNames(previous *Order) {
	var old []model.StoredID
	if previous != nil && len(previous.names) <= len(o.names) && slices.Equal(previous.names, o.names[:len(previous.names)]) {
		old = previous.byName
	}
	known := len(old)
	o.byName = make([]model.StoredID, 0, len(o.names))
	for _, i := range natural.Order(o.names[known:]) {
		at, _ := slices.BinarySearchFunc(old, o.names[known+i], func(id model.StoredID, name model.Name) int { return natural.Compare(o.names[id], name) })
		o.byName, old = append(append(o.byName, old[:at]...), model.StoredID(known+i)), old[at:]
	}
	o.byName = append(o.byName, old...)
}

func labelledFirst(byName []model.StoredID, names *naming.Directory) []model.StoredID {
	if !names.HasLabels() {
		return byName
	}
	order, placed := make([]model.StoredID, 0, len(byName)), make([]bool, len(byName))
	for _, id := range names.Labelled() {
		if int(id) < len(placed) { // the names may be those from before a load
			order, placed[id] = append(order, id), true
		}
	}
	for _, id := range byName {
		if !placed[id] {
			order = append(order, id)
		}
	}
	return order
}

// largestFirst is a counting sort, which keeps the order of ties. A count is less than the number of users.
func largestFirst(ids []model.StoredID, count func(model.StoredID) int) []model.StoredID {
	starts := make([]int, len(ids))
	for _, id := range ids {
		starts[count(id)]++
	}
	next := 0
	for n, users := range slices.Backward(starts) {
		starts[n], next = next, next+users
	}
	sorted := make([]model.StoredID, len(ids))
	for _, id := range ids {
		sorted[starts[count(id)]] = id
		starts[count(id)]++
	}
	return sorted
}
