package bits

import (
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// partNumber counts stages from 1, and row groups from 0, as other programs do.
func partNumber(r *workbench.Reading, place int) string {
	if r.Request.Column() == nil {
		place++
	}
	return strconv.Itoa(place)
}

// drawParts lists the stages or the row groups. The cursor is on the stage that takes new keys, or the row group that is shown.
func (s *Screen) drawParts(c canvas.Canvas) (caption string) {
	r := s.bench.Reading
	if r == nil || len(r.Parts) == 0 {
		return ""
	}
	name, selected := "stage", len(r.Parts)-1
	caption = "a new stage starts at half full"
	if s.parts.OnMove = nil; r.Request.Column() != nil {
		name, selected = "group", r.Request.Origin.RowGroup
		caption = format.Counted(len(r.Parts), "row group") + "; the bits are of " + partNumber(r, selected)
		s.parts.OnMove = func() { s.try(s.bench.ShowRowGroup(s.parts.Cursor())) }
	}
	columns := partColumns{wide: c.W >= 49, withKey: r.Verdict != workbench.NoKey}
	columns.draw(widget.Heading(c, 0).Line(0), canvas.Muted, [...]string{name, "bits", "hashes", "keys", "rate", "fill", "key"}, nil)
	s.parts.SetLen(len(r.Parts))
	s.parts.Select(selected)
	s.parts.Draw(c.Below(1), false, func(row canvas.Canvas, i int) {
		part, pen := r.Parts[i], row.Line(0)
		switch {
		case part.NoValues:
			pen.Number(len(name), canvas.Plain, partNumber(r, i)).Put(canvas.Muted, "  only nulls")
		case part.Bits == 0:
			pen.Number(len(name), canvas.Plain, partNumber(r, i)).Put(canvas.Warn, "  no filter: may hold any key")
		default:
			columns.draw(pen, canvas.Plain, [...]string{
				partNumber(r, i), format.Short(part.Bits), strconv.Itoa(part.Hashes), format.CountWithin(5, part.Stats.Keys),
				format.PercentWithin(6, part.Stats.Rate), format.PercentWithin(5, part.Stats.Fill), "",
			}, &part)
		}
	})
	return caption
}

type partColumns struct{ wide, withKey bool }

// draw writes a row, or without a part the headings.
func (p partColumns) draw(pen *canvas.Pen, style canvas.Style, cells [7]string, part *workbench.Part) {
	pen.Number(5, style, cells[0]).Number(6, style, cells[1])
	if p.wide {
		pen.Number(8, style, cells[2])
	}
	pen.Number(6, style, cells[3]).Number(8, style, cells[4]).Number(6, style, cells[5]).Skip(1)
	switch {
	case !p.withKey:
	case part == nil:
		pen.Right(style, cells[6]+"  ")
	case part.Passes:
		pen.Right(canvas.Warn|canvas.Bold, " maybe")
	default:
		pen.Right(canvas.Muted, " no   ")
	}
	const leastTrack = 4
	if part != nil && pen.Room() >= leastTrack {
		drawTrack(pen, canvas.Info, part.Stats.Fill)
	}
}

// partsReason explains a verdict by the parts that pass the key.
func partsReason(r *workbench.Reading) string {
	const most = 5
	name, passing := "stage", r.PassingParts()
	if r.Request.Column() != nil {
		name = "row group"
	}
	var numbers []string
	for _, place := range passing[:min(len(passing), most)] {
		numbers = append(numbers, partNumber(r, place))
	}
	switch {
	case len(passing) == 0:
		return "every " + name + " has a clear bit for it"
	case len(passing) > most:
		return "it passes " + format.Counted(len(passing), name)
	case len(passing) > 1:
		name += "s"
	case r.Verdict == workbench.FalsePositive:
		return "never added, yet it passes stage " + numbers[0]
	}
	return "it passes " + name + " " + strings.Join(numbers, ", ")
}
