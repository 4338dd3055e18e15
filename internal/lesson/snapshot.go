package lesson

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// A Snapshot is a sandbox as it was at one time, in a form that any goroutine may read.
// Every figure is the same in two snapshots that are equal.
type Snapshot struct {
	*stepStart
	screen      Screen
	state       session.State
	undoable    int
	queue       queueState
	bits        bitsState
	matrix      relationState
	analysisKey relationsview.AnalysisKey
	rank        rankState
	inputs      rankview.Inputs
}

// Snapshot does no I/O.
func (s *Sandbox) Snapshot() Snapshot {
	state := s.Session.State()
	snap := Snapshot{
		stepStart: s.stepStart, screen: s.Screen, state: state, undoable: s.Session.Undoable(state.Place), queue: s.queueState(), bits: s.bitsState(),
		matrix: s.relationState(), rank: s.rankState(), inputs: s.Ranks.Inputs(state),
	}
	if s.Relations.HasCells() {
		snap.analysisKey = s.Relations.AnalysisKey()
	}
	return snap
}

// An evaluator computes the figures of a snapshot, and remembers the results that several of them share.
type evaluator struct {
	Snapshot
	ctx   context.Context
	words vocabulary

	reading  lazy[*workbench.Reading]
	analysis lazy[*relationsview.Analysis]
	guards   lazy[[]lab.GuardResult]
	costs    lazy[lab.Comparison]
	fitted   lazy[*predict.Model]
	assessed lazy[lab.AttackResult]
}

// A lazy result is worked out for the first figure that needs it.
type lazy[T any] struct{ result func() (T, error) }

func (s *lazy[T]) get(work func() (T, error)) (T, error) {
	if s.result == nil {
		s.result = sync.OnceValues(work)
	}
	return s.result()
}

func (snap Snapshot) evaluator(ctx context.Context) *evaluator {
	return &evaluator{Snapshot: snap, ctx: ctx, words: vocabularyOf(snap.screen)}
}

// figure returns a number, a note, or a figure of the screen.
func (e *evaluator) figure(words []string) (Value, error) {
	if value, ok := parseNumber(words[0]); ok && len(words) == 1 {
		return value, nil
	}
	var figures []figure
	for _, name := range slices.Sorted(maps.Keys(e.notes)) {
		figures = append(figures, figure{name, func(*evaluator, []string) (Value, error) { return e.notes[name], nil }})
	}
	f, err := lookUp(fmt.Sprintf("figure of the %s screen", e.screen), append(figures, e.words.figures...), words)
	if err != nil {
		return Value{}, err
	}
	return f.read(e, e.withNotes(words)[1:])
}

// withNotes puts the value of each note in place of its name, among the arguments of a figure.
func (e *evaluator) withNotes(words []string) []string {
	words = slices.Clone(words)
	for i, arg := range words[1:] {
		if value, noted := e.notes[arg]; noted && e.format2 {
			words[i+1] = value.Typed()
		}
	}
	return words
}
