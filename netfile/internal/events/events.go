// Package events reads a file of Nostr events into lists and labels.
package events

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

// A reader holds every version of every list, since only at the end is it known which are the newest.
type reader struct {
	*collect.Document
	keys     model.Index[model.Name]
	lists    []model.List[model.UserID]
	members  int
	profiles map[model.Name]nostr.Event

	replacedProfiles, later int
}

// Read fills d from text.
func Read(text *input.Text, d *collect.Document) error {
	r := &reader{Document: d, profiles: map[model.Name]nostr.Event{}}
	limiter, events := input.ValueLimiter{Source: text}, nostr.Decoder{}
	for events.Reset(&limiter); ; {
		event, ok, err := events.Next()
		offset := events.Offset()
		if syntax, broken := errors.AsType[*nostr.SyntaxError](err); broken {
			offset = syntax.Offset
		}
		if errors.Is(err, io.EOF) {
			d.Report.Skipped = append(d.Report.Skipped, events.Passed.Skips()...)
			return r.finish(events.Passed)
		} else if ok {
			err = r.add(event)
		}
		if line := limiter.Consume(offset); err != nil {
			return model.AtLine(line, err)
		}
	}
}

func (r *reader) add(event nostr.Event) error {
	if r.Until.Time().Before(event.Time) {
		r.later++
		return nil
	}
	switch update := event.Update.(type) {
	case model.ListUpdate:
		r.lists = append(r.lists, model.ConvertList(model.List[model.Name](update), r.keys.Number))
		r.members += len(update.Members)
	case model.LabelUpdate:
		old, seen := r.profiles[update.User]
		if !seen || old.Time.Before(event.Time) || old.Time == event.Time && event.ID < old.ID {
			r.profiles[update.User] = event
		}
		if seen {
			r.replacedProfiles++
		}
	}
	switch {
	case r.members+len(r.lists) > input.MaxEdges:
		return input.ErrTooManyEdges
	case max(len(r.keys.Texts()), len(r.profiles)) > input.MaxUsers:
		return input.ErrTooManyUsers
	}
	return nil
}

func (r *reader) finish(passed nostr.Passed) error {
	switch {
	case len(r.lists)+len(r.profiles) > 0:
	case r.later > 0:
		return r.NothingYet()
	case passed.Future > 0:
		return errors.New("every list and profile is dated in the future")
	default:
		return errors.New("none of the Nostr events is a follow list (kind 3), a mute list (kind 10000) or a profile (kind 0)")
	}
	network, err := r.Network("")
	if err != nil {
		return err
	}
	r.Report.Format = "Nostr events"
	r.Report.Used = []model.FieldSource{{Field: "from", Source: `"pubkey"`}, {Field: "to", Source: `the "p" tags`}, {Field: "time", Source: `"created_at"`}}
	for user, event := range r.profiles {
		network.Labels.Put(user, event.Update.(model.LabelUpdate).Label)
	}
	r.addLists(&network.Rows)
	r.Report.Skip(r.replacedProfiles, "profile", "that the same or a newer one replaces")
	r.SkipLater(r.later, "event")
	if r.Undirected || r.MinWeight > model.DefaultWeight {
		return r.flatten(network)
	}
	return nil
}

// addLists makes users only of those in the newest lists. The older ones are history.
func (r *reader) addLists(rows *model.Rows) {
	slices.SortStableFunc(r.lists, func(a, b model.List[model.UserID]) int {
		return cmp.Or(cmp.Compare(a.Author, b.Author), cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Time.Seconds(), a.Time.Seconds()), cmp.Compare(a.ID, b.ID))
	})
	keys := r.keys.Texts()
	ids := make([]model.UserID, len(keys)) // plus 1
	user := func(key model.UserID) model.UserID {
		if ids[key] == 0 {
			rows.Users = append(rows.Users, keys[key])
			ids[key] = model.UserID(len(rows.Users))
		}
		return ids[key] - 1
	}
	var replaced, copies int
	for i, l := range r.lists {
		switch newer := r.lists[max(i-1, 0)]; {
		case i == 0 || newer.Author != l.Author || newer.Kind != l.Kind:
			for i, member := range l.Members {
				l.Members[i] = user(member)
			}
			l.Author = user(l.Author)
			rows.Lists = append(rows.Lists, l)
		case newer.Time == l.Time && newer.ID == l.ID:
			copies++
		default:
			replaced++
			rows.History = append(rows.History, model.ListUpdate(model.ConvertList(l, func(key model.UserID) model.Name { return keys[key] })))
		}
	}
	r.Report.Skip(replaced, "list", "replaced by a newer one")
	r.Report.Skip(copies, "repeat", "of a list")
	r.reportMembers(rows)
}

// reportMembers accounts for the tags that become no statement. An author's mute list comes right after their follow list.
func (r *reader) reportMembers(rows *model.Rows) {
	var selves, repeats, muted int
	listedBy := make([]int, len(rows.Users)) // the last list that held each user, plus 1
	for i, l := range rows.Lists {
		for _, member := range l.Members {
			switch last := listedBy[member] - 1; {
			case member == l.Author:
				selves++
			case last == i:
				repeats++
			case last >= 0 && rows.Lists[last].Author == l.Author:
				muted++
			}
			listedBy[member] = i + 1
		}
	}
	r.Report.Skip(selves, "tag", "from a user to themselves")
	r.Report.Skip(repeats, "repeat", "of a tag within its list")
	r.Report.Skip(muted, "follow", "of somebody whom the same author mutes")
}

// flatten turns the lists into plain rows, for the options that only rows can take.
func (r *reader) flatten(network *collect.Network) error {
	g := network.Settle()
	network.Rows = model.Rows{Context: network.Context, Labels: network.Labels}
	r.Report.Note("the lists of " + format.Counted(len(g.Lists()), "author") + " are read as plain statements, which no later list replaces")
	for _, name := range g.Users {
		if _, err := r.Node(string(name), 0); err != nil {
			return err
		}
	}
	for e := range g.Edges() {
		if err := r.AddEdge(e, collect.OneWay); err != nil {
			return err
		}
	}
	return nil
}
