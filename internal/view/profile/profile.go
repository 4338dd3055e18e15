// Package profile is all that is said about one user and by them, for the user command and the explorer.
package profile

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Profile is one user's statements.
type Profile struct {
	User      model.Name
	About, By Side
}

// A Side is the statements about a user, or those by them.
type Side struct {
	Rows []Row
	Tally
	Calendar model.Calendar
	days     []Period
}

// A Row is one statement.
type Row struct {
	// User is at the other end from the profile's.
	User   model.Name
	Weight model.Weight
	Time   model.Time
}

// Read returns a user's profile, with the rows in an order.
func Read(ctx context.Context, v *trust.View, user model.StoredID, order Order) (*Profile, error) {
	name, nameErr := v.Name(user)
	by, byErr := v.SaidBy(user)
	about, err := v.SaidAbout(ctx, user)
	if err = cmp.Or(nameErr, byErr, err); err != nil {
		return nil, err
	}
	return &Profile{
		User:  name,
		About: newSide(about, order, func(c model.Change) model.Name { return c.From }),
		By:    newSide(by, order, func(c model.Change) model.Name { return c.To }),
	}, nil
}

func newSide(statements []model.Change, order Order, other func(model.Change) model.Name) Side {
	s := Side{Rows: make([]Row, len(statements)), Calendar: model.CalendarOf(statements...)}
	for i, c := range statements {
		s.Rows[i] = Row{other(c), c.Weight, c.Time}
		s.add(tallyOf(c.Weight))
	}
	slices.SortFunc(s.Rows, order.compare)
	s.days = days(s.Rows, s.Calendar)
	return s
}

// Summary counts both sides in a sentence, without the user's name or a full stop.
func (p *Profile) Summary() string {
	return fmt.Sprintf("is trusted by %s and distrusted by %s; trusts %s and distrusts %s", format.Counted(p.About.Trust.Count, "user"),
		format.Count(p.About.Distrust.Count), format.Count(p.By.Trust.Count), format.Count(p.By.Distrust.Count))
}

// Users returns everyone who is named, some perhaps twice.
func (p *Profile) Users() []model.Name {
	users := []model.Name{p.User}
	for _, row := range slices.Concat(p.About.Rows, p.By.Rows) {
		users = append(users, row.User)
	}
	return users
}

// An Order is a way to sort rows. Ties go newest first, with the undated last, and then by name.
type Order int

// The orders.
const (
	Newest Order = iota
	Oldest
	Lowest
	Highest
	ByName

	// Orders is how many there are.
	Orders
)

func (o Order) String() string {
	return [...]string{"newest", "oldest", "lowest", "highest", "name"}[o]
}

func (o Order) compare(a, b Row) (order int) {
	switch {
	case o == Oldest && a.Time.Known() && b.Time.Known():
		order = cmp.Compare(a.Time.Seconds(), b.Time.Seconds())
	case o == Lowest:
		order = cmp.Compare(a.Weight, b.Weight)
	case o == Highest:
		order = cmp.Compare(b.Weight, a.Weight)
	case o == ByName:
		order = natural.Compare(a.User, b.User)
	}
	// No time is NaN, which compares as the least.
	if order = cmp.Or(order, cmp.Compare(b.Time.Seconds(), a.Time.Seconds())); order != 0 {
		return order
	}
	return cmp.Compare(a.User, b.User)
}
