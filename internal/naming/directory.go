// Package naming says how a user is shown to a person, and whom a person means by what they type.
//
// A user is shown by their label if they have one, and a long key is shortened in the
// middle. Anyone can copy a label, so it stands alone only if nobody else's label or name
// looks like it. Otherwise the name follows in brackets, or as much of its end as no other has:
//
//	Ada Lovelace      jack (e6a2)      jack (82341f88…e6a2)      82341f88…e6a2
//
// A screen reads the whole [Directory] with [Read], and keeps it. A command reads
// only the users whom it prints, with [ReadFor].
package naming

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Directory shows the users of one context. It never changes, and is safe for concurrent use.
// The nil Directory knows of no label, and shows each name as it is.
type Directory struct {
	labels map[model.Name]string
	// keys holds the names that are keys, each written backwards, in order. So keys with the same end are neighbours.
	keys []string
	// looks holds how each label looks, and each name that is no key, in order. If it is
	// nil, nothing is known of other users' labels, and so no label stands alone.
	looks []look
	// users holds every name, by id. labelled lists the users who have a label, in the alphabetical order of the labels.
	users    []model.Name
	labelled []model.StoredID
	// labelTexts holds the label of each of those, in the form that a search takes.
	labelTexts []model.Name
}

// A look is the result of lookOf for one user's label or name.
type look struct {
	text string
	user model.Name
}

// Read reads every user's name and label. It returns nil if all are shown as they are.
func Read(ctx context.Context, v *trust.View) (*Directory, error) {
	users, err := v.Users()
	if err != nil {
		return nil, err
	}
	labels, err := v.Labels()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	// Sorting a million labels takes seconds, and nobody should have to wait for that to quit.
	indexed := make(chan *Directory, 1)
	go func() { indexed <- New(users, labels) }()
	select {
	case d := <-indexed:
		return d, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// New is [Read] for users, in order of id, and labels that are at hand. It keeps the users.
func New(users []model.Name, labels model.Labels) *Directory {
	d := &Directory{users: users}
	var indexing conc.WaitGroup
	indexing.Go(func() { d.indexKeys(users) })
	var (
		labelled []model.StoredID
		texts    []string
	)
	for id, user := range users {
		if label := labels[user].Text; isLabel(user, label) {
			labelled, texts = append(labelled, model.StoredID(id)), append(texts, label)
		}
	}
	if len(labelled) > 0 {
		indexing.Go(func() { d.sortLabelled(labelled, texts) })
		indexing.Go(func() { d.indexLooks(labelled, texts) })
		d.labels = make(map[model.Name]string, len(labelled))
		for i, id := range labelled {
			d.labels[users[id]] = texts[i]
		}
	}
	indexing.Wait()
	return d.unlessEmpty()
}

// ReadFor is [Read] for a few users. It takes no longer in a large context than in a small
// one, because it does not compare labels: each is shown with its user's name.
func ReadFor(v *trust.View, users ...model.Name) (*Directory, error) {
	d := &Directory{labels: map[model.Name]string{}}
	var heads []string
	for _, user := range users {
		label, err := v.Label(user)
		if err != nil {
			return nil, err
		}
		d.setLabel(user, label)
		if isLongKey(user) {
			heads = append(heads, string(user[:headLength]))
		}
	}
	alike, err := v.UsersStartingWith(heads...)
	d.indexKeys(append(alike, users...))
	d.keys = slices.Compact(d.keys) // the users are among those alike
	return d.unlessEmpty(), err
}

// Among is [ReadFor] for users of a graph.
func Among(g *model.Graph, users ...model.Name) *Directory {
	d := &Directory{labels: map[model.Name]string{}}
	for _, user := range users {
		d.setLabel(user, g.Labels[user].Text)
	}
	d.indexKeys(g.Users)
	return d.unlessEmpty()
}

func (d *Directory) unlessEmpty() *Directory {
	if len(d.labels)+len(d.keys) == 0 {
		return nil
	}
	return d
}

// isLabel reports whether a text says more about a user than their name does.
func isLabel(user model.Name, text string) bool { return text != "" && text != string(user) }

func (d *Directory) setLabel(user model.Name, label string) {
	if isLabel(user, label) {
		d.labels[user] = label
	}
}

func (d *Directory) indexKeys(users []model.Name) {
	var keys []string
	for _, user := range users {
		if isKey(user) {
			keys = append(keys, backwards(user))
		}
	}
	d.keys = make([]string, len(keys))
	for i, position := range natural.ByteOrder(keys) {
		d.keys[i] = keys[position]
	}
}

// indexLooks takes the users who have a label, and their labels.
func (d *Directory) indexLooks(labelled []model.StoredID, labels []string) {
	owners, texts := slices.Clone(labelled), make([]string, len(labels))
	for i, label := range labels {
		texts[i] = lookOf(label)
	}
	for id, user := range d.users {
		if !isKey(user) {
			owners, texts = append(owners, model.StoredID(id)), append(texts, lookOf(string(user)))
		}
	}
	d.looks = make([]look, len(texts))
	for i, position := range natural.ByteOrder(texts) {
		d.looks[i] = look{texts[position], d.users[owners[position]]}
	}
}

func (d *Directory) sortLabelled(labelled []model.StoredID, labels []string) {
	words := make([]string, len(labels))
	for i, label := range labels {
		words[i] = alphabetical(label)
	}
	d.labelled, d.labelTexts = make([]model.StoredID, len(labels)), make([]model.Name, len(labels))
	for i, position := range natural.Order(words) {
		d.labelled[i], d.labelTexts[i] = labelled[position], model.Name(labels[position])
	}
}

// Label returns a user's label, which is empty if they have none.
func (d *Directory) Label(user model.Name) string {
	if d == nil {
		return ""
	}
	return d.labels[user]
}

// HasLabels reports whether any of its users has a label.
func (d *Directory) HasLabels() bool { return d != nil && len(d.labels) > 0 }

// Labelled returns the users who have a label, in its alphabetical order. The caller must not change it.
func (d *Directory) Labelled() []model.StoredID {
	if d == nil {
		return nil
	}
	return d.labelled
}

// looksFrom returns the looks that are not before this one.
func (d *Directory) looksFrom(text string) []look {
	at, _ := slices.BinarySearchFunc(d.looks, text, func(l look, text string) int { return strings.Compare(l.text, text) })
	return d.looks[at:]
}

// isDistinct reports whether a user's label looks like nobody else's label or name.
// If it has been cut short, it must not look like the start of one either.
func (d *Directory) isDistinct(user model.Name, label string, cut bool) bool {
	if d.looks == nil || imitatesAName(label) {
		return false
	}
	text := lookOf(label)
	for _, other := range d.looksFrom(text) {
		if other.text != text && (!cut || !strings.HasPrefix(other.text, text)) {
			break
		}
		if other.user != user {
			return false
		}
	}
	return true
}

// tail returns as much of the end of a key as no other key ends with, and at least leastTail.
func (d *Directory) tail(key model.Name) string {
	reversed, length := backwards(key), leastTail
	at, _ := slices.BinarySearch(d.keys, reversed)
	for _, other := range d.keys[max(at-1, 0):min(at+2, len(d.keys))] {
		for other != reversed && length < len(reversed) && strings.HasPrefix(other, reversed[:length]) {
			length++
		}
	}
	return string(key[len(key)-length:])
}

func backwards(key model.Name) string {
	reversed := []byte(key)
	slices.Reverse(reversed)
	return string(reversed)
}
