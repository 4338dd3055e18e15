package widget

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/search"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// SuggestedUsers is how many users a prompt offers.
const SuggestedUsers = 8

// UserPlaceholder says what may be typed to find a user.
func UserPlaceholder(names *naming.Directory) string {
	if names.HasLabels() {
		return "any part of a name or a label"
	}
	return "any part of a name"
}

// Search finds the suggestions in the background, and offers them unless the line has changed by then.
func (p *Prompt) Search(task *screen.Task, find func(context.Context) ([]Suggestion, error)) {
	asked := p.Text()
	screen.Run(task, find, func(found []Suggestion) {
		if p.Text() == asked {
			p.Suggest(found)
		}
	})
	p.awaited = task
}

// UserSuggestion offers a user's name, and shows their label before it.
func UserSuggestion(names *naming.Directory, user model.Name, note string) Suggestion {
	return Suggestion{Text: string(user), Shown: names.WithName(user), Note: note}
}

// suggestUsers searches in the background, and has the prompt offer the users
// who match what was typed. answer makes the whole answer from a name.
func (p *Prompt) suggestUsers(task *screen.Task, place session.Place, typed string, answer func(model.Name) string, others ...model.Name) {
	p.Search(task, func(ctx context.Context) ([]Suggestion, error) {
		found, err := users.Search(ctx, place, typed, SuggestedUsers, others...)
		suggestions := make([]Suggestion, len(found))
		for i, u := range found {
			s := UserSuggestion(place.Names(), u.Name, fmt.Sprintf("trusts %s, trusted by %s", format.Count(u.Trusts), format.Count(u.Followers)))
			s.Text = answer(u.Name)
			if s.Shown == string(u.Name) {
				s.Shown = ""
			}
			if slices.Contains(others, u.Name) {
				s.Note = ""
			}
			suggestions[i] = s
		}
		return suggestions, err
	})
}

// SuggestNames offers the users who match a line that holds only a name, unless it is empty.
func (p *Prompt) SuggestNames(task *screen.Task, place session.Place, others ...model.Name) {
	if p.Text() == "" {
		task.Cancel()
		p.Suggest(nil)
		return
	}
	p.suggestUsers(task, place, p.Text(), func(name model.Name) string { return string(name) }, others...)
}

// AskUser asks for a user of a context or one of the others, and takes the best match for what was typed.
func (p *Prompt) AskUser(task *screen.Task, place session.Place, label, verb string, found func(model.Name), others ...model.Name) {
	p.Ask(Question{
		Label: label, Placeholder: UserPlaceholder(place.Names()), Verb: verb,
		Changed: func(string) { p.SuggestNames(task, place, others...) },
		Accept: func(text string) {
			if strings.TrimSpace(text) == "" {
				return
			}
			screen.Run(task, func(ctx context.Context) (model.Name, error) { return users.Match(ctx, place, text, others...) }, found)
			task.HoldKeys()
		},
	})
}

// Matching returns the few names that best match what was typed, each with the note. It is work for a task.
func Matching(ctx context.Context, typed, note string, names []model.Name) (found []Suggestion) {
	const most = 6
	for _, i := range search.Names(ctx, names, typed, most) {
		if names[i] != "" { // an empty name is the place of a removed member
			found = append(found, Suggestion{Text: string(names[i]), Note: note})
		}
	}
	return found
}
