package networkview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize/english"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Stage is one of the three places that a change reaches, one after another.
type Stage int

// The stages, in order.
const (
	InTrustmap Stage = iota
	InOwnMap
	InFollowersMaps
	Stages
)

// FriendsGained returns 1 if a change put its subject in its author's trustmap, -1 if it took them out, and otherwise 0.
func FriendsGained(r trust.Receipt) int {
	switch is, was := r.Change.Weight > 0, r.Undo.Weight > 0; {
	case is == was:
		return 0
	case is:
		return 1
	}
	return -1
}

// DescribeStage says in a sentence what an edit does at one stage. It names fewer users, and cuts names, to keep within a width.
func DescribeStage(e session.Edit, stage Stage, names *naming.Directory, width int) (sentence string) {
	for _, w := range []wording{{names, 4, 32}, {names, 2, 20}, {names, 0, 20}, {names, 0, 12}} {
		sentence = [...]func(session.Edit) string{w.trustmap, w.ownMap, w.followersMaps}[stage](e)
		if ansi.StringWidth(sentence) <= width {
			break
		}
	}
	return sentence
}

// A wording names at most so many users in a list, each in so many cells.
type wording struct {
	names        *naming.Directory
	most, length int
}

func (w wording) name(user model.Name) string { return w.names.Fit(user, w.length) }

// list names the users if it has them all and they are few, and otherwise counts them.
func (w wording) list(users []model.Name, total int, noun string) string {
	if total > w.most || total > len(users) {
		return format.Counted(total, noun)
	}
	shown := make([]string, total)
	for i := range shown {
		shown[i] = w.name(users[i])
	}
	return joinWithAnd(shown, " and ")
}

func joinWithAnd(parts []string, and string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + and + parts[last]
	}
	return parts[0]
}

func (w wording) trustmap(e session.Edit) string {
	r := e.Receipt
	pattern := "%s's trustmap stays the same: only the weight for %s changes."
	switch gain := FriendsGained(r); {
	case gain > 0:
		pattern = "%s's trustmap gains %s."
	case gain < 0:
		pattern = "%s's trustmap loses %s."
	case r.Undo.Weight == 0:
		pattern = "%s distrusts %s, who was not in the trustmap."
	case r.Change.Weight == 0:
		pattern = "%s no longer distrusts %s. The trustmap stays the same."
	}
	return fmt.Sprintf(pattern, w.name(r.Change.From), w.name(r.Change.To))
}

func (w wording) ownMap(e session.Edit) string {
	author, subject := w.name(e.Receipt.Change.From), w.name(e.Receipt.Change.To)
	var moved [Trends][]model.Name
	for _, m := range e.Moves {
		moved[TrendOf(m)] = append(moved[TrendOf(m)], m.Name)
	}
	var clauses []string
	for _, trend := range [...]Trend{Appeared, Left, Rose, Fell} {
		if users := moved[trend]; len(users) > 0 {
			pattern := [...]string{Appeared: "gains %s", Left: "loses %s", Rose: "moves %s up", Fell: "moves %s down"}[trend]
			clauses = append(clauses, fmt.Sprintf(pattern, w.list(users, len(users), "user")))
		}
	}
	// An edit from outside comes without its moves.
	switch gain := FriendsGained(e.Receipt); {
	case len(clauses) > 0:
		return fmt.Sprintf("%s's map %s.", author, joinWithAnd(clauses, ", and "))
	case gain > 0:
		return fmt.Sprintf("%s's map now counts %s as a voucher.", author, subject)
	case gain < 0:
		return fmt.Sprintf("%s's map no longer counts %s as a voucher.", author, subject)
	case e.Receipt.Change.Weight < 0:
		return fmt.Sprintf("%s's map leaves %s out, whoever vouches.", author, subject)
	case e.Receipt.Change.Weight == 0:
		return fmt.Sprintf("%s's map may list %s again, if a friend vouches.", author, subject)
	}
	return author + "'s map stays the same."
}

func (w wording) followersMaps(e session.Edit) string {
	r := e.Receipt
	author, subject, gain := w.name(r.Change.From), w.name(r.Change.To), FriendsGained(r)
	switch {
	case gain != 0 && r.Followers == 0:
		return fmt.Sprintf("Nobody follows %s, so no other map changes.", author)
	case gain != 0:
		// Nobody is in their own map.
		others := slices.DeleteFunc(slices.Clone(e.Reached), func(user model.Name) bool { return user == r.Change.To })
		count := r.Followers - len(e.Reached) + len(others)
		if count == 0 {
			return fmt.Sprintf("Only %s follows %s, and nobody is in their own map.", subject, author)
		}
		when := "now"
		if gain < 0 {
			when = "no longer"
		}
		return fmt.Sprintf("In the %s of %s, %s %s vouches for %s.", english.PluralWord(count, "map", "maps"), w.list(others, count, "follower"), author, when, subject)
	case r.Undo.Verb() == r.Change.Verb():
		return "The followers' maps stay the same."
	case r.Change.Weight < 0:
		return fmt.Sprintf("Followers get a warning about %s. Their maps keep their order.", subject)
	}
	return fmt.Sprintf("Followers lose a warning about %s. Their maps keep their order.", subject)
}
