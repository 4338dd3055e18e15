package picture

import (
	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/svg"
)

const (
	entryHeight, lineHeight = 48, 26
	// noteCells is how many characters fit in an entry's note.
	noteCells = 36
)

// An entry of the legend is a sample of a mark, what it stands for, and a note below that.
type entry struct {
	look
	text, note string
}

func (p *Picture) legendHeight() float32 { return float32(entryHeight*len(p.legend) + 8*lineHeight) }

// drawLegend explains the marks and the lines, and ends with the remarks that are not empty.
func (p *Picture) drawLegend(arrows bool, remarks ...string) {
	const indent = 44
	at, plain, small := origin.Add(point{X: p.area.X + margin, Y: lineHeight / 2}), svg.Font{Size: textSize}, svg.Font{Size: 14, Colour: palette.Grey}
	for i, e := range p.legend {
		switch sample := at.Add(point{X: 16}); {
		case i < len(p.tags):
			p.drawTag(sample, e.colour, p.tags[i].text)
		case p.rows != nil:
			p.drawPill(mark{at: sample, half: point{X: 15, Y: 9}, look: e.look})
		default:
			p.drawing.Shape(e.add(nil, sample, 7))
		}
		p.drawing.Text(at.X+indent, at.Y, plain, e.text)
		p.drawing.Text(at.X+indent, at.Y+19, small, e.note)
		at.Y += entryHeight
	}
	line := func(paint svg.Paint, meaning string) {
		if end := at.Add(point{X: 34}); arrows {
			p.drawArrow(curve{at, at.Add(end).Times(0.5), end}, paint, false)
		} else {
			p.drawing.Shape(paint, svg.Path{}.Move(at.X, at.Y).Line(end.X, end.Y))
			meaning = "one " + meaning + " the other"
		}
		p.drawing.Text(at.X+indent, at.Y, plain, meaning)
		at.Y += lineHeight
	}
	line(svg.Paint{Stroke: palette.Grey, Width: 1.5}, "trusts")
	if p.Distrusts.Entries() > 0 {
		line(svg.Paint{Stroke: palette.Distrust, Width: 1.5, Dash: 6}, "distrusts")
	}
	if p.rows == nil {
		remarks = append([]string{"A larger mark has more followers here."}, remarks...)
	}
	if len(p.Users) > fewUsers {
		remarks = append(remarks, "A name belongs to the ring beside it.")
	}
	for _, remark := range remarks {
		if remark != "" {
			p.drawing.Text(at.X, at.Y+lineHeight/2, small, remark)
			at.Y += 21
		}
	}
}
