package badgerstore

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

var recordNames = map[byte]string{
	baseRecord: "computed maps", followersRecord: "followers", indexRecord: "later names", jobRecord: "jobs",
	namesRecord: "names", patchRecord: "map patches", statementsRecord: "statements",
	labelRecord: "labels", listsRecord: "follow and mute lists", withdrawalRecord: "withdrawals", distrustersRecord: "distrusters",
}

// shownItems is how much of a list an explanation spells out.
const shownItems = 24

func (e entry) title() string {
	if e.kind == contextKind {
		return "#" + e.name
	}
	return kindNames[e.kind] + " " + e.name
}

// An explainer puts keys and values into words.
type explainer struct {
	entries  map[space]entry
	contexts map[space]*snapshot
}

func (r reader) explainer() (explainer, error) {
	x := explainer{entries: map[space]entry{}, contexts: map[space]*snapshot{}}
	entries, err := r.catalogue()
	for _, e := range entries {
		x.entries[e.space] = e
		if header, err := headerOf(e); e.kind == contextKind && err == nil {
			x.contexts[e.space] = r.store.newContextStore(e.space, header).snapshot(r)
		}
	}
	return x, err
}

// text shows a key, or the beginning of one, with its numbers in decimal.
func (x explainer) text(key []byte) string {
	if len(key) < spaceKeyBytes || key[0] != dataPrefix {
		fields := strings.SplitN(string(key), "", 3)
		return model.Printable(strings.Join(fields, " "))
	}
	text, rest := fmt.Sprintf("%c %d", dataPrefix, spaceOf(key)), key[spaceKeyBytes:]
	if len(rest) == 0 {
		return text
	}
	record, rest := rest[0], rest[1:]
	text += model.Printable(fmt.Sprintf(" %c", record))
	switch {
	case len(rest) == 0:
		return text
	case x.contexts[spaceOf(key)] == nil:
		return fmt.Sprintf("%s %x", text, rest)
	case record == indexRecord || record == labelRecord || record == withdrawalRecord:
		return text + " " + model.Printable(strings.Replace(string(rest), "\n", " ", 1))
	case record == jobRecord && len(rest) == jobKeyBytes-spaceKeyBytes-1:
		return fmt.Sprintf("%s %d %d", text, jobOf(key).Seq, userOf(key))
	}
	// A number, and then perhaps a marker byte and another, for a chunk or a part.
	for ; len(rest) >= 4; rest = rest[min(5, len(rest)):] {
		text += fmt.Sprintf(" %d", binary.BigEndian.Uint32(rest))
	}
	return text
}

func (x explainer) explain(p part, show model.ShowUser) model.StoredKey {
	k := model.StoredKey{Raw: string(p.key), Text: x.text(p.key), Bytes: len(p.value)}
	value, err := verified(p.key, p.value)
	switch {
	case bytes.Equal(p.key, sharedKey):
		k.Meaning, k.Value = "shared key", "in every commit, so that Badger merges their tables"
	case p.meta != 0:
		k.Meaning, k.Value = "long record", "one part of it"
	case err != nil:
		k.Meaning, k.Value = "damaged record", "its checksum is wrong"
	case p.key[0] == cataloguePrefix:
		k.Meaning, k.Value = explainEntry(p.key, value)
	case x.contexts[spaceOf(p.key)] != nil:
		k.Meaning, k.Value = x.contexts[spaceOf(p.key)].explain(p.key, &decoder{rest: value}, show)
	default:
		k.Meaning, k.Value = x.entries[spaceOf(p.key)].title(), fmt.Sprintf("% x", value[:min(len(value), shownItems)])
	}
	return k
}

func explainEntry(key, value []byte) (meaning, holds string) {
	e, _ := decodeEntry(key, value)
	holds = fmt.Sprintf("space %d", e.space)
	if h, err := headerOf(e); e.kind == contextKind && err == nil {
		holds = fmt.Sprintf("change %d, pending %d, users %d, %s", h.Seq, h.Pending, h.Users, holds)
	}
	return e.title(), holds
}

func (s *snapshot) explain(key []byte, d *decoder, show model.ShowUser) (meaning, holds string) {
	shown := func(user model.Name) string {
		if show == nil {
			return string(user)
		}
		return show(s.header.Context, user)
	}
	name := func(user model.StoredID) string {
		name, _ := s.Name(user)
		return shown(name)
	}
	record, rest := key[spaceKeyBytes], key[spaceKeyBytes+1:]
	switch record {
	case indexRecord:
		return "id of " + shown(model.Name(nameOf(key))), fmt.Sprint(d.int())
	case labelRecord:
		return "label of " + shown(model.Name(nameOf(key))), d.label().Text
	case withdrawalRecord:
		w := model.Change{From: pairOf(key).From, To: pairOf(key).To, Time: d.time()}
		return fmt.Sprintf("withdrawal by %s about %s", shown(w.From), shown(w.To)), model.CalendarOf(w).Date(w.Time)
	}
	id := userOf(rest[:4])
	switch record {
	case baseRecord:
		return "map of " + name(id), spell(d.counts(nil), func(c model.Count) string { return fmt.Sprintf("%s %d", name(c.User), c.Vouchers) })
	case patchRecord:
		patch := d.patch()
		deltas := spell(patch.Deltas, func(c model.Count) string { return fmt.Sprintf("%s %+d", name(c.User), c.Vouchers) })
		return "map patch of " + name(id), fmt.Sprintf("through change %d: %s", patch.Through, deltas)
	case statementsRecord:
		return "statements of " + name(id), spell(d.statements(nil), func(st model.StoredStatement) string {
			return fmt.Sprintf("%s %+g", name(st.To), float64(st.Weight))
		})
	case listsRecord:
		lists := d.lists()
		return "lists of " + name(id), "follows " + spell(lists[model.FollowList].Members, name) + "; mutes " + spell(lists[model.MuteList].Members, name)
	case followersRecord, distrustersRecord:
		if len(rest) == 4 { // the head: skip the count and the chunks' bounds
			_, _ = d.int(), d.users(nil)
		}
		return recordNames[record] + " of " + name(id), spell(d.users(nil), name)
	case jobRecord:
		job := jobOf(key)
		d.job(&job)
		change := model.Change{From: model.Name(name(job.Author)), To: model.Name(name(job.Subject)), Weight: job.Weight}
		return fmt.Sprintf("job %d", job.Seq), fmt.Sprintf("%v, followers %d", change, job.Followers)
	}
	return fmt.Sprintf("names from id %d", id*namesPerPage), spell(decodeNames(d.rest), func(n model.Name) string { return string(n) })
}

// spell writes out the beginning of a list.
func spell[T any](items []T, word func(T) string) string {
	if len(items) == 0 {
		return "empty"
	}
	words := make([]string, min(len(items), shownItems))
	for i := range words {
		words[i] = word(items[i])
	}
	if more := len(items) - len(words); more > 0 {
		words = append(words, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(words, ", ")
}
