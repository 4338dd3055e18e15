package network

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// signs stand before a name or a count.
var signs = [...]canvas.Span{
	networkview.Appeared: canvas.Good.Span("+"), networkview.Rose: canvas.Good.Span("▲"), networkview.Fell: canvas.Bad.Span("▼"), networkview.Left: canvas.Bad.Span("−"),
}

// markOf returns what stands at the end of an entry that has moved.
func markOf(m trust.Move) canvas.Span {
	t := networkview.TrendOf(m)
	mark := signs[t]
	switch {
	case t == networkview.Appeared:
		mark.Text = "new"
	case t == networkview.Left:
		mark.Text = "left"
	case m.Before.Ring == m.After.Ring:
		mark.Text += fmt.Sprintf("%+d", m.After.Vouchers-m.Before.Vouchers)
	}
	return mark
}

// moveCounts sums up the moves in a map.
type moveCounts struct {
	counts [len(signs)]int
	left   []model.Name
}

func (c *moveCounts) add(m trust.Move) {
	c.counts[networkview.TrendOf(m)]++
	if networkview.TrendOf(m) == networkview.Left {
		c.left = append(c.left, m.Name)
	}
}

// draw names those who left, since they have no row of their own.
func (c *moveCounts) draw(pen *canvas.Pen, names *naming.Directory) {
	for kind, count := range c.counts[:networkview.Left] {
		if count > 0 {
			pen.Put(signs[kind].Style, format.Count(count)+" "+trendWords[kind]+"  ")
		}
	}
	switch {
	case len(c.left) > 3:
		pen.Put(canvas.Bad, format.Count(len(c.left))+" left: ")
	case len(c.left) > 0:
		pen.Put(canvas.Bad, "left: ")
	}
	pen.Put(canvas.Bad, names.FitList(c.left, pen.Room()))
}

var trendWords = [len(signs)]string{networkview.Appeared: "new", networkview.Rose: "up", networkview.Fell: "down", networkview.Left: "left"}
