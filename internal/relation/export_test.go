package relation

import "context"

// OverlapsHolding is [Relation.Overlaps] with room for only so many pairs.
func (r *Relation) OverlapsHolding(held, limit int, visit func(Overlap) error) error {
	return r.overlaps(context.Background(), limit, held, nil, visit)
}
