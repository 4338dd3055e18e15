package badgerstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
)

// The files of a database's folder, beside Badger's MANIFEST and those that hold nothing.
const (
	tableExtension = ".sst"
	logExtension   = ".mem"
	// markerFile says that the folder is ours, and in which format.
	markerFile = "BLOOMVINE"
	lockFile   = "bloomvine.lock"
	turnFile   = "bloomvine.turn"
	// The lock's holders write who they are in these. A reader adds its process id to the name.
	writerFile     = "bloomvine.writer"
	readerFile     = "bloomvine.reader."
	logFile        = "bloomvine.log"
	checkpointFile = "bloomvine.checkpoint"
)

// ErrNoDatabase is wrapped by the error of a caller who would not create one.
var ErrNoDatabase = errors.New("there is no database")

// A purpose is what a folder is claimed for.
type purpose int

const (
	// toRead shares the lock, and toSalvage does so whatever the marker says.
	toRead purpose = iota
	toSalvage
	// toChange needs a database that exists, and toRepair one that at least looks like ours.
	toChange
	toRepair
	toCreate
)

// A folder is the directory of a database, locked by this process.
type folder struct {
	dir  string
	lock *lock
	// shared is set if other readers may hold the lock too.
	shared bool
	log    *errorLog

	// tables are the sizes as of the last open or close.
	tables tableSizes
	// unchecked are the tables that were there at the open, until all have passed their checksums.
	unchecked atomic.Pointer[[]*badgerfile.Table]
	// unflushed bounds the bytes written since that are not in tables yet.
	unflushed int64
	// nearlyFull is set if the disk has no room for a compaction, so that Badger was told to start none.
	nearlyFull  bool
	checkpoints *os.File
	newestLog   openLog
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// claimFolder locks dir, once it is sure that the folder is ours or empty.
func claimFolder(dir string, p purpose) (*folder, error) {
	f := &folder{dir: dir, shared: p <= toSalvage}
	f.log = newErrorLog(f.path(logFile))
	if p == toCreate {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, fmt.Errorf("cannot make the database folder: %w", err)
		}
	}
	if _, err := f.recognise(p); err != nil {
		return nil, err
	}
	var err error
	if f.lock, err = acquireLock(dir, f.shared); err != nil {
		return nil, err
	}
	// Look again: the process that had the lock may have made the database.
	empty, err := f.recognise(p)
	if err == nil && empty {
		err = f.create()
	}
	if err == nil && !f.shared {
		_, err = f.finishReplacing()
	}
	if err != nil {
		return nil, errors.Join(err, f.release())
	}
	return f, nil
}

func (f *folder) create() error {
	if err := f.need(openBytes); err != nil {
		return err
	}
	if err := os.Chmod(f.dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the database folder private: %w", err)
	}
	return writeMarker(f.dir, FormatVersion)
}

// files returns the paths of the files with an extension, in order of name.
func (f *folder) files(extension string) []string {
	return f.filesWhere(func(name string) bool { return filepath.Ext(name) == extension })
}

func (f *folder) filesWhere(wanted func(name string) bool) (paths []string) {
	files, _ := os.ReadDir(f.dir)
	for _, file := range files {
		if wanted(file.Name()) {
			paths = append(paths, f.path(file.Name()))
		}
	}
	return paths
}

// holdsAny reports whether one of these files is in the folder.
func (f *folder) holdsAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return exists(f.path(name)) })
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// makePrivate takes from Badger's files the permissions that it gives to others.
// The folder keeps them out already; this is for files that are copied from it.
func (f *folder) makePrivate() {
	files, _ := os.ReadDir(f.dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o077 != 0 {
			_ = os.Chmod(f.path(file.Name()), info.Mode().Perm()&0o700)
		}
	}
}

func (f *folder) release() error {
	f.newestLog.close()
	if f.checkpoints != nil {
		_ = f.checkpoints.Close()
	}
	return f.lock.release()
}
