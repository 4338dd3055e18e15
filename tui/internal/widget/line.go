package widget

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A Form is one kind of line: a verb and its arguments.
type Form struct{ Verb, Arguments, Help string }

// ChangeForms are the lines that spell a change.
var ChangeForms = []Form{
	{string(model.Trust), "A B [W]", "A trusts B, with a weight of 1 or W"},
	{string(model.Distrust), "A B [W]", "A distrusts B"},
	{string(model.Untrust), "A B", "A withdraws their trust or distrust of B"},
}

// SpellsChange reports whether a line with this first word is one of [ChangeForms].
func SpellsChange(verb string) bool {
	return slices.ContainsFunc(ChangeForms, func(f Form) bool { return f.Verb == verb })
}

// SuggestLine offers ways to finish the last word of the line: a verb, or a user in a change.
func (p *Prompt) SuggestLine(search *screen.Task, place session.Place, forms []Form) {
	search.Cancel()
	words, err := shellwords.Split(p.Text())
	if len(words) == 0 || err == nil && strings.HasSuffix(p.Text(), " ") {
		words = append(words, "")
	}
	last, head := len(words)-1, ""
	for _, word := range words[:last] {
		head += shellwords.Quote(word) + " "
	}
	if SpellsChange(words[0]) && (last == 1 || last == 2) && place.Database != nil {
		p.suggestUsers(search, place, words[last], func(name model.Name) string { return head + shellwords.Quote(string(name)) + " " })
		return
	}
	var suggestions []Suggestion
	for _, form := range forms {
		if last == 0 && strings.HasPrefix(form.Verb, words[0]) {
			suggestions = append(suggestions, Suggestion{Text: form.Verb + " ", Note: fmt.Sprintf("%-8s %s", form.Arguments, form.Help)})
		}
	}
	p.Suggest(suggestions)
}
