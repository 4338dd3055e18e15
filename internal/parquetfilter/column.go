package parquetfilter

import (
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// A Column is the filters of one column. Nothing changes it once it is read.
type Column struct {
	Name   string
	Type   KeyType
	Groups []RowGroup
}

// A RowGroup is one column's part of some rows.
type RowGroup struct {
	Rows int64
	// Filter is nil if none was written.
	Filter *bloom.Filter
	// NoValues says that the column is null in every row.
	NoValues bool
}

// Unfiltered reports whether nothing rules a key out of the group.
func (g RowGroup) Unfiltered() bool { return g.Filter == nil && !g.NoValues }

// MayHold reports whether the group has to be read to find a key.
func (g RowGroup) MayHold(key []byte) bool {
	return g.Unfiltered() || g.Filter != nil && g.Filter.Test(key)
}

// Unfiltered returns the numbers of the row groups that may hold any key.
func (c *Column) Unfiltered() []int { return c.groupsWhere(RowGroup.Unfiltered) }

// GroupsOf returns the numbers of the row groups that may hold a key, counted from 0.
func (c *Column) GroupsOf(key []byte) []int {
	return c.groupsWhere(func(g RowGroup) bool { return g.MayHold(key) })
}

func (c *Column) groupsWhere(holds func(RowGroup) bool) (numbers []int) {
	for i, g := range c.Groups {
		if holds(g) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// TestBatch stores in present[i] whether any row group may hold keys[i].
func (c *Column) TestBatch(keys [][]byte, present []bool) {
	present, passed := present[:len(keys)], make([]bool, len(keys))
	if slices.ContainsFunc(c.Groups, RowGroup.Unfiltered) {
		copy(present, slices.Repeat([]bool{true}, len(keys)))
		return
	}
	clear(present)
	for _, g := range c.Groups {
		if g.Filter == nil {
			continue
		}
		g.Filter.TestBatch(keys, passed)
		for i, passes := range passed {
			present[i] = present[i] || passes
		}
	}
}
