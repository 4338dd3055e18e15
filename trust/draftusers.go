package trust

import (
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// find brings a user into the draft. It returns nil if there is none of that name.
func (d *draft) find(name model.Name) (*draftUser, error) {
	user, err := d.lookUp(name)
	if user != nil {
		d.ids[name], d.users[user.id] = user.id, user
	}
	return user, err
}

// lookUp is find, but changes nothing in the draft.
func (d *draft) lookUp(name model.Name) (*draftUser, error) {
	if id, ok := d.ids[name]; ok {
		return d.users[id], nil
	}
	id, found, err := d.view.Find(name)
	if !found || err != nil {
		return nil, err
	}
	return &draftUser{id: id}, nil
}

// findAuthor is find for a user whose statements may be about to change.
func (d *draft) findAuthor(name model.Name) (*draftUser, error) {
	user, err := d.find(name)
	if user == nil {
		return nil, err
	}
	return user, d.readAuthor(user)
}

// readStatements changes nothing but the user.
func (d *draft) readStatements(user *draftUser) (err error) {
	if !user.read {
		user.statements, err = d.view.statements(user.id)
		user.read, user.trusted = err == nil, user.statements.Trusted()
	}
	return err
}

// readAuthor changes nothing but the user.
func (d *draft) readAuthor(user *draftUser) (err error) {
	if err := d.readStatements(user); err != nil || user.asAuthor != nil {
		return err
	}
	var a authorState
	if a.patch, a.stored, err = d.view.snapshot.Patch(user.id); err != nil {
		return err
	}
	if a.followers, err = d.view.snapshot.AuthorCount(Trusting, user.id); err != nil {
		return err
	}
	if a.lists, err = d.view.snapshot.Lists(user.id); err == nil {
		user.asAuthor = &a
	}
	return err
}

// readUsers does the reading that the changes among some updates will need, on all cores.
func (d *draft) readUsers(updates []model.Update) error {
	isAuthor := make(map[model.Name]bool, len(updates))
	for _, update := range updates {
		if c, isChange := update.(model.Change); isChange {
			if _, named := isAuthor[c.To]; !named {
				isAuthor[c.To] = false
			}
			isAuthor[c.From] = true
		}
	}
	names := slices.Collect(maps.Keys(isAuthor))
	users, err := inParallel(names, func(name model.Name) (*draftUser, error) {
		switch user, err := d.lookUp(name); {
		case user == nil:
			return nil, err
		case isAuthor[name]:
			return user, d.readAuthor(user)
		default:
			return user, d.readStatements(user)
		}
	})
	for i, user := range users {
		if user != nil {
			d.ids[names[i]], d.users[user.id] = user.id, user
		}
	}
	return err
}

// intern returns the user of a name that find has looked for, creating them if it found none.
// A new user's map is empty, and so counts as stored.
func (d *draft) intern(name model.Name, receipt *Receipt) *draftUser {
	id, ok := d.ids[name]
	if !ok {
		id = model.StoredID(d.batch.Header.Users)
		d.ids[name], d.users[id] = id, &draftUser{id: id, read: true, asAuthor: &authorState{stored: true}}
		d.batch.Header.Users++
		d.batch.NewUsers = append(d.batch.NewUsers, name)
		d.entries += entriesPerKey
		receipt.Created = append(receipt.Created, name)
	}
	return d.users[id]
}

// name also knows the users whom the draft has created.
func (d *draft) name(user model.StoredID) (model.Name, error) {
	if fresh := int(user) - d.view.header.Users; fresh >= 0 {
		return d.batch.NewUsers[fresh], nil
	}
	return d.view.Name(user)
}

// statements returns what a user says once the draft's changes are made. The caller must not change it.
func (d *draft) statements(user model.StoredID, buffer model.StoredStatements) (model.StoredStatements, error) {
	if u, ok := d.users[user]; ok && u.read {
		return u.statements, nil
	}
	return d.view.snapshot.Statements(user, buffer)
}

func (d *draft) applyLabel(update model.LabelUpdate) (outcome Outcome, err error) {
	was, found := d.batch.Labels[update.User]
	if !found {
		if was, found, err = d.view.snapshot.Label(update.User); err != nil {
			return outcome, err
		}
	}
	if outcome.Outdated = update.Time.Before(was.Time); outcome.Outdated || found && was == update.Label {
		return outcome, nil
	}
	if !found {
		d.batch.Header.Labels++
	}
	d.batch.Labels.Put(update.User, update.Label)
	d.entries += entriesPerKey + len(update.User) + len(update.Text)
	return outcome, nil
}
