package network

import (
	"context"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// askUser finds a row of the map if that has the keys, and otherwise a user to walk to.
func (s *Screen) askUser() {
	if !s.onMap() || s.entries.computed == nil {
		s.prompt.AskUser(s.searching, s.state.Place, "find", "go", s.walkTo)
		return
	}
	s.prompt.Ask(widget.Question{
		Label: "find in the map", Placeholder: widget.UserPlaceholder(s.state.Names()), Verb: "select",
		Changed: s.suggestRows, Accept: s.selectRow,
	})
}

func (s *Screen) suggestRows(typed string) {
	shown := s.entries.computed
	s.prompt.Search(s.searching, func(ctx context.Context) (offers []widget.Suggestion, err error) {
		if typed == "" || shown == nil {
			return nil, nil
		}
		for _, i := range shown.Search(ctx, typed, widget.SuggestedUsers) {
			e := shown.Entries[i]
			note := fmt.Sprintf("row %s, %s, %s", format.Count(i+1), format.Depth(e.Ring), format.Counted(e.Vouchers, "voucher"))
			offers = append(offers, widget.UserSuggestion(shown.State.Names(), e.Name, note))
		}
		return offers, nil
	})
}

func (s *Screen) selectRow(typed string) {
	shown := s.entries.computed
	if strings.TrimSpace(typed) == "" || shown == nil {
		return
	}
	screen.Run(s.searching, func(ctx context.Context) (model.Name, error) { return shown.Match(ctx, typed) }, func(user model.Name) {
		if names := s.state.Names(); s.entries.computed != nil && !s.entries.selectUser(user) {
			s.env.Say("%s is not in %s's map. In the list of users, / walks to anyone.", names.Show(user), names.Show(shown.State.Focus))
		}
	})
	s.searching.HoldKeys()
}

// recommend selects the first indirect entry, once the focused user's map is there.
func (s *Screen) recommend() {
	shown := s.entries.computed
	if s.recommending = shown == nil || !shown.Shows(s.state, shown.Depth); s.recommending {
		s.toMap()
		return
	}
	switch viewer := shown.State.Names().Show(shown.State.Focus); {
	case len(shown.Entries) > shown.Sizes[trust.Direct]:
		s.toMap()
		s.entries.list.Jump(shown.Sizes[trust.Direct])
	case shown.Hidden > 0:
		s.env.Say("The limits hide everyone whom %s does not trust yet. Press F to change them.", viewer)
	default:
		s.env.Say("There is nobody to recommend: no friend of %s vouches for anyone new.", viewer)
	}
}
