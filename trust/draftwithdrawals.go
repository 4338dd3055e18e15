package trust

import "github.com/bloomvine/bloomvine/model"

// withdrawal returns when a pair's statement was withdrawn, if that is on record.
func (d *draft) withdrawal(pair Pair) (model.Time, error) {
	if when, written := d.batch.Withdrawals[pair]; written {
		return when, nil
	}
	return d.view.snapshot.Withdrawal(pair)
}

// recordWithdrawal keeps the time of a withdrawal, so that nothing older can bring the statement
// back, and forgets it once a change has. A list that has spoken since leaves the record as it is.
func (d *draft) recordWithdrawal(change model.Change) error {
	var when model.Time
	if change.Weight == 0 {
		when = change.Time
	}
	if change.Weight == 0 && !when.Known() && !change.Restores {
		return nil
	}
	pair := Pair{change.From, change.To}
	was, err := d.withdrawal(pair)
	if err != nil || was == when || change.Listing.Any() && was.Before(change.Time) {
		return err
	}
	if d.batch.Withdrawals == nil {
		d.batch.Withdrawals = map[Pair]model.Time{}
	}
	d.batch.Withdrawals[pair] = when
	d.entries += entriesPerKey + len(pair.From) + len(pair.To)
	switch {
	case !was.Known():
		d.batch.Header.Withdrawals++
	case !when.Known():
		d.batch.Header.Withdrawals--
	}
	return nil
}
