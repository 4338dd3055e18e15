package relation

import "context"

// OverlapsHolding is [Overlaps] with room for only so many pairs.
func (r *Relation) OverlapsHolding(held, limit int, visit func(Overlap) error) error {
	return rankOverlaps(context.Background(), r.Events, limit, held, nil, visit)
}
