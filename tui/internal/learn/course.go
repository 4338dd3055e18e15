package learn

import (
	"fmt"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const welcome = "Each lesson takes about five minutes: you predict, try it, see why, and solve a puzzle. Your own data is never touched."

func (s *Screen) drawCourse(c canvas.Canvas) {
	const widest, welcomeRows, aboutRows, borders = 100, 3, 5, 2
	c = c.Middle(widest, welcomeRows+len(s.course)+borders+aboutRows+1)
	rows := c.Rows(min(welcomeRows+1, max(c.H-len(s.course)-borders-aboutRows, 0)), canvas.Flex(1), aboutRows)
	rows[0].Pad(2).Below(1).Paragraph(canvas.Plain.Span(welcome))

	finished := 0
	for _, l := range s.course {
		if s.progress[l].Finished {
			finished++
		}
	}
	s.list.Draw(rows[1].Pane("Lessons", true), true, func(c canvas.Canvas, i int) {
		l := s.course[i]
		status := s.status(l)
		c.Line(0).Right(status.Style, " "+status.Text).Number(2, canvas.Muted, number(l)).Skip(2).Put(canvas.Plain, l.Title)
	})
	rows[1].Caption(canvas.Muted, fmt.Sprintf("%d of %d finished", finished, len(s.course)))
	rows[2].Pane("About this lesson", false).Pad(1).Paragraph(canvas.Plain.Span(s.selected().About))
	if s.report != "" {
		rows[2].Caption(canvas.Warn, "your answers are recorded in "+string(s.report))
	}
}

func (s *Screen) status(l *lesson.Lesson) canvas.Span {
	switch record := s.progress[l]; {
	case record.Step > 1:
		return canvas.Warn.Span(fmt.Sprintf("step %d of %d", min(record.Step, len(l.Steps)), len(l.Steps)))
	case record.Finished:
		return canvas.Good.Span("✓ finished")
	}
	return canvas.Span{}
}

// number returns a lesson's place in the course, or nothing for one from a file.
func number(l *lesson.Lesson) string {
	for i, builtIn := range lesson.BuiltIn() {
		if builtIn == l {
			return strconv.Itoa(i + 1)
		}
	}
	return ""
}
