package relation

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/bloomvine/bloomvine/model"
)

// A list is the members' names in byte order, with commas between them: one row of CSV.

func listItem(name model.Name) string {
	if strings.ContainsAny(string(name), `,"`) {
		return `"` + strings.ReplaceAll(string(name), `"`, `""`) + `"`
	}
	return string(name)
}

func writeList(roster Roster, row Row) string {
	var text strings.Builder
	for i, name := range roster.Names(row) {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(listItem(name))
	}
	return text.String()
}

// listWidths holds the characters that each member takes in a list, with their comma.
type listWidths []uint16

// newListWidths counts in UTF-16 units, as Apex does.
func newListWidths(roster Roster) listWidths {
	widths := make(listWidths, len(roster))
	for i, name := range roster.All() {
		widths[i] = 1
		for _, r := range listItem(name) {
			widths[i] += uint16(utf16.RuneLen(r))
		}
	}
	return widths
}

func (w listWidths) fit(row Row, fieldChars int) Fit {
	chars := 0
	for member := range row.All() {
		chars += int(w[member])
	}
	chars = max(chars-1, 0)
	return Fit{List: true, Chars: chars, Fields: fieldsFor(chars, fieldChars)}
}

func readList(indexes map[model.Name]model.MemberIndex, text string) (Decoded, error) {
	if text = strings.TrimSpace(text); text == "" {
		return Decoded{}, nil
	}
	if strings.ContainsAny(text, "\r\n") {
		return Decoded{}, errors.New("a list is one line, and a table of them starts with its headings")
	}
	items := strings.Split(text, ",")
	if strings.Contains(text, `"`) {
		var err error
		if items, err = csv.NewReader(strings.NewReader(text)).Read(); err != nil {
			return Decoded{}, fmt.Errorf("the list is malformed: %w", errors.Unwrap(err))
		}
	}
	var members []model.MemberIndex
	for _, item := range items {
		name, err := model.ParseName(item)
		if err != nil {
			return Decoded{}, fmt.Errorf("the list is malformed: %w", err)
		}
		if i, found := findIndex(indexes, name); found {
			members = append(members, i)
		}
	}
	return Decoded{Row: NewRow(members), Unclaimed: len(items) - len(members)}, nil
}
