package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// A pairPredictor answers one stream of pairs.
type pairPredictor struct {
	*app
	model *predict.Model
	state struct {
		// Doubts counts the answers that have each doubt.
		Doubts [predict.Doubts]int
	}
}

func (s *pairPredictor) run(ctx context.Context) error {
	graph, _, err := s.readGraph(ctx, nil)
	if err != nil {
		return err
	}
	totals := graph.Totals()
	if err := predict.Check(totals.Trusts, totals.Distrusts); err != nil {
		return refusePrediction(graph.Context, err)
	}
	if s.model, err = predict.Fit(ctx, graph); err != nil {
		return err
	}
	err = console.AnswerLines(ctx, s.Console, caller.Stdin, &s.state, s.begin, s.answer)
	for doubt := predict.NoDoubt + 1; doubt < predict.Doubts && err == nil; doubt++ {
		if n := s.state.Doubts[doubt]; n > 1 {
			s.Notef("In all, %s are guesses because %v.", format.Counted(n, "answer"), doubt)
		}
	}
	return err
}

func (s *pairPredictor) begin() error {
	input, err := s.Files().Stat(caller.Stdin)
	if input.Terminal {
		s.Notef("Type a viewer, a tab and a user, to see the chance of trust. Ctrl-D ends.")
	}
	return err
}

func (s *pairPredictor) answer(lines caller.Lines) error {
	for number, line := range lines.All() {
		if line != caller.TooLong && strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) == "" {
			continue
		}
		viewer, user, err := parsePair(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		p := s.model.Predict(s.find(viewer), s.find(user))
		// A stream may never end, so the first of each doubt is told at once.
		if s.state.Doubts[p.Doubt]++; s.state.Doubts[p.Doubt] == 1 && p.Doubt != predict.NoDoubt {
			s.Notef("Line %d: too little evidence, so the answer is a guess: %v.", number, p.Doubt)
		}
		switch {
		case s.JSON:
			s.JSONLine(console.Named("viewer", console.Text(viewer)), console.Named("user", console.Text(user)),
				console.Named("probability", console.Float(probability(p.Chance))), console.Named("doubt", doubtCell(p.Doubt)))
		case s.Terminal:
			names := s.graphNames(s.model.Graph(), []model.Name{viewer, user})
			s.Printf("%s\n", p.Conclusion(names.Show(viewer), names.Show(user)))
		default:
			s.pipePrediction(viewer, user, p)
		}
	}
	return nil
}

// find also takes an npub for its key.
func (s *pairPredictor) find(name model.Name) model.UserID {
	user := s.model.Find(name)
	if user == predict.Newcomer && nostr.IsNpub(name) {
		key, _ := nostr.FromNpub(name) // one with a wrong letter is nobody's
		return s.model.Find(key)
	}
	return user
}

// parsePair ignores any further fields, so that rows of statements will do.
func parsePair(line string) (viewer, user model.Name, err error) {
	if line == caller.TooLong {
		return "", "", fmt.Errorf("it is longer than %s", format.Bytes(caller.MaxLineBytes))
	}
	first, rest, found := strings.Cut(strings.TrimPrefix(line, "\ufeff"), "\t")
	if !found {
		return "", "", fmt.Errorf("%.60q has no tab; give a viewer, a tab and a user", line)
	}
	second, _, _ := strings.Cut(rest, "\t")
	if viewer, err = model.ParseName(first); err == nil {
		user, err = model.ParseName(second)
	}
	return viewer, user, err
}
