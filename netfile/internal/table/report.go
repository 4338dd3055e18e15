package table

import (
	"fmt"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A [model.Table] has so many rows, and so many bytes of a cell.
const (
	shownRows  = 20
	shownBytes = 200
)

// view shows how the first rows were split, and the roles so far.
func (t *table) view() *model.Table {
	printable := func(cells []string) (shown []string) {
		for _, cell := range cells {
			shown = append(shown, model.Printable(fmt.Sprintf("%.*s", shownBytes, cell)))
		}
		return shown
	}
	v := &model.Table{Headings: printable(t.header), Matrix: t.isMatrix || t.options.Matrix}
	if t.text.Sheet == "" {
		v.Separator = t.separator.String()
	}
	for at, r := range t.roles {
		// Without a header, there is room for a weight that no row has yet.
		if t.header != nil || t.options.Columns != nil || at < t.width-1 || t.columns[at].kind != empty {
			v.Roles = append(v.Roles, string(r))
		}
	}
	for _, r := range t.body[:min(len(t.body), shownRows)] {
		v.Rows = append(v.Rows, printable(r.cells))
		v.Roles = append(v.Roles, make([]string, max(len(r.cells)-len(v.Roles), 0))...)
	}
	for _, f := range t.fields {
		v.Fields = append(v.Fields, f.Name)
	}
	return v
}

// Explain adds the view of a table to an error, if any rows were split. Either may be nil.
func Explain(err error, view *model.Table) error {
	if err == nil || view == nil || len(view.Roles) == 0 {
		return err
	}
	return &model.TableError{Table: view, Err: err}
}

func (t *table) explain(err error) error { return Explain(err, t.view()) }

// describe adds to a report how the table has been read.
func (t *table) describe(report *model.ReadReport) {
	what, where, header := "table", fmt.Sprintf("separated by %ss", t.separator), "with a header"
	if t.isMatrix {
		what = "matrix"
	}
	if t.text.Sheet != "" {
		where = "in the sheet " + value.Quote(t.text.Sheet)
	}
	if t.header == nil {
		header = "no header"
	}
	report.Format, report.Table = fmt.Sprintf("%s %s, %s", what, where, header), t.view()

	var used []model.FieldSource
	for _, f := range t.fields {
		for _, c := range t.columns {
			if t.roles[c.at] == role(f.Name) && (c.kind != empty || t.header != nil || t.lateColumn) && c.kind != dictionaries {
				used = append(used, model.FieldSource{Field: f.Name, Source: t.columnName(c.at)})
			}
		}
	}
	report.Used = append(used, report.Used...)
	for _, c := range t.leftOut() {
		switch {
		case t.isMatrix || c.kind == empty && value.At(t.header, c.at) == "":
		case c.counter && c.at == 0 && (t.header == nil || t.numbersRows(c)):
			report.Ignored = append(report.Ignored, t.columnName(c.at)+" (row numbers)")
		default:
			report.Ignored = append(report.Ignored, t.columnName(c.at))
		}
	}
	report.Skip(t.titles, "title row", "above the table")
	report.Skip(t.headerRepeats, "repeat", "of the header")
	report.Skip(t.totals, "row", "of totals")
	report.Skip(len(t.footer), "footer row", "below the table")
	report.Skip(t.rows.rowComments, "comment", fmt.Sprintf("shaped like a row, first on line %d (a name that starts with # or %% needs quotes)", t.rows.firstRowComment))
}
