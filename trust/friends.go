package trust

import "github.com/bloomvine/bloomvine/model"

// StatementsOf is [View.Statements] for many users, read on all cores.
func (v *View) StatementsOf(users []model.UserID) ([]model.Statements, error) {
	return inParallel(users, v.Statements)
}
