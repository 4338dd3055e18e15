package export

import (
	"context"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/stream"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust"
)

// ComputedColumns names the columns that [Computed] writes.
var ComputedColumns = []string{"viewer", "user", "kind", "vouchers"}

// Computed writes every computed map as CSV, or else as TSV, with the viewers in byte order.
// The maps are read and formatted on all cores.
func Computed(ctx context.Context, w io.Writer, v *trust.View, as netfile.Format, progress model.ProgressFunc) error {
	viewers, err := v.UsersByName()
	if err != nil {
		return err
	}
	formatter, err := newRowFormatter(v, as)
	if err != nil {
		return err
	}
	if _, err := w.Write(formatter.header()); err != nil {
		return err
	}
	const viewersPerBlock = 16
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	blocks, done := stream.New().WithMaxGoroutines(2*runtime.GOMAXPROCS(0)), 0
	for block := range slices.Chunk(viewers, viewersPerBlock) {
		if ctx.Err() != nil {
			break
		}
		blocks.Go(func() stream.Callback {
			rows := buffers.Get().(*[]byte)
			text, err := formatter.appendMaps((*rows)[:0], block)
			// The callbacks run one at a time, in the order of the blocks.
			return func() {
				if err == nil && ctx.Err() == nil {
					_, err = w.Write(text)
				}
				if *rows = text; err != nil {
					stop(err)
				}
				buffers.Put(rows)
				done += len(block)
				progress.Report("Writing the maps", done, len(viewers))
			}
		})
	}
	blocks.Wait()
	return context.Cause(ctx)
}

// A rowFormatter turns computed maps into rows.
type rowFormatter struct {
	view      *trust.View
	separator string
	// User u's name, as a cell, is cells[starts[u]:starts[u+1]]. Rows name users in no order, so
	// the names are packed to stay in the processor's cache.
	cells  []byte
	starts []int
}

// copyBytes is how much of a cell is copied at once, without looking at its length.
const copyBytes = 16

func newRowFormatter(v *trust.View, as netfile.Format) (*rowFormatter, error) {
	users, err := v.Users()
	f := &rowFormatter{view: v, separator: "\t", starts: make([]int, 1, len(users)+1)}
	cell := func(name string) string { return name }
	if as == netfile.CSV {
		f.separator, cell = ",", format.CSVCell
	}
	for _, name := range users {
		f.cells = append(f.cells, cell(string(name))...)
		f.starts = append(f.starts, len(f.cells))
	}
	f.cells = slices.Grow(f.cells, copyBytes)
	return f, err
}

func (f *rowFormatter) header() []byte {
	return []byte(strings.Join(ComputedColumns, f.separator) + "\n")
}

// appendCell appends a user's name. A copy of fixed length needs no call and no branch
// on the length, so the processor can wait for the names of several rows at once.
func (f *rowFormatter) appendCell(rows []byte, user model.StoredID) []byte {
	cell, at := f.cells[f.starts[user]:f.starts[user+1]], len(rows)
	if len(cell) > copyBytes || cap(rows)-at < copyBytes {
		return append(rows, cell...)
	}
	*(*[copyBytes]byte)(rows[at : at+copyBytes]) = [copyBytes]byte(cell[:copyBytes])
	return rows[:at+len(cell)]
}

func (f *rowFormatter) appendMaps(rows []byte, viewers []model.StoredID) ([]byte, error) {
	for _, viewer := range viewers {
		rings, err := f.view.Ranked(viewer)
		if err != nil {
			return nil, err
		}
		start := string(f.appendCell(nil, viewer)) + f.separator
		rows = append(rows, start...)
		for ring, entries := range rings {
			// Long runs of entries share their count, and so all the text between two users' names.
			between := ""
			for i, e := range entries {
				if i == 0 || e.Vouchers != entries[i-1].Vouchers {
					between = f.separator + trust.Ring(ring).String() + f.separator + strconv.Itoa(int(e.Vouchers)) + "\n" + start
				}
				rows = append(f.appendCell(rows, e.User), between...)
			}
		}
		rows = rows[:len(rows)-len(start)] // no row follows the last
	}
	return rows, nil
}
