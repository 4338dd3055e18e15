// Package twocolumn writes the pairs of a relation or its members' indexes as a table, and reads the indexes back.
package twocolumn

import (
	"bufio"
	"io"
	"iter"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/netfile"
)

// Write writes a header and rows, as CSV or else as TSV. Under the headings
// event and member, [netfile.ReadPairs] gives back the same pairs.
func Write(w io.Writer, as netfile.Format, left, right string, rows iter.Seq2[string, string]) error {
	out, separator := bufio.NewWriterSize(w, 256<<10), "\t"
	if as == netfile.CSV {
		separator = ","
	}
	out.WriteString(left + separator + right + "\n")
	for left, right := range rows {
		if as == netfile.CSV && left != "" { // only a retired index has no name
			left, right = format.CSVCell(left), format.CSVCell(right)
		}
		row := append(append(append(out.AvailableBuffer(), left...), separator...), right...)
		if _, err := out.Write(append(row, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
