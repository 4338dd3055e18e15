package badgerstore

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
)

// closedExample returns the folder of a database that has seen two runs.
func closedExample(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "db")
	d := openDatabase(t, dir).load(fixtures.Example())
	d.must(d.Close())
	d = openDatabase(t, dir).trust("example", "A", "D")
	d.must(d.Close())
	return dir
}

// contents returns each file of a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, err := os.ReadDir(dir)
	found := map[string]string{}
	for _, file := range files {
		text, failure := os.ReadFile(filepath.Join(dir, file.Name()))
		found[file.Name()], err = string(text), errors.Join(err, failure)
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func tables(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.sst"))
	return paths
}

func expectRefusal(t *testing.T, dir, want string) {
	t.Helper()
	before := contents(t, dir)
	s, err := Open(dir)
	if err == nil {
		_ = s.Close()
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want an error with %q", err, want)
	}
	if !maps.Equal(contents(t, dir), before) {
		t.Fatalf("the refusal (%v) changed the folder", err)
	}
}

func TestADamagedFolderIsRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(dir string) error
		want string
	}{
		"no MANIFEST": {func(dir string) error { return os.Remove(filepath.Join(dir, "MANIFEST")) }, "MANIFEST is missing"},
		"no table":    {func(dir string) error { return os.Remove(tables(dir)[0]) }, ".sst is missing"},
		"no marker":   {func(dir string) error { return os.Remove(filepath.Join(dir, markerFile)) }, "not a bloomvine database"},
		"a newer format": {func(dir string) error {
			return os.WriteFile(filepath.Join(dir, markerFile), []byte("bloomvine database, format 3\n"), 0o600)
		}, "format 3, which is newer"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := closedExample(t)
			if err := c.harm(dir); err != nil {
				t.Fatal(err)
			}
			expectRefusal(t, dir, c.want)
		})
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	dir := closedExample(t)
	for _, name := range []string{"MANIFEST", filepath.Base(tables(dir)[0])} {
		whole := []byte(contents(t, dir)[name])
		for size := 0; size <= len(whole); size += 1 + min(len(whole)/128, max(len(whole)-size-1, 0)) {
			if err := os.WriteFile(filepath.Join(dir, name), whole[:size], 0o600); err != nil {
				t.Fatal(err)
			}
			if size < len(whole) {
				expectRefusal(t, dir, name)
			}
		}
	}
	if got := openDatabase(t, dir).mapOf("example", "G"); got != "A0 B1 C1 D1" {
		t.Errorf("with the files put back G's map is %s", got)
	}
}

func TestAFolderOfOtherFilesIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "000008.sst"), []byte("somebody's"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectRefusal(t, dir, `other files (such as "000008.sst")`)
}

func TestEmptyLogsFromAKillAreCleared(t *testing.T) {
	dir := closedExample(t)
	for _, name := range []string{"00001.mem", "000099.vlog"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := openDatabase(t, dir).mapOf("example", "G"); got != "A0 B1 C1 D1" {
		t.Errorf("G's map is %s", got)
	}
}

func TestReadingChangesNoFile(t *testing.T) {
	dir := closedExample(t)
	before := contents(t, dir)
	d := &database{t: t}
	var err error
	d.Store, err = OpenToRead(dir)
	d.must(err)
	d.restart()
	if got := d.mapOf("example", "G"); got != "A0 B1 C1 D1" {
		t.Errorf("G's map is %s", got)
	}
	if _, err := d.engine.Apply("example", model.Change{From: "A", To: "Z", Weight: 1}); err == nil {
		t.Error("a write went through")
	}
	if d.must(d.Close()); !maps.Equal(contents(t, dir), before) {
		t.Error("the folder has changed")
	}
}

func TestReadersShareTheLockAndKeepWritersOut(t *testing.T) {
	dir := closedExample(t)
	for range 2 {
		s, err := OpenToRead(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		if err := s.NameHolder("a reader"); err != nil {
			t.Fatal(err)
		}
	}
	var locked *LockedError
	if _, err := Open(dir); !errors.As(err, &locked) || locked.PID != os.Getpid() || locked.Name != "a reader" {
		t.Errorf("a writer got %v", err)
	}
}

func TestTheLockNamesItsHolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	d := openDatabase(t, dir)
	d.must(d.NameHolder("the explorer"))
	var locked *LockedError
	if _, err := Open(dir); !errors.As(err, &locked) || locked.PID != os.Getpid() || locked.Name != "the explorer" {
		t.Errorf("got %v", err)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	dir := closedExample(t)
	for name := range maps.Keys(contents(t, dir)) {
		for _, path := range []string{dir, filepath.Join(dir, name)} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is open to others (%v)", path, err)
			}
		}
	}
}

// On macOS and Windows the files are synced as well as their maps. Here that can only be seen to do no harm.
func TestSyncingTheFilesToo(t *testing.T) {
	defer func(was bool) { msyncIsEnough = was }(msyncIsEnough)
	msyncIsEnough = false
	dir := t.TempDir()
	d := openDatabase(t, dir).load(hourglass(t, "c", 60_000, 1)).trust("c", "A", "hub")
	if d.must(d.Close()); openDatabase(t, dir).mapOf("c", "A") != "hub0 idol0600001" {
		t.Error("the change is gone")
	}
}

func TestShortRunsLeaveFewTables(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	dir := closedExample(t)
	for name := range strings.SplitSeq("JKLMNOPQRSTU", "") {
		d := openDatabase(t, dir).trust(model.Context(name), "A", "B")
		d.must(d.Close())
	}
	if n := len(tables(dir)); n > 2 {
		t.Errorf("there are %d tables", n)
	}
}

func TestSpaceIsReturned(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	dir := t.TempDir()
	d := openDatabase(t, dir).load(hourglass(t, "large", 30_000, 1)).load(hourglass(t, "small", 2000, 1))
	d.must(d.Close())
	full := d.folder.tables.total()

	// Too little to be worth a compaction at close, so that Compact has something to do.
	d = openDatabase(t, dir)
	d.must(errors.Join(d.engine.Drop("small"), d.Close()))
	sizes, err := openDatabase(t, dir).CloseCompacted()
	if d.must(err); sizes.Before <= full || sizes.After >= full {
		t.Errorf("the tables took %d bytes, and after a drop and Compact %+v", full, sizes)
	}

	d = openDatabase(t, dir)
	d.must(errors.Join(d.engine.Drop("large"), d.Close()))
	if left := d.folder.tables.total(); left > 4096 {
		t.Errorf("with every context dropped the tables take %d bytes", left)
	}
}

func TestAFullDiskRefusesTheWriteAlone(t *testing.T) {
	d := openDatabase(t, t.TempDir()).load(fixtures.Example())
	if err := d.commit(&writes{bytes: math.MaxInt / 4}); !errors.Is(err, ErrDiskFull) {
		t.Errorf("a write larger than any disk gave %v", err)
	}
	d.trust("example", "A", "D")
}

// TestAFailedFlushEndsTheClose takes the folder away, so that Badger cannot make a table.
func TestAFailedFlushEndsTheClose(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a folder in use be removed")
	}
	dir := filepath.Join(t.TempDir(), "db")
	d := openDatabase(t, dir).trust("c", "A", "B")
	d.must(os.RemoveAll(dir))
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("got %v, want the cause of the failure", err)
	}
}

func TestNothingIsWrittenAfterAFailure(t *testing.T) {
	d := openDatabase(t, "").trust("c", "A", "B")
	d.log.Errorf("flushing: %s", "input/output error")
	_, err := d.engine.Apply("c", model.Change{From: "A", To: "Z", Weight: 1})
	if d.restart(); err == nil || !strings.Contains(err.Error(), "input/output error") || d.mapOf("c", "A") != "B0" {
		t.Errorf("the write gave %v, and A's map is %s", err, d.mapOf("c", "A"))
	}
}
