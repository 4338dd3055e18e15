package session

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// DescribeChange writes a change, with its weight unless that is the usual one: "A trusts B (0.5)".
func DescribeChange(c model.Change) string {
	if strength := max(c.Weight, -c.Weight); strength != 0 && strength != model.DefaultWeight {
		return fmt.Sprintf("%v (%v)", c, strength)
	}
	return c.String()
}

// DescribeReceipt says what a change did in a context: a sentence for each user whom it created, and then its own.
// The separator stands between them.
func DescribeReceipt(c model.Context, r trust.Receipt, names *naming.Directory, separator string) (created string) {
	for _, user := range r.Created {
		created += fmt.Sprintf("Created the user %s.%s", names.Show(user), separator)
	}
	change := names.InChange(r.Change)
	what := change.String()
	switch withdrawal := change.Verb() == model.Untrust; {
	case r.Outdated:
		return fmt.Sprintf("Nothing changed: what %s says about %s in %s is newer, dated %s.", change.From, change.To, c, model.CalendarOf(r.Undo, r.Change).Date(r.Undo.Time))
	case withdrawal && !r.Changed():
		return fmt.Sprintf("Nothing changed: %s says nothing about %s in %s.", change.From, change.To, c)
	case !r.Changed():
		return fmt.Sprintf("Nothing changed: %s already %ss %s in %s.", change.From, change.Verb(), change.To, c)
	case withdrawal:
		what = fmt.Sprintf("%s no longer %ss %s", change.From, r.Undo.Verb(), change.To)
	}
	if r.Followers > 0 {
		return fmt.Sprintf("%s%s in %s, which reaches %s.", created, what, c, format.Counted(r.Followers, "follower"))
	}
	return fmt.Sprintf("%s%s in %s.", created, what, c)
}

// DescribeCap says what a list met at the cap of a context, if anything.
func DescribeCap(c model.Context, outcome trust.Outcome, names *naming.Directory) string {
	switch over := outcome.OverCap; {
	case over != nil:
		return fmt.Sprintf("A list by %s was passed over: they would trust %s, and the cap of %s has been set to %s.",
			names.Show(over.User), format.Counted(over.Size, "user"), c, format.Count(over.Cap))
	case outcome.RaisedCap > 0:
		return fmt.Sprintf("A long list raised the cap of %s to %s.", c, format.Count(outcome.RaisedCap))
	}
	return ""
}
