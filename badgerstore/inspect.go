package badgerstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/ristretto/v2/z"

	"github.com/bloomvine/bloomvine/trust"
)

// Badger trusts its MANIFEST: it deletes every table that the file does not list,
// and panics on a listed one that is cut short. So both are checked before it opens.

// tableSizes are the bytes in Badger's last level, and in all the levels above.
type tableSizes struct{ upper, last int64 }

func (t tableSizes) total() int64 { return t.upper + t.last }

func (f *folder) damaged(format string, args ...any) error {
	return fmt.Errorf("%w: in %s, %s. Nothing was changed; put the file back from a copy, or restore a backup into a new folder",
		trust.ErrDamaged, f.dir, fmt.Sprintf(format, args...))
}

// inspect returns an error if the tables are not all there and whole. If they
// are, it clears away the empty logs that a kill can leave, on which Badger fails.
func (f *folder) inspect() (tableSizes, error) {
	manifest, err := f.manifest()
	if err != nil {
		return tableSizes{}, err
	}
	var newest uint64
	for id, listed := range manifest.Tables {
		version, err := tableVersion(table.NewFilename(id, f.dir), listed)
		if errors.Is(err, fs.ErrNotExist) {
			return tableSizes{}, f.damaged("the table %s is missing, or %s is cut short", table.IDToFilename(id), badger.ManifestFilename)
		} else if err != nil {
			return tableSizes{}, f.damaged("the table %s cannot be read: %v", table.IDToFilename(id), err)
		}
		newest = max(newest, version)
	}
	if newest < f.lastCheckpoint() {
		return tableSizes{}, f.damaged("%s is cut short: it leaves out the newest tables", badger.ManifestFilename)
	}
	for _, log := range f.files(".mem", ".vlog") {
		if info, err := log.Info(); err == nil && info.Size() == 0 {
			if err := os.Remove(f.path(log.Name())); err != nil {
				return tableSizes{}, err
			}
		}
	}
	return f.sizesOf(manifest), nil
}

func (f *folder) files(extensions ...string) (found []fs.DirEntry) {
	files, _ := os.ReadDir(f.dir)
	for _, file := range files {
		if slices.Contains(extensions, filepath.Ext(file.Name())) {
			found = append(found, file)
		}
	}
	return found
}

func (f *folder) manifest() (badger.Manifest, error) {
	file, err := os.Open(f.path(badger.ManifestFilename))
	if errors.Is(err, fs.ErrNotExist) {
		if len(f.files(".sst", ".mem")) > 0 || f.lastCheckpoint() > 0 {
			return badger.Manifest{}, f.damaged("%s is missing", badger.ManifestFilename)
		}
		return badger.Manifest{}, nil
	} else if err != nil {
		return badger.Manifest{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return badger.Manifest{}, err
	}
	manifest, whole, err := badger.ReplayManifestFile(file, 0, badgerOptions(f.dir).WithLogger(nil))
	if err != nil || whole != info.Size() {
		return manifest, f.damaged("%s is cut short or garbled", badger.ManifestFilename)
	}
	return manifest, nil
}

var errCutShort = errors.New("it is cut short or garbled")

// tableVersion opens a table as Badger would, and returns its newest commit.
func tableVersion(path string, listed badger.TableManifest) (version uint64, err error) {
	if info, err := os.Stat(path); err != nil {
		return 0, err
	} else if info.Size() == 0 {
		return 0, errCutShort
	}
	file, err := z.OpenMmapFile(path, os.O_RDONLY, 0)
	if err != nil {
		return 0, err
	}
	defer func() {
		if recover() != nil {
			err = errCutShort
		}
		// Not file.Close, which would sync what was only read.
		_, _ = z.Munmap(file.Data), file.Fd.Close()
	}()
	t, err := table.OpenTable(file, table.Options{ReadOnly: true, Compression: listed.Compression})
	if err != nil {
		return 0, errCutShort
	}
	return t.MaxVersion(), nil
}

func (f *folder) sizesOf(manifest badger.Manifest) (sizes tableSizes) {
	lastLevel := badgerOptions("").MaxLevels - 1
	for id, listed := range manifest.Tables {
		info, err := os.Stat(table.NewFilename(id, f.dir))
		switch {
		case err != nil:
		case int(listed.Level) == lastLevel:
			sizes.last += info.Size()
		default:
			sizes.upper += info.Size()
		}
	}
	return sizes
}
