package relation

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// FieldColumns are the headings of a table of fields: CSV with a row for each event.
type FieldColumns struct{ Event, Field string }

// DefaultFieldColumns returns the headings to take if the user has chosen none.
func DefaultFieldColumns() FieldColumns { return FieldColumns{"event", "field"} }

// ParseFieldColumns reads two headings, as in "Id,Members__c".
func ParseFieldColumns(text string) (FieldColumns, error) {
	left, right, _ := strings.Cut(text, ",")
	event, badEvent := model.ParseName(left)
	field, badField := model.ParseName(right)
	if badEvent != nil || badField != nil || strings.Contains(right, ",") || strings.EqualFold(string(event), string(field)) {
		return FieldColumns{}, errors.New("give the event's heading and the field's, such as Id,Members__c")
	}
	return FieldColumns{string(event), string(field)}, nil
}

func (c FieldColumns) String() string { return c.Event + "," + c.Field }

// CheckAll is [Codec.Check] for every event. An error about a list names the longest.
func (c *Codec) CheckAll(events []Event) error {
	if len(events) == 0 {
		return nil
	}
	longest, chars := events[0], 0
	for _, event := range events {
		if fit := c.Fit(event.Row); fit.Chars > chars {
			longest, chars = event, fit.Chars
		}
	}
	err := c.Check(longest.Row)
	if err != nil && c.form == List {
		return fmt.Errorf("for %q, %w", longest.Name, err)
	}
	return err
}

// WriteTable writes a header and then each event with its field. An event's name is kept from being
// run by a spreadsheet, as in every export. The field is as it is, since it will be stored as it is.
func (c *Codec) WriteTable(w io.Writer, columns FieldColumns, events []Event, progress model.ProgressFunc) error {
	out := bufio.NewWriterSize(w, 256<<10)
	out.WriteString(format.CSVCell(columns.Event) + "," + format.CSVCell(columns.Field) + "\n")
	for done, event := range events {
		progress.Report("Writing", done, len(events))
		text, err := c.Encode(event.Row)
		if err != nil {
			return err
		}
		if c.form == List && strings.ContainsAny(text, `,";`) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		out.WriteString(format.CSVCell(string(event.Name)) + ",")
		out.WriteString(text)
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A TableLayout is how a table of fields was saved.
type TableLayout struct {
	columns   FieldColumns
	separator rune
	titles    int // the lines above the header
	bareCR    bool
}

// FindTable tells a table of fields from one field, by the start of the text. A table has a line with
// the headings among its first few, or else a first line with a separator in it and rows below it.
func FindTable(start []byte, columns FieldColumns) (layout TableLayout, found bool) {
	const mostTitles = 10
	end := "\n"
	if layout.columns, layout.bareCR = columns, !bytes.Contains(start, []byte(end)); layout.bareCR {
		end = "\r"
	}
	lines := strings.SplitN(strings.TrimRightFunc(string(start), unicode.IsSpace), end, mostTitles+1)
	for i, line := range lines[:min(len(lines), mostTitles)] {
		for _, separator := range ",;\t" {
			if event, field := columns.find(strings.Split(strings.ReplaceAll(line, `"`, ""), string(separator))); event >= 0 && field >= 0 {
				layout.separator, layout.titles = separator, i
				return layout, true
			}
		}
	}
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 || first == len(lines)-1 || !strings.ContainsAny(lines[first], ",;\t") {
		return layout, false
	}
	layout.separator = rune(lines[first][strings.IndexAny(lines[first], ",;\t")])
	return layout, true
}

func (c FieldColumns) find(header []string) (event, field int) {
	place := func(heading string) int {
		return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), heading) })
	}
	return place(c.Event), place(c.Field)
}

func (l TableLayout) open(r io.Reader) *csv.Reader {
	if l.bareCR {
		r = transform.NewReader(r, runes.Map(func(c rune) rune {
			if c == '\r' {
				return '\n'
			}
			return c
		}))
	}
	text := bufio.NewReader(r)
	for range l.titles {
		_, _ = text.ReadString('\n') // FindTable has seen them
	}
	// Empty lines stand in for the titles, so that an error gives the right line.
	table := csv.NewReader(io.MultiReader(strings.NewReader(strings.Repeat("\n", l.titles)), text))
	table.Comma, table.FieldsPerRecord, table.ReuseRecord = l.separator, -1, true
	return table
}

// ErrWhichColumns is wrapped by [Codec.ReadTable] when it cannot find the event's column and the field's.
var ErrWhichColumns = errors.New("the columns are")

// ReadTable is the inverse of [Codec.WriteTable]. Under the default headings, any two columns will do.
func (c *Codec) ReadTable(r io.Reader, layout TableLayout, visit func(model.Name, Decoded) error) error {
	table := layout.open(r)
	event, field := -1, -1
	for {
		row, err := table.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch line, _ := table.FieldPos(0); {
		case !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case event < 0:
			event, field, err = c.findColumns(row, layout.columns)
		case len(row) <= max(event, field):
			err = model.AtLine(line, errors.New("the row has too few cells"))
		default:
			if err = c.readRow(row[event], row[field], visit); err != nil {
				err = model.AtLine(line, err)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (c *Codec) findColumns(header []string, columns FieldColumns) (event, field int, err error) {
	if event, field = columns.find(header); event >= 0 && field >= 0 {
		return event, field, nil
	}
	if columns != DefaultFieldColumns() || len(header) != 2 {
		for i, cell := range header {
			header[i] = fmt.Sprintf("%.40s", cell)
		}
		return 0, 0, fmt.Errorf("%w %s", ErrWhichColumns, format.Quoted(header, " and "))
	}
	if first, err := c.Decode(header[1]); err == nil && (first.Row.Count() > 0 || strings.Trim(header[1], "0A=\u2800") == "") {
		return 0, 0, errors.New("the first row holds a field, where the headings should be")
	}
	return 0, 1, nil
}

func (c *Codec) readRow(event, text string, visit func(model.Name, Decoded) error) error {
	name, err := model.ParseName(event)
	if err != nil {
		return err
	}
	decoded, err := c.Decode(text)
	if err != nil {
		return err
	}
	return visit(model.Name(format.UnescapeFormula(string(name))), decoded)
}
