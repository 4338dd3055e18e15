package trust

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// SaidAbout returns every statement about a user: the trust and then the distrust, each in order of the author's id.
func (v *View) SaidAbout(ctx context.Context, user model.StoredID) ([]model.Change, error) {
	name, err := v.Name(user)
	if err != nil {
		return nil, err
	}
	followers, err := v.Authors(Trusting, user)
	if err != nil {
		return nil, err
	}
	distrusters, err := v.Authors(Distrusting, user)
	if err != nil {
		return nil, err
	}
	authors := slices.Concat(followers, distrusters)
	statements := make([]model.Change, len(authors))
	const run = 1024
	return statements, inRuns(len(authors), run, func(from, to int) (err error) {
		var said model.StoredStatements
		for i := from; i < to && ctx.Err() == nil; i++ {
			if said, err = v.snapshot.Statements(authors[i], said); err != nil {
				return err
			}
			s := said.About(user)
			statements[i] = model.Change{To: name, Weight: s.Weight, Time: s.Time}
			if statements[i].From, err = v.Name(authors[i]); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}

// SaidBy returns every statement that a user makes, in order of the subject's id.
func (v *View) SaidBy(user model.StoredID) ([]model.Change, error) {
	said, err := v.Statements(user)
	if err != nil {
		return nil, err
	}
	return inParallel(said, func(s model.StoredStatement) (model.Change, error) { return v.named(user, s) })
}

// A Degree counts the statements by one user, and about them.
type Degree struct {
	Trusts, Followers, Distrusts, DistrustedBy int32
}

// Degrees reads all the statements of the context, and returns every user's degree, indexed by id.
func (v *View) Degrees(ctx context.Context) ([]Degree, error) {
	degrees := make([]Degree, v.header.Users)
	return degrees, v.snapshot.EachStatements(func(user model.StoredID, said model.StoredStatements) error {
		for _, s := range said {
			if s.Trusts() {
				degrees[user].Trusts++
				degrees[s.To].Followers++
			} else {
				degrees[user].Distrusts++
				degrees[s.To].DistrustedBy++
			}
		}
		return ctx.Err()
	})
}
