package trust

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Receipt says what one change did.
type Receipt struct {
	Change model.Change
	// Undo is the change that puts the statement back as it was.
	Undo model.Change
	// Seq is the number of the change, or 0 if it changed nothing.
	Seq model.Seq
	// Outdated is set if it changed nothing because what stands is newer.
	Outdated bool
	// Created lists the users who did not exist before.
	Created []model.Name
	// Followers is how many maps the change's job has to reach; if 0, there is no job.
	Followers int
}

// Changed reports whether the change made any difference.
func (r Receipt) Changed() bool { return r.Seq != 0 }

// An Outcome says what one [model.Update] did.
type Outcome struct {
	// Receipts has one for a change, and for a list one for each statement that it made or withdrew.
	Receipts []Receipt
	// Outdated is set if it was passed over because what stands is newer.
	Outdated bool
	// OverCap is set if a list was passed over because it would pass a cap that is fixed.
	OverCap *CapError
	// RaisedCap is the new cap, if a list raised it.
	RaisedCap int
}

// Apply makes changes in order, creating the context if a statement needs it.
// They are on disk when it returns, and every read reflects them, although the
// maps of their authors' followers are only queued for. An author's unbuilt map is built.
//
// If a change is refused, Apply returns the receipts of those before it, which
// stay, and an error about changes[len(receipts)].
func (e *Engine) Apply(c model.Context, changes ...model.Change) ([]Receipt, error) {
	updates := make([]model.Update, len(changes))
	for i, change := range changes {
		updates[i] = change
	}
	outcomes, err := e.Update(c, updates...)
	receipts := make([]Receipt, len(outcomes))
	for i, outcome := range outcomes {
		receipts[i] = outcome.Receipts[0]
	}
	return receipts, err
}

// Update is [Engine.Apply] for changes, lists and labels in any mixture. Each is applied whole or not at all.
func (e *Engine) Update(c model.Context, updates ...model.Update) ([]Outcome, error) {
	valid, invalid := validPart(updates)
	e.writing.Lock()
	defer e.writing.Unlock()

	outcomes := make([]Outcome, 0, len(valid))
	if _, err := e.state(c); err != nil && !slices.ContainsFunc(valid, leavesARecord) {
		for _, update := range valid {
			withdrawal := update.(model.Change)
			outcomes = append(outcomes, Outcome{Receipts: []Receipt{{Change: withdrawal, Undo: withdrawal}}})
		}
		return outcomes, invalid
	}
	if err := e.create(c); err != nil {
		return nil, err
	}
	if err := e.sweepDamaged(context.Background(), c); err != nil {
		return nil, err
	}
	for most := len(valid); len(outcomes) < len(valid); {
		rest := valid[len(outcomes):]
		done, err := e.applyTogether(c, rest[:min(most, len(rest))])
		if errors.Is(err, ErrBatchTooLarge) && len(done) > 1 {
			most = len(done) / 2
			continue
		}
		if _, refused := errors.AsType[*CapError](err); err == nil || refused {
			outcomes = append(outcomes, done...)
		}
		if err != nil {
			return outcomes, err
		}
	}
	return outcomes, invalid
}

// validPart returns the updates before the first that is invalid, and what is wrong with that.
func validPart(updates []model.Update) ([]model.Update, error) {
	for i, update := range updates {
		if err := update.Validate(); err != nil {
			return updates[:i], err
		}
	}
	return updates, nil
}

// leavesARecord reports whether an update would write anything in an empty context.
func leavesARecord(update model.Update) bool {
	change, isChange := update.(model.Change)
	return !isChange || change.Weight != 0 || change.Time.Known()
}

// applyTogether puts the first of the updates into one transaction: as many as are
// likely to fit, up to one that the cap refuses. They are committed if the error is nil or that refusal.
func (e *Engine) applyTogether(c model.Context, updates []model.Update) (outcomes []Outcome, err error) {
	err = e.View(c, func(v *View) error {
		d := newDraft(v)
		var stop error
		outcomes, stop = d.fill(updates)
		if _, refused := errors.AsType[*CapError](stop); stop != nil && !refused || d.entries == 0 {
			return stop
		}
		if err := d.finish(); err != nil {
			return err
		}
		return cmp.Or(e.commit(v.state, d.batch), stop)
	})
	return outcomes, err
}

// inBatches calls commit on successive pieces of items, halving the size of a
// piece whenever it proves too large for one transaction.
func inBatches[T any](items []T, size int, commit func([]T) error) error {
	for len(items) > 0 {
		size = min(size, len(items))
		switch err := commit(items[:size]); {
		case errors.Is(err, ErrBatchTooLarge) && size > 1:
			size /= 2
		case err != nil:
			return err
		default:
			items = items[size:]
		}
	}
	return nil
}
