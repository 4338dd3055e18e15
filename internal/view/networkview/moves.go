package networkview

import (
	"cmp"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Trend is the kind of a [trust.Move].
type Trend int

// The trends.
const (
	Appeared Trend = iota
	Rose
	Fell
	Left
	Trends
)

// TrendOf returns the kind of a move.
func TrendOf(m trust.Move) Trend {
	switch {
	case !m.Before.Listed:
		return Appeared
	case !m.After.Listed:
		return Left
	case m.After.Ring < m.Before.Ring, m.After.Ring == m.Before.Ring && m.After.Vouchers > m.Before.Vouchers:
		return Rose
	}
	return Fell
}

// moves steps through two maps in their common order, and so looks at few
// entries twice. It goes by name, since a load may have renumbered the users.
func moves(before, after []trust.Entry) map[model.Name]trust.Move {
	moved := map[model.Name]trust.Move{}
	for len(before) > 0 || len(after) > 0 {
		order := cmp.Compare(len(after), len(before))
		if len(before) > 0 && len(after) > 0 {
			b, a := &before[0], &after[0]
			order = cmp.Or(cmp.Compare(b.Ring, a.Ring), cmp.Compare(a.Vouchers, b.Vouchers), strings.Compare(string(b.Name), string(a.Name)))
		}
		switch {
		case order < 0:
			name := before[0].Name
			moved[name] = trust.Move{Name: name, Before: placementOf(before[0]), After: moved[name].After}
			before = before[1:]
		case order > 0:
			name := after[0].Name
			moved[name] = trust.Move{Name: name, Before: moved[name].Before, After: placementOf(after[0])}
			after = after[1:]
		default:
			before, after = before[1:], after[1:]
		}
	}
	return moved
}

func placementOf(e trust.Entry) trust.Placement {
	return trust.Placement{Listed: true, Ring: e.Ring, Vouchers: e.Vouchers}
}
