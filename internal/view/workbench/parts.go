package workbench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
)

// A Part is a stage of a scalable filter, or the filter of one row group in a Parquet file. A key passes if any part passes it.
type Part struct {
	// Bits is 0 for a row group that has no filter.
	Bits, Hashes int
	Stats        bloom.Stats
	// NoValues says that a row group has only nulls.
	NoValues bool
	// Passes says that the examined key may be in this part.
	Passes bool
}

// HasParts reports whether the filter has stages or row groups. They then take the place of [CapacityView]'s table.
func (s Setup) HasParts() bool { return s.Config.Kind == bloom.Scalable || s.Column() != nil }

// Column returns the Parquet column that the filter is one row group of, or nil.
func (s Setup) Column() *parquetfilter.Column {
	if s.Origin == nil {
		return nil
	}
	return s.Origin.column
}

// ViewNames is in the order of the views.
func (s Setup) ViewNames() []string {
	names := slices.Clone(viewNames)
	if s.Column() != nil {
		names[CapacityView] = "Row groups"
	} else if s.HasParts() {
		names[CapacityView] = "Stages"
	}
	return names
}

// FromColumn is [FromFilter] for the first row group that has a filter. A key is tested against all of them.
func FromColumn(column *parquetfilter.Column) Setup {
	origin := Origin{column: column, groups: make([]Part, len(column.Groups))}
	for i, g := range column.Groups {
		if origin.groups[i].NoValues = g.NoValues; g.Filter != nil {
			origin.groups[i] = Part{Bits: g.Filter.Config().Bits, Hashes: bloom.BlockHashes, Stats: g.Filter.Stats()}
		}
	}
	if _, same := column.Type.Plain(); !same {
		origin.keyType = &column.Type
	}
	return origin.atRowGroup(slices.IndexFunc(origin.groups, func(p Part) bool { return p.Bits > 0 }))
}

func (o Origin) atRowGroup(group int) Setup {
	o.RowGroup, o.Filter, o.Keys = group, o.column.Groups[group].Filter, o.groups[group].Stats.Keys
	return Setup{Name: fmt.Sprintf("%s, row group %d", o.column.Name, group), Config: o.Filter.Config(), Origin: &o}
}

// ShowRowGroup turns to the filter of another row group.
func (w *Workbench) ShowRowGroup(group int) error {
	origin := w.setup.Origin
	if origin.groups[group].Bits == 0 {
		return fmt.Errorf("row group %d has no filter", group)
	}
	s := origin.atRowGroup(group)
	s.Config.Encoding = w.setup.Config.Encoding
	return w.Set(s)
}

// StepRowGroup turns to the next row group that has a filter, or for -1 to the one before.
func (w *Workbench) StepRowGroup(step int) error {
	origin := w.setup.Origin
	for group := origin.RowGroup + step; 0 <= group && group < len(origin.groups); group += step {
		if origin.groups[group].Bits > 0 {
			return w.ShowRowGroup(group)
		}
	}
	return errors.New("no further row group has a filter")
}

// parts takes the examined key and its probes, if there is one.
func (o *observer) parts(probes []Probe) (parts []Part) {
	passes := len(probes) > 0 && !slices.ContainsFunc(probes, func(p Probe) bool { return !p.Set })
	if column := o.request.Column(); column != nil {
		parts = slices.Clone(o.request.Origin.groups)
		for i, g := range column.Groups {
			parts[i].Passes = len(probes) > 0 && g.MayHold(o.trace.key)
		}
		shown := &parts[o.request.Origin.RowGroup] // keys may have been added to it
		shown.Stats, shown.Passes = o.stats(), passes
		return parts
	}
	if o.known.stages == nil {
		o.known.stages = o.build.filter.Stages()
	}
	for _, s := range o.known.stages {
		holds := passes && s.First <= probes[0].Index && probes[0].Index < s.First+s.Config.Bits
		parts = append(parts, Part{Bits: s.Config.Bits, Hashes: s.Config.Hashes, Stats: s.Stats, Passes: holds})
	}
	return parts
}
