package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A role is the name of the field that a column is read for. It is empty for a column that is left out.
type role string

// noColumn is the column of a role that none has.
const noColumn = -1

func (t *table) columnOf(r role) int { return slices.Index(t.roles, r) }

// has reports whether some column has a role.
func (t *table) has(r role) bool { return slices.Contains(t.roles, r) }

// assign gives a role to one column alone, or to none.
func (t *table) assign(r role, at int) {
	if old := t.columnOf(r); old != noColumn {
		t.roles[old] = ""
	}
	if at != noColumn {
		t.roles[at] = r
	}
}

// leftOut returns the columns that have no role.
func (t *table) leftOut() []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return t.roles[c.at] != "" })
}

// findColumn returns the column with this heading or, failing that, this number.
func (t *table) findColumn(name string) int {
	if column := slices.Index(t.header, name); column >= 0 {
		return column
	} else if column := slices.IndexFunc(t.header, func(cell string) bool { return strings.EqualFold(cell, name) }); column >= 0 {
		return column
	}
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= t.width {
		return n - 1
	}
	return noColumn
}

// selector returns the value of an option that picks a column: its heading if that will do, and else its number.
func (t *table) selector(at int) string {
	if name := value.At(t.header, at); name != "" && name != value.None && name == model.Printable(name) && t.findColumn(name) == at {
		return name
	}
	return strconv.Itoa(at + 1)
}

func isSkip(entry string) bool { return entry == "" || entry == "-" || entry == "_" }

func (t *table) fieldOf(entry string) int {
	return slices.IndexFunc(t.fields, func(f value.Field) bool { return f.Rank(entry) >= 0 })
}

// picksColumns reports whether [Options.Columns] has anything but the names of roles.
func (t *table) picksColumns() bool {
	return slices.ContainsFunc(t.options.Columns, func(entry string) bool {
		return !isSkip(entry) && (t.fieldOf(entry) < 0 || t.fields[t.fieldOf(entry)].Rank(entry) > 0)
	})
}

// assignByList applies [Options.Columns]. It either says what each column holds, in the
// file's order ("to,from,-,weight"), or picks the column of each field, in the
// fields' order ("rater,ratee,stars" or "2,3").
func (t *table) assignByList() error {
	entries := t.options.Columns
	picks := t.picksColumns() && all(entries, func(entry string) bool { return isSkip(entry) || t.findColumn(entry) != noColumn })
	if t.ragged = true; !picks && t.header == nil {
		t.setWidth(max(t.width, len(entries)))
	}
	for i, entry := range entries {
		field, column := t.fieldOf(entry), i
		if picks {
			field, column = t.pickedField(entry, i), t.findColumn(entry)
		}
		if isSkip(entry) {
			continue
		} else if field < 0 || field >= len(t.fields) {
			return model.ChoiceErrorf("the list of columns has %.40q", entry).Offer(fmt.Sprintf(
				"list either what the columns hold (%s, or - to pass one over) or columns of the file (%s)", t.usualOrder, t.columnNames()), t.columnsOption.Ask(""))
		}
		switch r := role(t.fields[field].Name); {
		case column >= t.width:
		case t.roles[column] != "" || t.has(r) && r != t.repeatable:
			return t.errColumns("the list of columns has %.40q twice", entry)
		default:
			t.roles[column] = r
		}
	}
	for _, field := range t.fields {
		if !field.Optional && !t.has(role(field.Name)) {
			return t.errColumns("no column has the role %q", field.Name)
		}
	}
	return nil
}

// pickedField returns the field of a column that is picked at some place in the list. The place
// decides, unless the column is named like an optional field, as the third is in "rater,ratee,date".
func (t *table) pickedField(entry string, place int) int {
	field := t.fieldOf(entry)
	if field < 0 || !t.fields[field].Optional {
		field = place
	}
	if t.repeatable != "" {
		return min(field, t.fieldOf(string(t.repeatable)))
	}
	return field
}

// assignByOption gives a role to the column that its option names, if it names any.
func (t *table) assignByOption(r role, option model.Option, name string) error {
	switch column := t.findColumn(name); {
	case name == "":
	case name == value.None:
		t.assign(r, noColumn)
	case column == noColumn || t.roles[column] != "" && !t.fields[t.fieldOf(string(t.roles[column]))].Optional:
		return model.ChoiceErrorf("%.40q is not a column beside the names; the columns are %s", name, t.columnNames()).Offer("choose one", option.Ask(""))
	default:
		t.assign(r, column)
	}
	return nil
}

// errColumns returns a problem that a list of the columns would settle.
func (t *table) errColumns(format string, args ...any) *model.ChoiceError {
	return model.ChoiceErrorf(format, args...).Offer("say what each column holds", t.askColumns())
}

func (t *table) askColumns() model.Setting { return t.columnsOption.Ask(t.usualOrder) }

// setColumns returns the setting that gives these columns the first fields, in order.
func (t *table) setColumns(columns ...*column) model.Setting {
	var list []string
	for field, c := range columns {
		for len(list) <= c.at {
			list = append(list, "-")
		}
		list[c.at] = t.fields[field].Name
	}
	return t.columnsOption.Set(strings.Join(list, ","))
}

func (t *table) columnNames() string {
	if t.header == nil {
		return fmt.Sprintf("1 to %d", t.width)
	}
	return value.Quote(t.header...)
}

// columnName is for messages and the report.
func (t *table) columnName(column int) string {
	if name := value.At(t.header, column); name != "" {
		return value.Quote(name)
	}
	return fmt.Sprintf("column %d", column+1)
}
