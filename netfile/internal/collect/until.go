package collect

import "github.com/bloomvine/bloomvine/model"

// SkipLater reports so many things left out for coming after [File.Until]. The reader that calls it has applied that limit itself.
func (f *File) SkipLater(count int, noun string) {
	f.untilApplied = true
	f.Report.Skip(count, noun, "after "+f.Until.String())
}

// NothingYet returns the error for a file of which all comes after [File.Until].
func (f *File) NothingYet() error {
	return model.ChoiceErrorf("all that the file holds is dated after %s", f.Until.String()).Offer("choose a later date", model.OptionUntil.Ask(""))
}

func (f *File) applyUntil() error {
	if f.untilApplied || !f.Until.Time().Known() {
		return nil
	}
	rows := make([]*model.Rows, len(f.networks))
	for i, n := range f.networks {
		rows[i] = &n.Rows
	}
	err := f.Until.Apply(rows, &f.Report)
	for _, n := range f.networks {
		n.zeroWeights = min(n.zeroWeights, len(n.Withdrawals))
	}
	return err
}
