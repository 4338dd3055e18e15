package naming

import (
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// SameButForCapitals returns the users whose names differ from a typed one only in capitals, the most followed first.
func SameButForCapitals(v *trust.View, typed model.Name) ([]Labelled, error) {
	var users []Labelled
	for _, start := range spellingsOfStart(string(typed)) {
		names, err := v.UsersStartingWith(start)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if strings.EqualFold(string(name), string(typed)) {
				users = append(users, Labelled{Name: name})
			}
		}
	}
	return mostFollowedFirst(v, users)
}

// spellingsOfStart returns a name's first few letters in every mix of cases, so that only a few users need be read.
func spellingsOfStart(name string) []string {
	const most = 32
	starts := []string{""}
	for _, r := range name {
		if len(starts) >= most {
			break
		}
		var longer []string
		for form := unicode.SimpleFold(r); ; form = unicode.SimpleFold(form) {
			for _, start := range starts {
				longer = append(longer, start+string(form))
			}
			if form == r {
				break
			}
		}
		starts = longer
	}
	return starts
}
