package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/caller"
)

// A fileKind is what a file holds, as far as replacing it by mistake goes.
type fileKind string

const (
	textFile   fileKind = "an export"
	backupFile fileKind = "a backup"
	filterFile fileKind = "a filter"
)

func (a *app) addForceFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.force, "force", false, "replace a backup or a filter with a file of another kind")
}

// checkOutput refuses a path where writing would destroy something by mistake. The inputs are
// the paths of the command's inputs that the output must not replace.
func (a *app) checkOutput(path string, kind fileKind, inputs ...string) error {
	if a.usedDatabase {
		panic("an output must be checked first, since what follows may run in another process")
	}
	if path == "" || path == "-" || a.holder != nil {
		return nil
	}
	if dir, inside := databaseAround(path); inside {
		return usagef("%s is inside the database in %s; write it somewhere else", path, dir)
	}
	old, err := os.Stat(path)
	if err != nil || !old.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose, and the write tells of any fault
	}
	for _, input := range inputs {
		if isInput(old, input) {
			return usagef("%s would replace the keys in %s", kind, path)
		}
	}
	if was := kindOf(path); was != textFile && was != kind && !a.force {
		return fmt.Errorf("%s looks like %s, and would become %s; name another file, or allow that with --force", path, was, kind)
	}
	return nil
}

// isInput reports whether a file is the one that would be read for path.
func isInput(file fs.FileInfo, path string) bool {
	input, err := os.Stdin.Stat()
	if path != "" && path != caller.Stdin {
		input, err = os.Stat(path)
	}
	return err == nil && os.SameFile(file, input)
}

// databaseAround returns the folder of the database that path lies in, through any links.
func databaseAround(path string) (dir string, inside bool) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir, _ = filepath.Split(path) // not Dir, which would take link/.. for the folder of the link
	if !filepath.IsAbs(dir) {
		here, _ := os.Getwd()
		dir = here + string(filepath.Separator) + dir
	}
	dir, err := filepath.EvalSymlinks(dir)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if badgerstore.IsDatabase(dir) {
			return dir, true
		}
	}
	return "", false
}

func kindOf(path string) fileKind {
	file, err := os.Open(path)
	if err != nil {
		return textFile
	}
	defer file.Close()
	const headBytes = 64
	head, _ := bufio.NewReader(file).Peek(headBytes)
	if badgerstore.IsBackup(head) {
		return backupFile
	}
	if _, _, err := bloom.Read(bytes.NewReader(head)); !errors.Is(err, bloom.ErrNotAFilter) {
		return filterFile
	}
	return textFile
}
