// Package collect builds networks from what the reader of a format finds. A table
// adds rows to a [Network], the other formats fill a [Document], and both end up in a [File].
package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A File holds the options that apply to every format, and what has been read so far.
type File struct {
	// Weight and Time each name the column or attribute to read, or are [value.None].
	Weight, Time string
	MinWeight    model.Weight
	Undirected   bool
	Until        model.Until
	// Context takes all edges. Without it, DefaultContext takes those that name none.
	Context, DefaultContext model.Context
	// Rename replaces the users' ids by names. It may be nil.
	Rename func(*model.Rows, *model.ReadReport) error

	Weights value.WeightReader
	Times   value.TimeReader
	Report  model.ReadReport

	roles          map[string]role
	weightName     string
	leftOut        []*value.LeftOut
	others         []leftOutValue // of the edge being read
	ofNodes        map[string]bool
	ignoredOfNodes []string

	networks     []*Network
	contexts     model.Index[model.Context] // of networks
	last         *Network
	lastName     string
	untilApplied bool
}

// Network returns the network of the context with this name, which may be empty.
func (f *File) Network(name string) (*Network, error) {
	if f.last != nil && name == f.lastName {
		return f.last, nil
	}
	context, err := model.ParseContext(cmp.Or(name, string(f.Context), string(f.DefaultContext)))
	if err != nil {
		return nil, fmt.Errorf("the context: %w", err)
	}
	at, found := f.contexts.Find(string(context))
	if !found {
		if len(f.networks) == input.MaxContexts {
			return nil, input.TooMany("contexts", input.MaxContexts)
		}
		at = f.contexts.Add(string(context))
		f.networks = append(f.networks, newNetwork(f.contexts.Texts()[at], at == 0))
	}
	f.last, f.lastName = f.networks[at], name
	return f.last, nil
}

// IsEmpty reports whether there is no network yet.
func (f *File) IsEmpty() bool { return len(f.networks) == 0 }

// Finish applies the options that need the whole network, and completes the report.
func (f *File) Finish() (networks []*model.Rows, err error) {
	if f.IsEmpty() { // the export of an empty context
		_, err = f.Network("")
	}
	if err := cmp.Or(err, f.checkOptionsApplied(), f.checkLeftOut(), f.Weights.CheckEmptyCells()); err != nil {
		return nil, err
	}
	f.Report.Ignored = append(f.Report.Ignored, f.ignoredOfNodes...)
	if err := f.applyUntil(); err != nil {
		return nil, err
	}
	var selfLoops, zeroWeights, mutual, weak int
	for _, n := range f.networks {
		network := n.Rows // a copy, which lets go of the index of names
		if f.Rename != nil {
			if err := f.Rename(&network, &f.Report); err != nil {
				return nil, err
			}
		}
		if NoteSpellings(&f.Report, network.Users, "user"); f.MinWeight > 0 {
			weak += dropWeak(&network, f.MinWeight)
		}
		selfLoops, zeroWeights, mutual = selfLoops+n.selfLoops, zeroWeights+n.zeroWeights, mutual+n.mutual
		networks = append(networks, &network)
	}
	if err := f.checkUsable(networks, selfLoops, weak); err != nil {
		return nil, err
	}
	f.Report.Skip(selfLoops, "row", "from a user to themselves")
	f.Report.Skip(zeroWeights, "row", "of weight 0, withdrawing any earlier statement")
	f.Report.Skip(weak, "row", fmt.Sprintf("of trust below %v", f.MinWeight))
	f.noteAssumptions(networks[0], mutual)
	return networks, nil
}

// checkUsable refuses a file that has rows, of which none says anything.
func (f *File) checkUsable(networks []*model.Rows, selfLoops, weak int) error {
	switch {
	case slices.ContainsFunc(networks, func(n *model.Rows) bool { return n.Len()+len(n.Withdrawals)+len(n.Lists) > 0 }):
	case weak > 0:
		return fmt.Errorf("no row is usable: all trust in the file is below %v", f.MinWeight)
	case selfLoops > 0:
		return errors.New("no row is usable: each is from a user to themselves")
	}
	return nil
}

// checkOptionsApplied keeps a misspelt name from leaving every weight at 1.
func (f *File) checkOptionsApplied() error {
	unapplied := func(option model.Option, unset ...model.Setting) error {
		ignored := strings.Join(f.Report.Ignored[:min(len(f.Report.Ignored), value.MaxListed)], ", ")
		err := model.ChoiceErrorf("no edge has a %s to read; besides the names, the file has %s", option, cmp.Or(ignored, "nothing"))
		if ignored != "" {
			err = err.Offer("name the right one", option.Ask(""))
		}
		return err.Offer("read the file", unset...)
	}
	switch {
	case f.Weights.Given == 0 && (f.Weights.Levels != nil || f.Weight != "") && f.Weight != value.None:
		return unapplied(model.OptionWeight, model.OptionWeight.Unset(), model.OptionLevels.Unset())
	case f.Time != "" && f.Time != value.None && !slices.ContainsFunc(f.Report.Used, func(u model.FieldSource) bool { return u.Field == "time" }):
		return unapplied(model.OptionTime, model.OptionTime.Unset())
	}
	return nil
}

func (f *File) noteAssumptions(first *model.Rows, mutual int) {
	if mutual > 0 {
		f.Report.Note(format.Counted(mutual, "undirected edge") + " read as mutual")
	}
	if f.Weights.Given > 0 && f.Weights.Missing > 0 {
		f.Report.Note(format.Counted(f.Weights.Missing, "edge") + " without a weight given 1")
	}
	if f.Times.DayNumbers {
		f.Report.Note("the dates are read as a spreadsheet's day numbers")
	} else if hasDayNumbers(first) {
		f.Report.Note(`the times are read as seconds; if they are a spreadsheet's day numbers, call their column "date"`)
	}
}

func hasDayNumbers(rows *model.Rows) bool {
	for e := range rows.Edges() {
		if !value.MayBeDayNumber(e.Time.Seconds()) {
			return false
		}
	}
	return rows.Len() > 0
}

// dropWeak drops trust below least, and returns how many rows that took.
// Where the latest statement of a pair is weak, its earlier ones go too: else they would take its place.
func dropWeak(n *model.Rows, least model.Weight) int {
	settled := n.Settle()
	ids := make(map[model.Name]model.UserID, len(n.Users))
	for id, name := range settled.Users {
		ids[name] = model.UserID(id)
	}
	isWeak := func(w model.Weight) bool { return 0 < w && w < least }
	rows := n.Len()
	*n = *n.Filter(func(c model.Change) bool {
		return c.Weight == 0 || !isWeak(c.Weight) && !isWeak(settled.About(ids[c.From], ids[c.To]).Weight)
	})
	return rows - n.Len()
}
