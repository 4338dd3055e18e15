package workspace

import (
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// ErrNobody is the error of asking for a map where there are no users.
var ErrNobody = errors.New("there is no map to open: nobody is on the Network screen yet")

// MapSetup returns the focused user's computed map for the workbench, in the same
// filter as [NewMapFilter] makes. Everyone else in the context is an outsider.
func (s Scene) MapSetup() (workbench.Setup, error) {
	if s.Focus == "" {
		return workbench.Setup{}, ErrNobody
	}
	var members, outsiders []string
	err := s.ViewFocus(func(v *trust.View, focus model.UserID) error {
		computed, err := v.Map(focus, trust.Query{})
		if err != nil {
			return err
		}
		inside := map[model.Name]bool{s.Focus: true}
		for _, entry := range computed.Entries {
			members, inside[entry.Name] = append(members, string(entry.Name)), true
		}
		users, err := v.Users()
		for _, user := range users {
			if !inside[user] {
				outsiders = append(outsiders, string(user))
			}
		}
		return err
	})
	if err != nil {
		return workbench.Setup{}, err
	}
	filter, err := NewMapFilter(members, nil)
	if err != nil {
		return workbench.Setup{}, err
	}
	slices.Sort(outsiders)
	setup := workbench.Setup{Name: string(s.Focus) + "'s map", Config: filter.Filter.Config(), Origin: &workbench.Origin{Outsiders: outsiders}}
	return setup.With(members...), nil
}
