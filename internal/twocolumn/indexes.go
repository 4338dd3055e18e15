package twocolumn

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// The headings of a table of indexes.
const (
	MemberHeading = "member"
	IndexHeading  = "index"
)

// An indexHeader is where the headings of a table of indexes were found.
type indexHeader struct {
	separator     string
	member, index int
}

// findHeader looks past a few titles and empty rows.
func findHeader(lines *format.LineReader) (h indexHeader, found bool) {
	const mostTitles = 10
	for range mostTitles {
		line, err := lines.Next()
		if err != nil {
			break
		}
		at := strings.IndexAny(strings.TrimSpace(line), "\t,;|")
		if at < 0 {
			continue
		}
		h.separator = strings.TrimSpace(line)[at : at+1]
		cells := strings.Split(strings.ToLower(line), h.separator)
		for i := range cells {
			cells[i] = strings.Trim(cells[i], " \"\u00a0")
		}
		h.member, h.index = slices.Index(cells, MemberHeading), slices.Index(cells, IndexHeading)
		// Beside other columns, an index that comes first counts the rows of some pairs.
		alone := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })) == 2
		if h.member >= 0 && h.index >= 0 && (alone || h.member == 0 && h.index == 1 && !slices.Contains(cells, "event")) {
			return h, true
		}
	}
	return h, false
}

// HasIndexes reports whether a file starts with the headings member and index. It takes nothing from r.
func HasIndexes(ctx context.Context, r *bufio.Reader) bool {
	start, _ := r.Peek(r.Size()) // whoever reads the file meets the error again
	text, err := netfile.OpenText(ctx, bytes.NewReader(bytes.Clone(start)))
	if err != nil {
		return false
	}
	defer text.Close()
	_, found := findHeader(format.NewLineReader(io.LimitReader(text, 1<<16), model.AtLine))
	return found
}

// ReadIndexes reads a file that [HasIndexes], and returns the members by index. An index
// that is not listed, or is listed without a member, has the empty name.
func ReadIndexes(ctx context.Context, r io.Reader) ([]model.Name, error) {
	text, err := netfile.OpenText(ctx, r)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	lines := format.NewLineReader(text, model.AtLine)
	header, _ := findHeader(lines)
	table := indexTable{indexHeader: header, lines: map[model.Name]int{}}
	for {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return table.members, nil
		} else if err != nil {
			return nil, err
		}
		if err := table.add(line, lines.Line); err != nil {
			return nil, model.AtLine(lines.Line, err)
		}
	}
}

type indexTable struct {
	indexHeader
	members []model.Name
	lines   map[model.Name]int
}

func (t *indexTable) add(line string, lineNumber int) error {
	if strings.Trim(line, " \t\""+t.separator) == "" {
		return nil
	}
	member, number, err := t.cells(line)
	if err != nil {
		return err
	}
	index, isNumber := format.ParseDigits(number)
	if !isNumber || index >= model.MaxMemberIndexes {
		return fmt.Errorf("%.40q is not an index, which is a whole number below %s", number, format.Count(model.MaxMemberIndexes))
	}
	t.members = append(t.members, make([]model.Name, max(int(index)+1-len(t.members), 0))...)
	name, err := model.ParseName(member)
	switch {
	case t.members[index] != "":
		return fmt.Errorf("index %d is %q's already, on line %d", index, t.members[index], t.lines[t.members[index]])
	case errors.Is(err, model.ErrEmptyName):
		return nil
	case err != nil:
		return err
	case t.lines[name] > 0:
		return fmt.Errorf("%q has an index already, on line %d", name, t.lines[name])
	}
	t.members[index], t.lines[name] = name, lineNumber
	return nil
}

// cells undoes [Write], which quotes and escapes names only in CSV.
func (t *indexTable) cells(line string) (member, index string, err error) {
	cells := strings.Split(line, t.separator)
	if t.separator != "\t" && strings.Contains(line, `"`) {
		row := csv.NewReader(strings.NewReader(line))
		row.Comma, row.TrimLeadingSpace = rune(t.separator[0]), true
		if cells, err = row.Read(); err != nil {
			return "", "", errors.Unwrap(err)
		}
	}
	if len(cells) <= max(t.member, t.index) {
		return "", "", errors.New("the row needs a member and an index")
	}
	if member = cells[t.member]; t.separator != "\t" && member != "" {
		member = format.UnescapeFormula(member)
	}
	return member, strings.TrimSpace(cells[t.index]), nil
}
