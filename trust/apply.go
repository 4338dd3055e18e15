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
	// Created lists the users who did not exist before.
	Created []model.Name
	// Followers is how many maps the change's job has to reach; if 0, there is no job.
	Followers int
}

// Changed reports whether the change made any difference.
func (r Receipt) Changed() bool { return r.Seq != 0 }

// Apply makes changes in order, creating the context if a statement needs it.
// They are on disk when it returns, and every read reflects them, although the
// maps of their authors' followers are only queued for.
//
// If a change is refused, Apply returns the receipts of those before it, which
// stay, and an error about changes[len(receipts)].
func (e *Engine) Apply(c model.Context, changes ...model.Change) ([]Receipt, error) {
	valid, invalid := changes, error(nil)
	for i, change := range changes {
		if invalid = change.Validate(); invalid != nil {
			valid = changes[:i]
			break
		}
	}
	e.writing.Lock()
	defer e.writing.Unlock()

	receipts := make([]Receipt, 0, len(valid))
	if _, err := e.state(c); err != nil && !slices.ContainsFunc(valid, func(c model.Change) bool { return c.Weight != 0 }) {
		for _, withdrawal := range valid {
			receipts = append(receipts, Receipt{Change: withdrawal, Undo: withdrawal})
		}
		return receipts, invalid
	}
	if err := e.create(c); err != nil {
		return nil, err
	}
	if err := e.sweepDamaged(context.Background(), c); err != nil {
		return nil, err
	}
	for most := len(valid); len(receipts) < len(valid); {
		rest := valid[len(receipts):]
		done, err := e.applyTogether(c, rest[:min(most, len(rest))])
		if errors.Is(err, ErrBatchTooLarge) && len(done) > 1 {
			most = len(done) / 2
			continue
		}
		if _, refused := errors.AsType[*CapError](err); err == nil || refused {
			receipts = append(receipts, done...)
		}
		if err != nil {
			return receipts, err
		}
	}
	return receipts, invalid
}

// applyTogether puts the first of the changes into one transaction: as many as are
// likely to fit, up to one that the cap refuses. They are committed if the error is nil or that refusal.
func (e *Engine) applyTogether(c model.Context, changes []model.Change) (receipts []Receipt, err error) {
	err = e.View(c, func(v *View) error {
		d := newDraft(v)
		var stop error
		receipts, stop = d.fill(changes)
		if _, refused := errors.AsType[*CapError](stop); stop != nil && !refused || d.batch.Header.Seq == v.header.Seq {
			return stop
		}
		if err := d.finish(); err != nil {
			return err
		}
		return cmp.Or(e.commit(v.state, d.batch), stop)
	})
	return receipts, err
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
