package badgerstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/dgraph-io/badger/v4/table"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
	"github.com/bloomvine/bloomvine/internal/format"
)

// ErrDiskFull is wrapped by a write that is refused for want of room. Nothing of it is stored.
var ErrDiskFull = errors.New("the disk is too full")

const (
	// openBytes is room enough to open a database and close it again, with some to spare.
	openBytes = 2 << 20
	// dropBytes is room enough to do that and drop one thing, if Badger compacts nothing.
	dropBytes = 128 << 10
)

// tableSizes are the bytes in Badger's last level, and in all the levels above.
type tableSizes struct{ upper, last int64 }

func (t tableSizes) total() int64 { return t.upper + t.last }

var lastLevel = badgerOptions("").MaxLevels - 1

func (f *folder) sizesOf(manifest *badgerfile.Manifest) (sizes tableSizes) {
	for id, level := range manifest.Levels {
		info, err := os.Stat(table.NewFilename(id, f.dir))
		switch {
		case err != nil:
		case level == lastLevel:
			sizes.last += info.Size()
		default:
			sizes.upper += info.Size()
		}
	}
	return sizes
}

// checkRoomFor refuses a write unless there is room for it and for all that follows from
// it. Badger writes through memory maps, where a full disk kills the process.
// In memory it does nothing.
func (f *folder) checkRoomFor(w *writes) error {
	if f == nil {
		return nil
	}
	bytes := int64(w.bytes) + 2*entryOverhead // for the shared key and the mark that ends a commit
	unflushed := min(f.unflushed+bytes, 3*memtableBytes)
	room := bytes + f.roomToMerge(unflushed)
	switch {
	case f.nearlyFull && w.onlyDrops():
		room = dropBytes/2 + unflushed
	case f.nearlyFull:
		room = max(room, f.roomToOpen())
	}
	err := f.need(room)
	if err == nil && f.nearlyFull && unflushed > memtableBytes {
		err = fmt.Errorf("%w: it had too little room when the database was opened; start again", ErrDiskFull)
	}
	if err == nil && unflushed > memtableBytes {
		err = f.checkAll()
	}
	if err == nil {
		f.unflushed = unflushed
	}
	return err
}

// roomToMerge allows for a log's data being written again as a table, and that merged with some of the others.
func (f *folder) roomToMerge(unflushed int64) int64 {
	return openBytes + 2*unflushed + min(f.tables.total(), 6*tableBytes)
}

// roomToOpen is what it takes to open the database in the ordinary way, and then write a little.
func (f *folder) roomToOpen() int64 { return f.roomToMerge(f.unflushed) + dropBytes }

func (f *folder) need(bytes int64) error {
	free, err := freeBytes(f.dir)
	if err != nil {
		return fmt.Errorf("cannot tell how much room %s has: %w", f.dir, err)
	}
	if free < uint64(bytes) {
		return fmt.Errorf("%w: %s has %s free, and needs %s to go on safely",
			ErrDiskFull, f.dir, format.Bytes(free), format.Bytes(bytes))
	}
	return nil
}

// CannotWrite reports whether err is what a full or read-only disk gives.
func CannotWrite(err error) bool {
	return errors.Is(err, ErrDiskFull) || errors.Is(err, fs.ErrPermission) ||
		errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
