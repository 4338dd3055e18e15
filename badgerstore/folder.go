package badgerstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// FormatVersion is the version of the keys and values that this package reads and writes.
const FormatVersion = 1

// Beside Badger's files, a database's folder holds these.
const (
	// markerFile says that the folder is ours, and in which format.
	markerFile = "BLOOMVINE"
	markerText = "bloomvine database, format %d\n"
	lockFile   = "bloomvine.lock"
	// The lock's holders sign these: a reader's is followed by its process id.
	writerFile = "bloomvine.writer"
	readerFile = "bloomvine.reader."
	logFile    = "bloomvine.log"
	// checkpointFile holds the version of the last commit at the last clean close.
	checkpointFile = "bloomvine.checkpoint"
)

// bystanders may lie in a folder that still counts as empty.
var bystanders = []string{lockFile, writerFile, ".DS_Store", "lost+found", "Thumbs.db", "desktop.ini"}

// A folder is the directory of a database, locked by this process.
type folder struct {
	dir  string
	lock *lock
	// shared is set if other readers may hold the lock too.
	shared bool
	log    *errorLog
	// tables are as of the last open or close.
	tables tableSizes
	// unflushed bounds the bytes written since that are not in tables yet.
	unflushed int64
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// claimFolder locks dir, once it is sure that the folder is ours or empty. One who
// only reads shares the lock, unless the database has yet to be made or recovered.
func claimFolder(dir string, onlyReads bool) (*folder, error) {
	f := &folder{dir: dir}
	f.log = newErrorLog(f.path(logFile))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the database folder: %w", err)
	}
	marked, err := f.marked()
	if err != nil {
		return nil, err
	}
	f.shared = onlyReads && marked
	if f.lock, err = acquireLock(dir, f.shared); err != nil {
		return nil, err
	}
	if f.shared && !f.closedCleanly() {
		if err := f.release(); err != nil {
			return nil, err
		}
		return claimFolder(dir, false)
	}
	// Look again: the process that had the lock may have made the database.
	marked, err = f.marked()
	if err == nil && !marked {
		err = f.mark()
	}
	if err != nil {
		return nil, errors.Join(err, f.release())
	}
	return f, nil
}

// marked reports whether the folder holds a database of our format, or else is
// empty. Anything else is an error: Badger deletes files that are named like its own.
func (f *folder) marked() (bool, error) {
	// List first. The marker is made before the other files, so it explains any that the list shows.
	files, err := os.ReadDir(f.dir)
	if err != nil {
		return false, fmt.Errorf("cannot read the database folder: %w", err)
	}
	text, err := os.ReadFile(f.path(markerFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if len(text) == 0 {
		for _, file := range files {
			if file.Name() != markerFile && !slices.Contains(bystanders, file.Name()) {
				return false, fmt.Errorf("%s is not a bloomvine database, and holds other files (such as %q); name a new or empty folder", f.dir, file.Name())
			}
		}
		return false, nil
	}
	var version int
	if _, err := fmt.Sscanf(string(text), markerText, &version); err != nil || version < 1 {
		return false, f.damaged("its %s file names no format", markerFile)
	}
	if version > FormatVersion {
		return false, fmt.Errorf("the database in %s has format %d, which is newer than this bloomvine reads (%d); upgrade bloomvine", f.dir, version, FormatVersion)
	}
	return true, nil
}

func (f *folder) mark() error {
	if err := os.Chmod(f.dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the database folder private: %w", err)
	}
	file, err := os.OpenFile(f.path(markerFile), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, markerText, FormatVersion)
	return errors.Join(err, file.Sync(), file.Close())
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

func (f *folder) release() error { return f.lock.release() }
