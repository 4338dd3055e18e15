package metrics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Trace takes [PageRank] or [Appleseed] a step at a time, as it would be done on paper, and
// keeps what moved. A [Run] is far quicker, and for PageRank it reaches the same scores by other steps.
type Trace struct {
	web    *Web
	viewer model.UserID
	params Params
	// closed marks whom no statement feeds in Appleseed: the viewer, and those they distrust. It is nil for PageRank.
	closed []bool

	// Scores is indexed by user, and so is Received: what came to each in the last step. The next step changes both.
	Scores, Received []float64
	// Returned is the part of what the viewer received that came by no statement.
	Returned float64
	// sent is what each user divided among their trustmap in the last step.
	sent []float64
}

// A Transfer is what one user passed to another in a step.
type Transfer struct {
	From   model.UserID
	Amount float64
}

// CanTrace reports whether [Metric.Trace] takes the metric.
func (m *Metric) CanTrace() bool { return m == PageRank || m == Appleseed }

// Trace returns the state before the first step, in which the viewer has received everything.
func (m *Metric) Trace(w *Web, q Query) (*Trace, error) {
	if !m.CanTrace() || q.Viewer == Everyone {
		return nil, fmt.Errorf("only %s and %s can be traced, and for one viewer", PageRank.Name, Appleseed.Name)
	}
	if err := m.checkQuery(w, q); err != nil {
		return nil, err
	}
	t := &Trace{web: w, viewer: q.Viewer, params: q.Params.orDefaults(), Received: make([]float64, w.Len()), sent: make([]float64, w.Len())}
	if m == Appleseed {
		t.closed = w.distrusted(q.Viewer)
		t.Scores, t.Received[q.Viewer], t.closed[q.Viewer] = make([]float64, w.Len()), t.params.Energy, true
	} else {
		t.Scores, t.Received[q.Viewer] = t.Received, 1
	}
	return t, nil
}

// Step has every user pass on what they last received. It reports whether Appleseed has ended; PageRank only comes ever closer.
func (t *Trace) Step() (ended bool) {
	t.Returned = 0
	for u, received := range t.Received {
		var returned float64
		t.sent[u], returned = t.divide(model.UserID(u), received)
		t.Returned += returned
	}
	clear(t.Received)
	t.Received[t.viewer] = t.Returned
	t.eachTransfer(func(to model.UserID, transfer Transfer) { t.Received[to] += transfer.Amount })
	if t.closed == nil {
		return false
	}
	greatest := 0.0
	for u, received := range t.Received {
		if gain := (1 - t.params.Spreading) * received; !t.closed[u] {
			t.Scores[u] += gain
			greatest = max(greatest, gain)
		}
	}
	return greatest <= t.params.Threshold
}

// divide returns what a user offers to their whole trustmap, and what they send back to the viewer.
func (t *Trace) divide(user model.UserID, received float64) (sent, returned float64) {
	open := 0.0
	if received > 0 {
		for i, to := range t.web.Trustmap(user) {
			if t.feeds(to) {
				open += t.web.share(user, i)
			}
		}
	}
	switch {
	case t.closed == nil && open == 0:
		return 0, received
	case t.closed == nil:
		return t.params.Damping * received, (1 - t.params.Damping) * received
	case user == t.viewer:
		return received, 0
	case open == 0:
		return 0, t.params.Spreading * received
	}
	back := t.web.unit[user] // the share of an edge of weight 1
	sent = t.params.Spreading * received / (open + back)
	return sent, sent * back
}

func (t *Trace) feeds(user model.UserID) bool { return t.closed == nil || !t.closed[user] }

func (t *Trace) eachTransfer(visit func(to model.UserID, transfer Transfer)) {
	for u, sent := range t.sent {
		if sent == 0 {
			continue
		}
		from := model.UserID(u)
		for i, to := range t.web.Trustmap(from) {
			if t.feeds(to) {
				visit(to, Transfer{from, sent * t.web.share(from, i)})
			}
		}
	}
}

// Transfers returns, for each of some users, what came to them by statements in the last step, the most first.
func (t *Trace) Transfers(users []model.UserID) [][]Transfer {
	transfers, rows := make([][]Transfer, len(users)), make([]int32, t.web.Len())
	for row, user := range users {
		rows[user] = int32(row + 1)
	}
	t.eachTransfer(func(to model.UserID, transfer Transfer) {
		if row := rows[to] - 1; row >= 0 {
			transfers[row] = append(transfers[row], transfer)
		}
	})
	for _, row := range transfers {
		slices.SortStableFunc(row, func(a, b Transfer) int { return cmp.Compare(b.Amount, a.Amount) })
	}
	return transfers
}
