// Package search finds names by any part of them, quickly enough to do so at each key press.
package search

import (
	"context"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/bloomvine/bloomvine/model"
)

// Names returns the positions of the names that best match what was typed: the name itself, then those
// that start with it, hold it, or hold its letters in order. Case counts only for the first.
// The shorter name wins a tie.
func Names(ctx context.Context, names []model.Name, typed string, limit int) (best []int) {
	typed = strings.TrimSpace(typed)
	if name, err := model.ParseName(typed); err == nil {
		typed = string(name)
	}
	var found []match
	loose, query := candidates{names: names}, strings.ToLower(typed)
	for id, name := range names {
		if id%4096 == 0 && ctx.Err() != nil {
			return nil
		}
		lower := strings.ToLower(string(name))
		if !holdsInOrder(lower, query) {
			continue
		}
		switch at := strings.Index(lower, query); {
		case string(name) == typed || typed == "":
			found = keepBest(found, match{id, 0}, limit)
		case at >= 0:
			found = keepBest(found, match{id, (1+min(at, 1))*model.MaxNameBytes + len(name)}, limit)
		case len(found) < limit:
			loose.ids = append(loose.ids, id)
		}
	}
	for _, m := range found {
		best = append(best, m.id)
	}
	if len(best) < limit {
		for _, m := range fuzzy.FindFrom(typed, loose) {
			best = append(best, loose.ids[m.Index])
		}
	}
	return best[:min(len(best), limit)]
}

// A match is a name that holds what was typed. The lower grade is the better.
type match struct {
	id    int
	grade int
}

// keepBest puts m after those of its grade or better, unless that is past the limit.
func keepBest(found []match, m match, limit int) []match {
	if len(found) == limit && m.grade >= found[limit-1].grade {
		return found
	}
	place, _ := slices.BinarySearchFunc(found, m.grade+1, func(m match, grade int) int { return m.grade - grade })
	return slices.Insert(found[:min(len(found), limit-1)], place, m)
}

// holdsInOrder turns most names away for far less than scoring them would cost.
func holdsInOrder(name, letters string) bool {
	for i := 0; i < len(name) && letters != ""; i++ {
		if name[i] == letters[0] {
			letters = letters[1:]
		}
	}
	return letters == ""
}

// candidates are some of the names, as a [fuzzy.Source].
type candidates struct {
	names []model.Name
	ids   []int
}

func (c candidates) Len() int            { return len(c.ids) }
func (c candidates) String(i int) string { return string(c.names[c.ids[i]]) }
