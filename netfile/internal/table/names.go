package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// Names give names to users who are known by number.
type Names struct {
	// Either byID is filled, or byLine, in which a blank line is an empty name.
	byID   map[model.Name]model.Name
	byLine []model.Name
	// heading is the line above byLine, if there is one. Quoted says that the lines are in quotes.
	heading model.Name
	quoted  bool
	// given holds the name that each id has been given so far.
	given map[model.Name]model.Name
}

// The roles in a table of names.
const (
	idRole   role = "id"
	nameRole role = "name"
)

var nameSchema = schema{
	fields:     []value.Field{{Name: string(idRole)}, {Name: string(nameRole), Aliases: []string{"label"}}},
	usualOrder: "id,name", columnsOption: model.OptionNamesColumns,
	namesFields: func(headings []heading.Heading) bool {
		return slices.ContainsFunc(headings, func(h heading.Heading) bool { return idRank(h) >= 0 }) &&
			slices.ContainsFunc(headings, func(h heading.Heading) bool { return nameRank(h) >= 0 })
	},
}

// idRank says how well a heading names the id: 0 is best, and -1 is not at all.
func idRank(h heading.Heading) int {
	switch {
	case h.Is(heading.Identifier, heading.Person) && h.Form() == heading.ByID:
		ofSomebodyElse := h.Has(heading.Person) && !h.HasWord("node", "user", "vertex") // such as manager_id
		return countTrue(h.HasWord("index"), !h.HasWord("id"), ofSomebodyElse)
	case len(h) == 1 && h.HasWord("node", "vertex"):
		return 4
	}
	return -1
}

// nameRank is [idRank] for the name.
func nameRank(h heading.Heading) int {
	if !h.Is(heading.Identifier|heading.Person, 0) || idRank(h) >= 0 {
		return -1
	}
	rank := 2 * h.Rank("name", "label", "username", "title")
	if len(h) > 1 { // so "name" comes before "last name"
		rank++
	}
	return rank
}

var errTooManyNames = input.TooMany("names", input.MaxUsers)

// ReadNames reads one name a line, or a table of ids and names.
func ReadNames(text *input.Text, options Options) (*Names, error) {
	if options.Columns == nil && !isNameTable(text) {
		return readNameLines(format.NewLineReader(text, model.AtLine), value.ParseName)
	}
	names := &Names{byID: map[model.Name]model.Name{}}
	return names, eachName(newTable(text, nameSchema, options), nameRank, func(id, name string) (err error) {
		if _, twice := names.byID[model.Name(id)]; twice {
			return fmt.Errorf("the id %.40q comes twice", id)
		} else if len(names.byID) == input.MaxUsers {
			return errTooManyNames
		}
		names.byID[model.Name(strings.Clone(id))], err = value.ParseName(name)
		return err
	})
}

// isNameTable tells a table from a list, whose names may have spaces and commas: it has a header, or its rows start with ids.
func isNameTable(text *input.Text) bool {
	lines := format.NewLineReader(bytes.NewReader(text.Head), model.AtLine)
	head, _ := lines.Block(input.HeadBytes) // any fault comes again when the file is read
	t := &table{schema: nameSchema}
	t.separator, _ = t.chooseSeparator(position{text: head})
	rows, _ := takeSample(position{text: head}, t.dialect, separatorRows)
	if t.separator != Spaces && (t.findHeader(rows) >= 0 || t.separator == Tabs) {
		return true
	}
	isID := value.IsNumber
	if t.separator != Spaces {
		isID = func(cell string) bool { return strings.ContainsAny(cell, "0123456789") }
	}
	return len(rows) > 1 && rows[1:].count(isSplit) == len(rows)-1 && rows[1:].all(0, isID)
}

func readNameLines(lines *format.LineReader, parse func(string) (model.Name, error)) (*Names, error) {
	names := &Names{}
	for len(names.byLine) <= input.MaxUsers {
		line, err := lines.Next()
		if err != nil {
			names.dropHeading()
			return names, exceptEOF(err)
		}
		if lines.Line == 1 {
			names.quoted = strings.HasPrefix(line, `"`)
		}
		if line = value.Trim(line); names.quoted && len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
			line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
		}
		name, err := parse(line)
		if err != nil && !errors.Is(err, model.ErrEmptyName) {
			return nil, model.AtLine(lines.Line, err)
		}
		names.byLine = append(names.byLine, name)
	}
	return nil, errTooManyNames
}

// dropHeading takes off a first line that is made of words for columns, unless the next is too.
func (names *Names) dropHeading() {
	isHeading := func(name model.Name) bool {
		h := heading.Parse(string(name))
		return h.IsForColumns() || h.IsPlaceholder() || h.IsLetter() || len(h) > 1 && h[len(h)-1] == "name"
	}
	if len(names.byLine) > 1 && isHeading(names.byLine[0]) && !isHeading(names.byLine[1]) {
		names.heading, names.byLine = names.byLine[0], names.byLine[1:]
	}
}

// eachName visits the rows of a table of ids and names.
func eachName(t *table, rank func(heading.Heading) int, visit func(id, name string) error) error {
	// The open question is dropped: at worst a header is read as a row, which names somebody who is not in the network.
	if _, err := t.readLayout(); err != nil || len(t.body) == 0 {
		return cmp.Or(err, errEmpty)
	}
	if err := t.chooseNameRoles(rank); err != nil {
		return t.explain(err)
	}
	idAt, nameAt := t.columnOf(idRole), t.columnOf(nameRole)
	restOfLine := t.separator == Spaces && t.header == nil && t.options.Columns == nil
	if restOfLine {
		t.width, t.footers.width, t.ragged = input.MaxColumns, input.MaxColumns, true
	}
	return t.explain(t.eachRow(func(cells []string) error {
		id, err := t.nameAt(cells, idAt)
		if err != nil {
			return err
		} else if restOfLine {
			return visit(id, strings.Join(cells[1:], " "))
		}
		return visit(id, value.At(cells, nameAt))
	}))
}

func (t *table) chooseNameRoles(rank func(heading.Heading) int) error {
	if t.options.Columns != nil {
		return t.assignByList()
	} else if t.width < 2 {
		return model.AtLine(t.body[0].line(), t.errWidth(t.body[0].cells))
	}
	id := t.columns[0]
	if named := t.bestColumns(idRank, t.columns); len(named) > 0 {
		id = named[0]
	}
	t.assign(idRole, id.at)
	names := t.bestColumns(rank, t.leftOut())
	if t.isPositional() {
		names = t.leftOut()
	} else if len(names) == 0 {
		names = narrow(narrow(t.leftOut(), func(c *column) bool { return c.kind == words }), func(c *column) bool { return c.unique })
		if names = narrow(names, func(c *column) bool { return !c.heading.Has(heading.Property) }); len(names) > 1 {
			return t.errColumns("both %s and %s could be the column of names", t.columnName(names[0].at), t.columnName(names[1].at))
		}
	}
	t.assign(nameRole, names[0].at)
	return nil
}

// Rename renames every user of n. Lines count from 1, or from 0 if there is a user 0.
func (names *Names) Rename(n *model.Rows, report *model.ReadReport) error {
	first := 1
	if slices.Contains(n.Users, "0") || slices.ContainsFunc(n.Withdrawals, func(w model.Withdrawal) bool { return w.From == "0" || w.To == "0" }) {
		first = 0
	}
	nameOf := func(id model.Name) model.Name {
		if i, err := strconv.Atoi(string(id)); err == nil && first <= i && i-first < len(names.byLine) {
			return names.byLine[i-first]
		}
		return names.byID[id]
	}
	taken, labels := make(map[model.Name]model.Name, len(n.Users)), n.Labels
	if n.Labels, n.History = nil, nil; names.given == nil {
		names.given = make(map[model.Name]model.Name, len(n.Users))
	}
	for u, id := range n.Users {
		name := nameOf(id)
		if name == "" {
			return model.ChoiceErrorf("the list of names has no name for the user %.40q", id).Offer("give a full list", model.OptionNames.Ask(""))
		}
		if other, ok := taken[name]; ok {
			return model.ChoiceErrorf("the list of names gives %.40q to both %.40q and %.40q, which would make them one user", name, other, id).
				Offer("give a list without repeats", model.OptionNames.Ask(""))
		}
		n.Users[u], taken[name], names.given[id] = name, id, name
		if label, has := labels[id]; has {
			n.Labels.Put(name, label)
		}
	}
	for i, w := range n.Withdrawals {
		n.Withdrawals[i].From, n.Withdrawals[i].To = nameOf(w.From), nameOf(w.To)
	}
	// Somebody without a name is no user, so there is nothing of theirs to withdraw.
	n.Withdrawals = slices.DeleteFunc(n.Withdrawals, func(w model.Withdrawal) bool { return w.From == "" || w.To == "" || w.From == w.To })
	if len(names.byLine) == 0 {
		return nil
	}
	note := fmt.Sprintf("in the list of names, %.40q is user %d", names.byLine[0], first)
	if names.heading != "" {
		note += fmt.Sprintf(", and %.40q above it is a header", names.heading)
	}
	if !slices.Contains(report.Notes, note) {
		report.Note(note)
	}
	return nil
}
