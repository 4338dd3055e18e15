package badgerstore

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// ErrDiskFull is wrapped by a write that is refused for want of room. Nothing of it is stored.
var ErrDiskFull = errors.New("the disk is too full")

// openBytes is room enough to open a database and close it again.
const openBytes = 2 << 20

// reserve refuses a write unless there is room for it and for all that follows from
// it. Badger writes through memory maps, where a full disk kills the process.
// In memory it does nothing.
func (f *folder) reserve(bytes int64) error {
	if f == nil {
		return nil
	}
	// The log's data is written again as a table, and that is merged with some of the others.
	unflushed := min(f.unflushed+bytes, 3*memtableBytes)
	if err := f.need(openBytes + bytes + 2*unflushed + min(f.tables.total(), 6*tableBytes)); err != nil {
		return err
	}
	f.unflushed = unflushed
	return nil
}

func (f *folder) need(bytes int64) error {
	free, err := freeBytes(f.dir)
	if err != nil {
		return fmt.Errorf("cannot tell how much room %s has: %w", f.dir, err)
	}
	if free < uint64(bytes) {
		return fmt.Errorf("%w: %s has %s free, and needs %s to go on safely",
			ErrDiskFull, f.dir, humanize.IBytes(free), humanize.IBytes(uint64(bytes)))
	}
	return nil
}
