package relation

import (
	"errors"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/nearest"
	"github.com/bloomvine/bloomvine/model"
)

// ErrUnknown is wrapped by a read or a removal that names a relation, an event
// or a member which does not exist.
var ErrUnknown = errors.New("there is no")

func (c *Catalog) unknownRelation(name model.Name) error {
	relations, err := c.List()
	if err != nil {
		return err
	}
	var names []model.Name
	for _, r := range relations {
		names = append(names, r.Name)
	}
	return fmt.Errorf("%w relation %q%s", ErrUnknown, name, nearest.Clause(nearest.Names(name, names)))
}

func unknownEvent(relation, event model.Name, events []Event) error {
	return fmt.Errorf("%w event %q in relation %q%s", ErrUnknown, event, relation, nearest.Clause(nearest.Names(event, namesOf(events))))
}

func unknownMember(relation, member model.Name, roster Roster) error {
	return fmt.Errorf("%w member %q in relation %q%s", ErrUnknown, member, relation, nearest.Clause(nearest.Names(member, roster.present())))
}
