package workbench

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// An Origin is the file or the computed map that a setup began with.
type Origin struct {
	// Filter holds bits whose keys are unknown, and Keys is an estimate of how many those were.
	// After [Setup.BackedBy], file may stand in for Filter.
	Filter *bloom.Filter
	file   *largeFile
	Keys   int
	// Outsiders are real keys that were left out: the users who are not in a map.
	Outsiders []string
	// Feed, if set, adds keys to a copy of Filter.
	Feed *Feed

	// RowGroup is the one that Filter belongs to, if it is from a column of a Parquet file.
	RowGroup int
	column   *parquetfilter.Column
	groups   []Part
	keyType  *parquetfilter.KeyType // if no bloom.Encoding does the same
}

// original returns the filter that the setup began with, which the caller must not change. It is nil unless [Setup.HasUnknownKeys].
func (s Setup) original(ctx context.Context) (*bloom.Filter, error) {
	switch {
	case s.Origin == nil:
		return nil, nil
	case s.Origin.file != nil:
		return s.Origin.file.sharedFilter(ctx)
	}
	return s.Origin.Filter, nil
}

// FromFilter returns a setup that begins with a filter's bits, which it will not change.
func FromFilter(name string, filter *bloom.Filter) Setup {
	return Setup{Name: name, Config: filter.Config(), Origin: &Origin{Filter: filter, Keys: filter.Stats().Keys}}
}

// FromFile is [FromFilter] for a filter file in any format.
func FromFile(path string) (Setup, error) {
	// Opening a pipe could wait for ever.
	info, err := os.Stat(path)
	if err != nil {
		return Setup{}, err
	} else if !info.Mode().IsRegular() {
		return Setup{}, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Setup{}, err
	}
	defer file.Close()
	setup, err := readFile(file, info.Size())
	if errors.Is(err, parquetfilter.ErrWhichColumn) {
		err = fmt.Errorf("%w; open one with 'bloomvine bloom view FILE --column NAME'", err)
	}
	if err != nil {
		return Setup{}, fmt.Errorf("%s: %w", path, err)
	}
	setup.Name = cmp.Or(setup.Name, filepath.Base(path))
	return setup, nil
}

func readFile(file *os.File, size int64) (Setup, error) {
	data := bufio.NewReader(file)
	if head, _ := data.Peek(parquetfilter.MagicBytes); !parquetfilter.IsParquet(head) {
		filter, _, err := bloom.ReadWhole(data)
		if err != nil {
			return Setup{}, err
		}
		return FromFilter("", filter).BackedBy(file.Name()), nil
	}
	parquet, err := parquetfilter.Open(file, size)
	if err != nil {
		return Setup{}, err
	}
	column, err := parquet.Column("")
	if err != nil {
		return Setup{}, err
	}
	return FromColumn(column), nil
}

// FromMap returns the focused user's computed map, in the same filter as the
// Network screen shows. Everyone else in the context is an outsider.
func FromMap(state session.State) (Setup, error) {
	if state.Focus == "" {
		return Setup{}, session.ErrNobody
	}
	var members, outsiders []string
	err := state.ViewFocus(func(v *trust.View, focus model.StoredID) error {
		computed, err := v.Map(focus, trust.Query{Limits: state.Limits, SkipWarnings: true})
		if err != nil {
			return err
		}
		inside := map[model.Name]bool{state.Focus: true}
		for _, entry := range computed.Entries {
			members, inside[entry.Name] = append(members, string(entry.Name)), true
		}
		users, err := v.Users()
		for _, user := range users {
			if !inside[user] {
				outsiders = append(outsiders, string(user))
			}
		}
		return err
	})
	slices.Sort(outsiders)
	setup := Setup{Name: state.Names().Show(state.Focus) + "'s map", Config: networkview.FilterConfig(len(members)), Origin: &Origin{Outsiders: outsiders}}
	return setup.With(members...), err
}
