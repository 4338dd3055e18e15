package workbench

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
)

// A cursor is a place in the sequence of a setup's keys: so many edits and generated keys are behind it.
type cursor struct{ edits, generated int }

// A span is what follows a cursor: one edit, or else the generated keys from from up to to.
type span struct {
	edit     *edit
	from, to int
}

// next moves past one span of at most limit keys. It returns false at the end.
func (c *cursor) next(s Setup, limit int) (span, bool) {
	end := s.Generated
	if edits := s.editList(); c.edits < len(edits) {
		if end = edits[c.edits].After; end <= c.generated {
			c.edits++
			return span{edit: &edits[c.edits-1]}, true
		}
	}
	from := c.generated
	c.generated = min(end, from+limit)
	return span{from: from, to: c.generated}, c.generated > from
}

// left returns how many edits and generated keys are still to come.
func (c cursor) left(s Setup) int { return len(s.editList()) - c.edits + s.Generated - c.generated }

// share returns how much of a setup's sequence is behind c.
func (c cursor) share(s Setup) float64 {
	return 1 - format.Share(c.left(s), cursor{}.left(s))
}

// carriesOver reports whether what is behind c in one setup is also how another
// begins, so that work done for the one can go on for the other.
func (c cursor) carriesOver(from, to Setup) bool {
	edits := to.editList()
	switch {
	case from.Config != to.Config || from.Origin != to.Origin:
		return false
	case c.generated > to.Generated || c.generated > 0 && (from.Shape != to.Shape || from.Seed != to.Seed):
		return false
	case c.edits > len(edits) || c.edits < len(edits) && edits[c.edits].After < c.generated:
		return false
	}
	return from.edits == to.edits || slices.Equal(from.editList()[:c.edits], edits[:c.edits])
}
