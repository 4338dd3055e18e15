package session

import (
	"context"
	"errors"
	"io"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// Follow applies lines of changes as they arrive, each to the context then on screen, and reports how many
// lines are done. It calls tell for a list that meets the cap, and for events that are dated in the future.
// A bad line stops it, and those before it stay.
func (s *Session) Follow(ctx context.Context, lines io.Reader, progress model.ProgressFunc, tell func(note string)) error {
	stream := caller.NewLineStream(lines, false)
	for {
		arrived, err := stream.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		place, err := s.placeForLines()
		if err != nil {
			return err
		}
		batch, bad := place.ParseLines(arrived)
		if err := s.applyBatch(place, batch, tell); err != nil {
			return err
		}
		if batch.Through > 0 {
			progress.Report("", batch.Through, 0)
		}
		if bad != nil {
			return bad
		}
	}
}

// placeForLines returns the context on screen. If the last one has been dropped, it is the default one, as for a command.
func (s *Session) placeForLines() (Place, error) {
	if place := s.State().Place; place.Database != nil {
		return place, nil
	}
	home, err := s.Home(true)
	return Place{home, model.DefaultContext}, err
}

func (s *Session) applyBatch(place Place, batch changeline.Batch, tell func(note string)) error {
	if batch.Passed.Future > 0 {
		tell("Passed over " + format.Counted(batch.Passed.Future, "event") + " dated in the future.")
	}
	if len(batch.Updates) == 0 {
		return nil
	}
	s.writing.Lock()
	edits, outcomes, err := s.apply(place, Asked, batch.Updates)
	if len(edits) > 0 && s.lostItsContext() {
		_ = s.show(place, "") // the screens tell of a read that fails
	}
	s.writing.Unlock()
	for _, outcome := range outcomes {
		if note := DescribeCap(place.Context, outcome, place.Names()); note != "" {
			tell(note)
		}
	}
	if err != nil {
		return &model.LineError{Line: batch.Lines[min(len(outcomes), len(batch.Lines)-1)], Err: err}
	}
	return nil
}
