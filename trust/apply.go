package trust

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// applyBatch is the most changes that share a commit.
const applyBatch = 4096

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
	err := inBatches(valid, applyBatch, func(some []model.Change) error {
		done, err := e.applyTogether(c, some)
		receipts = append(receipts, done...)
		return err
	})
	if err != nil {
		return receipts, err
	}
	return receipts, invalid
}

// applyTogether commits, in one transaction, the changes before the first that is refused.
func (e *Engine) applyTogether(c model.Context, changes []model.Change) (committed []Receipt, err error) {
	err = e.View(c, func(v *View) error {
		d := newDraft(v)
		receipts := make([]Receipt, 0, len(changes))
		var refusal *CapError
		for _, change := range changes {
			receipt, err := d.apply(change)
			if errors.As(err, &refusal) {
				break
			} else if err != nil {
				return err
			}
			receipts = append(receipts, receipt)
		}
		if d.batch.Header.Seq > v.header.Seq {
			if err := d.finish(); err != nil {
				return err
			}
			if err := e.commit(v.state, d.batch); err != nil {
				return err
			}
		}
		committed = receipts
		if refusal != nil {
			return refusal
		}
		return nil
	})
	return committed, err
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
