package importer

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const (
	// The dialog has its usual width, unless the table has many columns.
	usualWidth, widest, manyColumns = 96, 150, 6
	labelWidth                      = 9
	// A column is wide enough for any role, and a long cell is cut.
	narrowestColumn, widestColumn, columnGap = len(" direction "), 28, 1
	// tableMargin is the rows above a table's cells: the switches, a space, the roles and the headings.
	tableMargin          = 4
	fewestRows, mostRows = 2, 12
	// steadyLines are kept below a table, so that it does not jump as the lines there come and go.
	steadyLines = 7
)

// A line is one below the table.
type line struct {
	label string
	spans []canvas.Span
	click func()
}

// Draw draws the dialog over c, if it is open.
func (d *Dialog[T]) Draw(c canvas.Canvas) {
	if !d.open {
		return
	}
	width, room := min(usualWidth, c.W-4), c.H-2
	if d.state.Table != nil && len(d.state.Table.Roles) >= manyColumns {
		width = min(widest, c.W-4)
	}
	lines := d.outcomeLines(width)
	command := wrap(width, "command", canvas.Plain.Span(d.command()))
	tableHeight, below := 0, len(lines)+1+len(command)
	if table := d.state.Table; table != nil {
		below = max(below, steadyLines)
		rows := min(max(len(table.Rows), fewestRows), mostRows, max(room-below-tableMargin-1, fewestRows))
		tableHeight = tableMargin + rows + 1
	}
	inside := c.Dialog("Import "+d.file.Title, width, min(tableHeight+below, room))
	if tableHeight > 0 {
		d.drawSwitches(inside.Row(0))
		d.drawTable(inside.Sub(0, 2, width, tableHeight-3))
		d.drawRule(inside.Row(tableHeight - 1))
	}
	rest := inside.Below(tableHeight)
	if fits := max(rest.H-len(command), 1); len(lines) > fits {
		lines = append(lines[:fits-1], line{spans: []canvas.Span{canvas.Muted.Span("… and more, which a taller window shows")}})
	}
	drawLines(rest, lines)
	drawLines(rest.Below(max(rest.H-len(command), len(lines))), command)
	d.prompt.Draw(c)
}

func wrap(width int, label string, spans ...canvas.Span) (lines []line) {
	for _, wrapped := range canvas.Wrap(width-labelWidth, spans...) {
		lines, label = append(lines, line{label: label, spans: wrapped}), ""
	}
	return lines
}

func drawLines(c canvas.Canvas, lines []line) {
	for y, l := range lines {
		c.Line(y).Cell(labelWidth, canvas.Muted, l.label).Spans(l.spans...)
		if l.click != nil {
			c.Row(y).OnClick(func(int, int) { l.click() })
		}
	}
}

// outcomeLines say what the file comes to, or what stands in the way.
func (d *Dialog[T]) outcomeLines(width int) (lines []line) {
	switch {
	case d.state.Problem != nil:
		return d.problemLines(width)
	case d.reading == nil && d.progress.Total > 0:
		return wrap(width, "result", canvas.Warn.Span("reading… "+format.WholePercent(d.progress.Share())))
	case d.reading == nil:
		return wrap(width, "result", canvas.Warn.Span("counting…"))
	}
	for _, warning := range d.reading.Warnings {
		lines = append(lines, wrap(width, "warning", (canvas.Bad|canvas.Bold).Span(warning))...)
	}
	lines = append(lines, wrap(width, "result", (canvas.Good|canvas.Bold).Span(d.reading.Result))...)
	for _, fact := range d.reading.Facts {
		// The table above shows these.
		if d.state.Table == nil || fact.Label != "format" && fact.Label != "ignored" && (fact.Label != "used" || d.state.Table.Matrix) {
			lines = append(lines, wrap(width, fact.Label, canvas.Plain.Span(fact.Text))...)
		}
	}
	return lines
}

func (d *Dialog[T]) problemLines(width int) []line {
	// The title has the file's name, which the error starts with.
	problem := d.state.Problem
	if inner := errors.Unwrap(problem); inner != nil && strings.HasSuffix(problem.Error(), d.file.Title+": "+inner.Error()) {
		problem = inner
	}
	answers, others := d.state.Answers()
	label, style := "problem", canvas.Bad
	if len(answers)+len(others) > 1 {
		label, style = "unclear", canvas.Warn
	}
	lines := wrap(width, label, (style | canvas.Bold).Span(capital(problem.Error())+"."))
	item := func(mark string, style canvas.Style, text string, click func()) {
		for _, wrapped := range canvas.Wrap(width-labelWidth-2, style.Span(capital(text))) {
			lines, mark = append(lines, line{spans: append([]canvas.Span{style.Span(mark)}, wrapped...), click: click}), "  "
		}
	}
	for i, answer := range answers {
		mark, style := "○ ", canvas.Plain
		if i == d.answer {
			mark, style = "● ", canvas.Accent|canvas.Bold
		}
		item(mark, style, answer.Effect+detailOf(answer.Choice), func() { d.answer = i })
	}
	for _, other := range others {
		item("· ", canvas.Plain, describeOther(other), nil)
	}
	return lines
}

// detailOf shows the weights that a choice would give to words.
func detailOf(choice model.Choice) string {
	for _, setting := range choice.Settings {
		if setting.Option == model.OptionLevels && setting.Action == model.SetOption {
			return " (" + strings.ReplaceAll(model.Printable(setting.Value), ",", ", ") + ")"
		}
	}
	return ""
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func (d *Dialog[T]) drawSwitches(c canvas.Canvas) {
	table, pen := d.state.Table, c.Line(0)
	put := func(key, label, value string, change func()) {
		area := pen.Take(canvas.Width(key+" "+label+": "+value) + 4)
		area.Line(0).Put(canvas.Accent|canvas.Bold, key+" ").Put(canvas.Muted, label+": ").Put(canvas.Bold, value)
		area.OnClick(func(int, int) { change(); d.read() })
	}
	if table.Separator != "" {
		put("s", "separator", table.Separator, d.state.NextSeparator)
	}
	firstRow, shape := "data", "list"
	if table.Headings != nil {
		firstRow = "header"
	}
	if table.Matrix {
		shape = "matrix"
	}
	put("f", "first row", firstRow, d.state.ToggleHeader)
	put("m", "shape", shape, d.state.ToggleMatrix)
}

// meanings say what each role is for.
var meanings = map[string]string{
	"from": "the user who trusts", "to": "the user who is trusted", "weight": "above 0 is trust, below 0 distrust, and 0 nothing", "time": "when it was said",
	"context": "the topic; each is a network of its own", "type": "says which rows go both ways",
	"event": "what the member took part in", "member": "who took part", "": "this column is not read",
}

func nameOfRole(role string) string {
	switch role {
	case "":
		return "ignored"
	case "type":
		return "direction"
	}
	return role
}

// drawRule closes the table, and explains the selected column's role.
func (d *Dialog[T]) drawRule(c canvas.Canvas) {
	if c.Fill(canvas.Faint, '─'); d.state.HasRoles() {
		role := d.state.Table.Roles[d.state.Column]
		meaning := meanings[role]
		if role == "weight" && d.state.Table.Fields[0] == "event" {
			meaning = "yes or 1 if the member took part"
		}
		c.Line(0).Skip(labelWidth-1).Put(canvas.Accent, " "+nameOfRole(role)).Put(canvas.Muted, ": "+meaning+" ")
	}
}

func cellOf(cells []string, column int) string {
	if column < len(cells) {
		return cells[column]
	}
	return ""
}

// drawTable draws the roles, the headings and the first rows, of as many columns as fit round the selected one.
func (d *Dialog[T]) drawTable(c canvas.Canvas) {
	table := d.state.Table
	rows := table.Rows[:min(len(table.Rows), max(c.H-2, 0))]
	widthOf := func(column int) int {
		width := canvas.Width(cellOf(table.Headings, column))
		for _, cells := range rows {
			width = max(width, canvas.Width(cellOf(cells, column)))
		}
		if table.Matrix {
			return min(width+2, widestColumn)
		}
		return min(max(width+2, narrowestColumn), max(widestColumn, (c.W-labelWidth)/len(table.Roles)-columnGap))
	}
	const moreWidth = len("99 more >")
	room := c.W - labelWidth
	endFrom := func(first int) (end int) {
		used := 0
		for end = first; end < len(table.Roles) && (end == first || used+widthOf(end) <= room-moreWidth*min(len(table.Roles)-1-end, 1)); end++ {
			used += widthOf(end) + columnGap
		}
		return end
	}
	first := min(d.firstColumn, d.state.Column)
	for !table.Matrix && endFrom(first) <= d.state.Column && first < d.state.Column {
		first++
	}
	d.firstColumn = first
	d.drawLabels(c, first, len(rows))
	x, end := labelWidth-1, endFrom(first)
	for column := first; column < end; column++ {
		d.drawColumn(c.Sub(x, 0, widthOf(column), c.H), column, rows)
		x += widthOf(column) + columnGap
	}
	if more := len(table.Roles) - end; more > 0 {
		c.Line(0).Right(canvas.Muted, format.Short(more)+" more ›")
	}
}

func (d *Dialog[T]) drawLabels(c canvas.Canvas, firstColumn, rows int) {
	table := d.state.Table
	switch {
	case firstColumn > 0:
		c.Text(0, 0, canvas.Muted, "‹ role")
	case !table.Matrix:
		c.Text(0, 0, canvas.Muted, "role")
	default:
		c.Text(labelWidth, 0, canvas.Muted, "Each cell that is not 0 links its row to its column.")
	}
	if table.Headings != nil {
		c.Text(0, 1, canvas.Muted, "header")
	} else {
		c.Text(0, 1, canvas.Muted, "column")
	}
	for y := range rows {
		c.Text(0, 2+y, canvas.Muted, fmt.Sprintf("row %d", y+1))
	}
}

func (d *Dialog[T]) drawColumn(c canvas.Canvas, column int, rows [][]string) {
	table := d.state.Table
	role, roleStyle, cellStyle := table.Roles[column], canvas.Info|canvas.Bold, canvas.Plain
	if role == "" && !table.Matrix {
		roleStyle, cellStyle = canvas.Muted, canvas.Muted
	}
	if column == d.state.Column {
		roleStyle = canvas.Accent | canvas.Bold | canvas.Reverse
	}
	if !table.Matrix {
		c.Text(0, 0, roleStyle, " "+nameOfRole(role)+" ")
		c.OnClick(func(_, y int) {
			if d.state.Column == column && y == 0 {
				d.state.NextRole(1)
				d.read()
			}
			d.state.Select(column)
		})
	}
	if table.Headings == nil {
		c.Text(1, 1, canvas.Muted, fmt.Sprint(column+1))
	} else {
		c.Text(1, 1, cellStyle|canvas.Bold|canvas.Underline, cellOf(table.Headings, column))
	}
	for y, cells := range rows {
		c.Text(1, 2+y, cellStyle, cellOf(cells, column))
	}
}
