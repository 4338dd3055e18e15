package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Find returns the name that a person means, and whether it is a user's. They may have typed the name
// itself, a key in the other case, a key as [Directory.Short] gives it, or the npub of a Nostr key.
func Find(v *trust.View, typed model.Name) (name model.Name, found bool, err error) {
	if _, found, err := v.Find(typed); found || err != nil {
		return typed, found, err
	}
	if head, tail, shortened := cutShortened(typed); shortened {
		return findShortened(v, typed, head, tail)
	}
	if name, err = nostr.FromNpub(typed); err != nil {
		return "", false, err
	}
	spellings := []model.Name{name}
	if isKey(name) {
		spellings = append(spellings, model.Name(strings.ToLower(string(name))), model.Name(strings.ToUpper(string(name))))
	}
	for _, spelling := range spellings {
		if _, found, err := v.Find(spelling); found || err != nil {
			return spelling, found, err
		}
	}
	return name, false, nil
}

// FromNpub is all of [Find] that applies to a stream: it returns the key of an npub, unless that is itself a user's name.
func FromNpub(v *trust.View, name model.Name) (model.Name, error) {
	if !nostr.IsNpub(name) {
		return name, nil
	}
	if _, found, err := v.Find(name); found || err != nil {
		return name, err
	}
	return nostr.FromNpub(name)
}

// cutShortened splits a shortened key at its ellipsis. Three full stops will do, since few keyboards have an ellipsis.
func cutShortened(typed model.Name) (head, tail string, ok bool) {
	head, tail, ok = strings.Cut(strings.Replace(string(typed), "...", ellipsis, 1), ellipsis)
	return head, tail, ok && head != "" && len(tail) >= leastTail
}

func findShortened(v *trust.View, typed model.Name, head, tail string) (model.Name, bool, error) {
	users, err := v.UsersStartingWith(head)
	users = slices.DeleteFunc(users, func(user model.Name) bool { return !isKey(user) || !strings.HasSuffix(string(user), tail) })
	switch {
	case err != nil:
		return "", false, err
	case len(users) == 0 && (len(head) < headLength || !isKey(model.Name(head+tail+tail))): // a name that only has dots in it
		return typed, false, nil
	case len(users) == 0:
		return "", false, fmt.Errorf("%w whose key is shortened to %q in context %q", trust.ErrNoUser, typed, v.Stats().Context)
	case len(users) > 1:
		return "", false, fmt.Errorf("%q could be %s; give the whole key", typed, format.Quoted(users, " or "))
	}
	return users[0], true, nil
}

// Lookup is [Find] for a user who ought to exist. For one who does not, it returns a
// [LabelError] if any label holds what was typed, and else the error of [trust.View.Lookup].
func Lookup(v *trust.View, typed model.Name) (model.StoredID, error) {
	name, found, err := Find(v, typed)
	if !found && err == nil {
		err = checkLabels(v, name, true)
	}
	if err != nil {
		return 0, err
	}
	return v.Lookup(name)
}

// Resolve returns a change that a person typed, with the names that [Find] gives. Unless create is set, a
// name that is no user's but somebody's label is a [LabelError]: that somebody was probably meant.
func Resolve(v *trust.View, typed model.Change, create bool) (model.Change, error) {
	for _, user := range []*model.Name{&typed.From, &typed.To} {
		name, found, err := Find(v, *user)
		*user = name
		if !found && err == nil && !create {
			err = CheckNew(v, name)
		}
		if err != nil {
			return typed, err
		}
	}
	return typed, typed.Validate()
}

// CheckNew returns a [LabelError] if a name that is no user's looks like somebody's label.
func CheckNew(v *trust.View, name model.Name) error { return checkLabels(v, name, false) }

// mostListed is how many users a [LabelError] lists.
const mostListed = 6

// A LabelError reports a name that no user has, but that is like some users' labels.
type LabelError struct {
	Context model.Context
	Typed   model.Name
	// Partly is set if no label looks like the typed name, and these users' labels only contain it.
	Partly bool
	// Users are the most followed of the Total.
	Users []Labelled
	Total int
}

// A Labelled is a user with their label, and how many trust them.
type Labelled struct {
	Name      model.Name
	Label     string
	Followers int
}

// Summary is the error without its list of users.
func (e *LabelError) Summary() string {
	have, label := "have", "that label"
	if e.Total == 1 {
		have = "has"
	}
	if e.Partly {
		label = "a label like it"
	}
	return fmt.Sprintf("there is no user %q in context %q, but %s %s %s", e.Typed, e.Context, format.Counted(e.Total, "user"), have, label)
}

// Error lists the users by their whole names, one a line, to be copied.
func (e *LabelError) Error() string {
	var text strings.Builder
	text.WriteString(e.Summary() + ":")
	for _, user := range e.Users {
		fmt.Fprintf(&text, "\n  %s  trusted by %-*s  %s", user.Name, len(format.Count(e.Users[0].Followers)), format.Count(user.Followers), user.Label)
	}
	if more := e.Total - len(e.Users); more > 0 {
		fmt.Fprintf(&text, "\n  and %s more", format.Count(more))
	}
	return text.String()
}

// Unwrap returns [trust.ErrNoUser].
func (e *LabelError) Unwrap() error { return trust.ErrNoUser }

// checkLabels returns a [LabelError] if any user's label looks like a name or, if partly is set, holds it.
// A typed key is never compared with labels, since somebody who has another's key for a label is an impostor.
func checkLabels(v *trust.View, typed model.Name, partly bool) error {
	if isKey(typed) {
		return nil
	}
	var whole, part []Labelled
	wanted := lookOf(string(typed))
	err := v.EachLabel(func(user model.Name, label model.Label) error {
		switch look := lookOf(label.Text); {
		case label.Text == "":
		case look == wanted:
			whole = append(whole, Labelled{Name: user, Label: label.Text})
		case partly && strings.Contains(look, wanted):
			part = append(part, Labelled{Name: user, Label: label.Text})
		}
		return nil
	})
	if err != nil {
		return err
	}
	users, err := mostFollowedFirst(v, whole)
	onlyPart := len(users) == 0 && err == nil
	if onlyPart {
		users, err = mostFollowedFirst(v, part)
	}
	if len(users) == 0 {
		return err
	}
	return &LabelError{Context: v.Stats().Context, Typed: typed, Partly: onlyPart, Users: users[:min(len(users), mostListed)], Total: len(users)}
}

// mostFollowedFirst sorts people by their followers. It leaves out those who have a label but are not users.
func mostFollowedFirst(v *trust.View, people []Labelled) (users []Labelled, err error) {
	for _, person := range people {
		id, found, err := v.Find(person.Name)
		if found {
			person.Followers, err = v.FollowerCount(id)
			users = append(users, person)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(users, func(a, b Labelled) int { return cmp.Or(b.Followers-a.Followers, cmp.Compare(a.Name, b.Name)) })
	return users, nil
}
