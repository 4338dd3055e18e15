package picture

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/layered"
	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/session/export"
	"github.com/bloomvine/bloomvine/internal/svg"
	"github.com/bloomvine/bloomvine/model"
)

const (
	// Rows hold a neighbourhood with at most so many statements, and so many users in each.
	mostInRows, mostInRow = 80, 14
	rowHeight, pillHeight = 150, 34
	rowLabelWidth         = 110
)

// A row is the users who stand alike with the viewer.
type row struct {
	label, meaning string
	look
	users []model.UserID
}

// Neighbourhood returns a picture of [export.Neighbourhood]. A small one is in rows, as on the
// Network screen, and a large one is laid out as the whole web is. The only error is that of ctx.
func Neighbourhood(ctx context.Context, whole *model.Graph, user model.UserID, steps int, o Options) (*Picture, error) {
	g := export.Neighbourhood(whole, user, steps)
	viewer, _ := g.Find(whole.Users[user])
	p := newPicture(g, o)
	p.title = "Around " + p.names.Show(g.Users[viewer]) + " in " + string(g.Context)
	rows, widest := p.standings(viewer, export.Rings(g, viewer, steps)), 0
	for _, r := range rows {
		for _, user := range r.users {
			p.marks[user].look = r.look
		}
		widest = max(widest, len(r.users))
		if r.label == "" {
			r.label = p.names.Fit(g.Users[viewer], noteCells-4)
		} else {
			r.label += ": " + format.Counted(len(r.users), "user")
		}
		p.legend = append(p.legend, entry{r.look, r.label, r.meaning})
	}
	if widest <= mostInRow && g.Len() <= mostInRows && len(g.Users) <= mostInRows {
		p.arrange(rows)
		return p, nil
	}
	placed, err := place(ctx, p.Links, o.Seed)
	if err != nil {
		return nil, err
	}
	p.scatter(placed.Points)
	p.marks[viewer].isViewer = true
	p.marks[viewer].half, p.marks[viewer].importance = point{X: 13, Y: 13}, 3*len(g.Users)
	for _, other := range p.Distrusts.Of(viewer) { // who are few, and easily missed
		m := &p.marks[other]
		m.half, m.importance = point{X: max(m.half.X, 4), Y: max(m.half.Y, 4)}, m.importance+len(g.Users)
	}
	return p, nil
}

// standings returns the rows that hold anybody, from the top.
func (p *Picture) standings(viewer model.UserID, rings [][]model.UserID) []row {
	name := p.names.Fit(p.Users[viewer], 16)
	rows := []row{
		{"critics", "others who distrust " + name, look{palette.Doubt, ring}, nil},
		{"followers", "others who trust " + name, look{palette.Grey, disc}, nil},
		{"", "whose neighbourhood this is", look{palette.Accent, disc}, []model.UserID{viewer}},
	}
	for depth, users := range rings {
		r := row{format.Depth(depth), "trusted by " + name, look{palette.Trust, diamond}, users}
		if depth > 0 {
			r.meaning, r.look = "trusted by direct users", look{palette.Data, hollowDiamond}
		}
		if depth > 1 {
			r.meaning, r.colour = "one step of trust further", furtherColours[depth%len(furtherColours)]
		}
		rows = append(rows, r)
	}
	rows = append(rows, row{"distrusted", "distrusted by " + name, look{palette.Distrust, cross}, slices.Clone(p.Distrusts.Of(viewer))})
	critics, followers, placed := &rows[0], &rows[1], make([]bool, len(p.Users))
	for _, r := range rows {
		for _, user := range r.users {
			placed[user] = true
		}
	}
	for user := range model.UserID(len(p.Users)) {
		switch {
		case placed[user]:
		case p.Trusts.Holds(user, viewer):
			followers.users = append(followers.users, user)
		default:
			critics.users = append(critics.users, user)
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool { return len(r.users) == 0 })
}

// furtherColours take turns beyond the indirect users.
var furtherColours = [...]palette.Colour{palette.Communities[3], palette.Communities[8]}

// arrange puts the users in their rows, in the order in which fewest lines cross.
func (p *Picture) arrange(rows []row) {
	var d layered.Drawing
	places := make([]layered.Place, len(p.Users))
	for i, r := range rows {
		slices.SortFunc(r.users, func(a, b model.UserID) int { return natural.Compare(p.Users[a], p.Users[b]) })
		for position, user := range r.users {
			places[user] = layered.Place{Layer: i, Position: position}
			p.marks[user].half = point{X: max(textWidth(p.label(user), textSize)+20, pillHeight) / 2, Y: pillHeight / 2}
		}
		d.Sizes = append(d.Sizes, len(r.users))
	}
	for s := range p.statements {
		if from, to := places[s.from], places[s.to]; max(from.Layer-to.Layer, to.Layer-from.Layer) <= 1 { // a longer line finds its own way round
			d.Lines = append(d.Lines, [2]layered.Place{from, to})
		}
	}
	order, _ := d.Order(len(d.Lines) * len(d.Lines))
	const leastGap, leastWidth = 44, 560
	width, taken := float32(leastWidth), make([]float32, len(rows))
	for i, r := range rows {
		for _, user := range r.users {
			taken[i] += 2 * p.marks[user].half.X
		}
		width = max(width, taken[i]+leastGap*float32(len(r.users)), 120*float32(len(r.users)))
	}
	height := max(rowHeight, width/6)
	for i, r := range rows {
		gap := (width - taken[i]) / float32(len(r.users))
		x := origin.X + rowLabelWidth + gap/2
		for _, position := range order.Layers[i] {
			m := &p.marks[r.users[position]]
			m.at, x = point{X: x + m.half.X, Y: origin.Y + rowHeight/2 + height*float32(i)}, x+2*m.half.X+gap
		}
	}
	p.rows, p.area = rows, point{X: rowLabelWidth + width, Y: rowHeight + height*float32(len(rows)-1)}
}

func (p *Picture) drawPill(m mark) {
	pill := svg.Path{}.Pill(m.at.X, m.at.Y, 2*m.half.X, 2*m.half.Y)
	p.drawing.Shape(svg.Paint{Fill: p.theme.Background, Stroke: m.colour, Width: 2}, pill)
	p.drawing.Shape(svg.Paint{Fill: m.colour, Opacity: 0.18}, pill)
}

func (p *Picture) drawRows() {
	for _, r := range p.rows {
		p.drawing.Text(origin.X, p.marks[r.users[0]].at.Y, svg.Font{Size: textSize, Colour: palette.Grey}, r.label)
		for _, user := range r.users {
			m := p.marks[user]
			p.drawPill(m)
			p.drawing.Text(m.at.X, m.at.Y, svg.Font{Size: textSize, Anchor: svg.Middle, Bold: r.label == ""}, p.label(user))
		}
	}
}
