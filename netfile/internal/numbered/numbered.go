// Package numbered reads the formats made of lines whose nodes are the numbers
// from 1 to a declared size: Pajek and Matrix Market.
package numbered

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

type reader struct {
	*collect.Document
	lines          *format.LineReader
	cells          []string
	size, sizeLine int
}

func (r *reader) readRows(read func(cells []string) error) error {
	for {
		line, err := r.lines.Next()
		if errors.Is(err, io.EOF) {
			return r.addUnmentioned()
		}
		if cells := r.split(line); err == nil && len(cells) > 0 {
			err = model.AtLine(r.lines.Line, read(cells))
		}
		if err != nil {
			return err
		}
	}
}

// split divides a line at its spaces, but not within quotes. A comment has no cells. The slice is reused.
func (r *reader) split(line string) []string {
	cells := r.cells[:0]
	for {
		for line != "" && isBlank(line[0]) {
			line = line[1:]
		}
		// The second cell may be a label that starts with #, and from the fifth on it may be a colour.
		if line == "" || line[0] == '#' && len(cells) != 1 && len(cells) < 4 || line[0] == '%' && len(cells) == 0 {
			r.cells = cells
			return cells
		}
		end := 0
		if line[0] == '"' {
			end = closingQuote(line)
		}
		if end > 0 {
			cells, line = append(cells, strings.ReplaceAll(line[1:end], `\"`, `"`)), line[end+1:]
			continue
		}
		for end < len(line) && !isBlank(line[end]) {
			end++
		}
		cells, line = append(cells, line[:end]), line[end:]
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// closingQuote returns the place of the quote that ends a cell, or 0. igraph puts a backslash before one that does not, and networkx nothing.
func closingQuote(line string) (end int) {
	for i := 1; i < len(line); i++ {
		if line[i] == '"' && (i+1 == len(line) || isBlank(line[i+1])) {
			if end = i; line[i-1] != '\\' {
				break
			}
		}
	}
	return end
}

// addUnmentioned adds the declared nodes that have not come up.
func (r *reader) addUnmentioned() (err error) {
	if r.size-len(r.Nodes) > input.MaxImplied {
		return model.AtLine(r.sizeLine, input.TooMany("nodes that are declared but never mentioned", input.MaxImplied))
	}
	for n := 1; n <= r.size && err == nil; n++ {
		_, err = r.Node(strconv.Itoa(n), r.sizeLine)
	}
	return err
}

func (r *reader) setSize(text string) error {
	size, ok := format.ParseDigits(text)
	switch {
	case text == "" || strings.Trim(text, "0123456789") != "":
		return fmt.Errorf("the number of nodes, %.40q, is not a whole number", text)
	case !ok || size > input.MaxUsers:
		return input.TooMany("nodes declared", input.MaxUsers)
	}
	r.size, r.sizeLine = int(size), r.lines.Line
	return nil
}

// checkID returns the number of a node without any leading zeros.
func (r *reader) checkID(text string) (string, error) {
	if n, ok := format.ParseDigits(text); !ok || n < 1 || n > uint64(r.size) {
		return "", fmt.Errorf("%.40q is not one of the declared nodes, 1 to %d", text, r.size)
	}
	return strings.TrimLeft(text, "0"), nil
}

func (r *reader) edge(from, to, weight string, direction collect.Direction, others ...collect.Attribute) (err error) {
	if from, err = r.checkID(from); err != nil {
		return err
	}
	if to, err = r.checkID(to); err != nil {
		return err
	}
	return r.Connect(from, to, direction, append(collect.Attributes{{Name: "weight", Value: weight}}, others...), r.lines.Line)
}

// matrixCell reads one cell of a full matrix, where 0 is no edge.
func (r *reader) matrixCell(row, column int, weight string, direction collect.Direction, others ...collect.Attribute) error {
	if number, err := format.ParseNumber(weight, false); err == nil && number == 0 {
		return nil
	}
	return r.edge(strconv.Itoa(row), strconv.Itoa(column), weight, direction, others...)
}
