package badgerstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// FormatVersion is the version of the keys and values that this package writes. It migrates older ones.
const FormatVersion = 2

const markerText = "bloomvine database, format %d\n"

// toleratedFiles may lie in a folder that still counts as empty. The last three are the
// explorer's, whose state folder is the database's own on macOS and Windows.
var toleratedFiles = []string{
	lockFile, turnFile, writerFile, readerFile + "*", ".DS_Store", "lost+found", "Thumbs.db", "desktop.ini",
	"lessons.json", "unsaved", ".bloomvine-*.tmp",
}

func isTolerated(name string) bool {
	return slices.ContainsFunc(toleratedFiles, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

// IsDatabase reports whether dir is the folder of a database, sound or not.
func IsDatabase(dir string) bool {
	f := folder{dir: dir}
	return markedFormat(dir) > 0 || f.looksOurs()
}

// looksOurs recognises a database whose marker is missing or garbled, by its other files.
func (f *folder) looksOurs() bool {
	return f.holdsAny(lockFile, checkpointFile) && (f.holdsAny(badger.ManifestFilename, readyFolder, movingFolder) || len(f.files(tableExtension)) > 0)
}

// markedFormat returns the format that a folder's marker names, or 0.
func markedFormat(dir string) int {
	text, _ := os.ReadFile(filepath.Join(dir, markerFile))
	return formatIn(text, markerText)
}

// formatIn returns the format that the first line of a file names, or 0 if that line does not fit the pattern.
func formatIn(head []byte, pattern string) (version int) {
	if _, err := fmt.Sscanf(string(head), pattern, &version); err != nil {
		return 0
	}
	return max(version, 0)
}

// recognise returns an error unless the folder holds a database that serves the
// purpose, or is empty and may get one. Badger deletes files that are named like its own.
func (f *folder) recognise(p purpose) (empty bool, err error) {
	// List first. The marker is made before the other files, so it explains any that the list shows.
	files, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("cannot read the database folder: %w", err)
	}
	marker, err := os.ReadFile(f.path(markerFile))
	if errors.Is(err, fs.ErrPermission) {
		return false, fmt.Errorf("cannot read the database folder: %w", err)
	}
	switch version := markedFormat(f.dir); {
	case version > FormatVersion && p != toSalvage:
		return false, f.tooNew(version)
	case version > 0:
		return false, nil
	case !f.looksOurs():
	case err == nil || p == toSalvage || p == toRepair: // the commits' stamps tell the format
		return false, nil
	default:
		return false, fmt.Errorf("%s is not a bloomvine database as it stands: %w", f.dir, f.damaged("its %s file is missing", markerFile))
	}
	for _, file := range files {
		// A kill may leave the marker half written, before anything else is there.
		unwritten := file.Name() == markerFile && strings.HasPrefix(markerText, string(marker))
		if !unwritten && !isTolerated(file.Name()) {
			return false, fmt.Errorf("%s is not a bloomvine database, and holds other files (such as %q); name a new or empty folder", f.dir, file.Name())
		}
	}
	if p != toCreate {
		return true, fmt.Errorf("%w in %s", ErrNoDatabase, f.dir)
	}
	return true, nil
}

func (f *folder) tooNew(version int) error {
	return fmt.Errorf("the database in %s has format %d, which is newer than this bloomvine reads (%d); upgrade bloomvine", f.dir, version, FormatVersion)
}

func writeMarker(dir string, version int) error {
	path := filepath.Join(dir, markerFile)
	if err := os.WriteFile(path, fmt.Appendf(nil, markerText, version), 0o600); err != nil {
		return err
	}
	return syncFile(path)
}
