package bits_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func explore(t *testing.T, start tui.Start) *tuitest.Driver {
	return tuitest.NewShell(t, func(env *screen.Env, palette *canvas.Palette) *shell.Model { return tui.New(env, palette, start) })
}

// onDisk shows the Bits screen with a database in dir, which is opened only when it is needed.
func onDisk(t *testing.T, dir string) *tuitest.Driver {
	var store *badgerstore.Store
	sess := session.NewSession(session.Stores{Home: func(bool) (_ session.Store, err error) {
		store, err = badgerstore.Open(dir)
		return store, err
	}})
	t.Cleanup(func() {
		if store != nil {
			testkit.Must(t, store.Close())
		}
	})
	return explore(t, tui.Start{Session: sess, Tab: screen.Bits})
}

func filterFile(t *testing.T, keys ...string) string {
	filter, err := bloom.NewFor(100, 0.01)
	testkit.Must(t, err)
	for _, key := range keys {
		filter.AddString(key)
	}
	var file bytes.Buffer
	testkit.Must(t, filter.Write(&file, bloom.NativeFormat))
	path := filepath.Join(t.TempDir(), "people.bloom")
	testkit.Must(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func TestWorkIsSavedAndReopenedInALaterRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "db")
	t.Run("save", func(t *testing.T) {
		d := onDisk(t, dir)
		d.Press("O").Paste(filepath.Dir(filterFile(t, "alice"))+"/peo").Press("tab enter").Want("people.bloom", "≈1")
		d.Press("a").Type("bob").Press("enter")
		if _, err := os.Stat(dir); err == nil {
			t.Error("the database was opened before it was needed")
		}
		d.Press("s ctrl+u").Type("my people").Press("enter").Want(`Saved as "my people"`)
		d.Press("X right a").Type("carol").Press("enter q").Want("not saved").Press("s").Type("second").Press("enter")
		if !d.Quit() {
			t.Error("saving did not lead on to quitting")
		}
	})
	t.Run("reopen", func(t *testing.T) {
		d := onDisk(t, dir)
		d.Press("o").Want("second 1,024 bits, 7 hashes, 1 key").Type("PEO").WantNo("second").Press("tab enter").Want("bob", "✓ present")
		d.Press("/").Type("alice").Want("may be present").Press("enter")
		d.Press("s ctrl+u").Type("second").Press("enter").Want(`replace the saved "second"?`).Type("n").Press("enter")
		d.Press("o").Type("second").Press("enter").Want("carol", "✓ present")
		d.Press("left s enter y enter").Want("Saved as").Press("o").Want("second 512 bits").Press("esc")
		d.Press("D").Type("second").Press("enter y enter").Want("Deleted")
		d.Press("o").Type("second").Press("enter").Want(`no filter is saved as "second"`)
	})
}

func TestBadFilesLeaveTheWorkAlone(t *testing.T) {
	d, path := onDisk(t, t.TempDir()), filterFile(t)
	testkit.Must(t, os.Truncate(path, 60))
	d.Resize(200, 24).Press("O").Paste(path).Press("enter").Want("damaged")
	d.Press("O").Paste(filepath.Dir(path)).Press("enter").Want("is not a file")
	d.Press("M").Want("there is no map to open").Press("o").Want("Nothing is saved yet", "2.62%")
}

// Undo reads a large filter from its file again, in place of keeping it in memory.
func TestUndoGivesALargeFilesOwnBitsOrSaysThatItCannot(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("too slow for a short run, and not done on Windows")
	}
	path := filepath.Join(t.TempDir(), "large.bloom")
	write := func(path, key string) {
		filter, err := bloom.New(bloom.Config{Bits: 1 << 29, Hashes: 3})
		testkit.Must(t, err)
		filter.AddString(key)
		file, err := os.Create(path)
		testkit.Must(t, err)
		testkit.Must(t, errors.Join(filter.Write(file, bloom.NativeFormat), file.Close()))
	}
	write(path, "alice")
	testkit.Must(t, os.Link(path, path+".link"))
	d := onDisk(t, t.TempDir())
	d.Press("O").Paste(path).Press("enter /").Type("alice").Press("enter").Want("may be present")
	d.Press("down right").Want("generated ones stand in", "surely absent")
	testkit.Must(t, os.Remove(path))
	d.Press("u").Want("large.bloom", "may be present")
	d.Press("a").Type("bob").Press("enter").Want("✓ present", "set by this key").Press("u").Want("surely absent")
	d.Press("right")
	write(path+".link", "bob")
	d.Press("u").Want("overwritten").WantNo("absent", "present", "from fill")
}

func TestWritingAFileKeepsTheEncodingThatItRecords(t *testing.T) {
	d, path := onDisk(t, t.TempDir()), filepath.Join(t.TempDir(), "copy.bloom")
	d.Press("O").Paste(filterFile(t, "alice")).Press("enter e").Want("read as utf16le").Press("w").Paste(path).Press("enter").Want("Wrote")
	written, err := workbench.FromFile(path)
	if testkit.Must(t, err); written.Config.Encoding != bloom.UTF8 {
		t.Errorf("its keys are now said to be %s", written.Config.Encoding)
	}
}

func TestAFileFromGuava(t *testing.T) {
	d := onDisk(t, t.TempDir())
	d.Press("O").Paste(testkit.RealData(t, "filters", "guava-31.1.bloom")).Press("enter").Want("47,936", "≈4,965", "0.970%")
	d.Press("/").Type("key-é4999").Want("may be present").Press("enter e").Want("as utf16le (assumed)", "absent as utf16le", "it passes as utf8")
	d.Press("u right").Want("generated ones stand in", "65,536").Press("u").Want("guava-31.1.bloom", "may be present")
}

func TestTheNetworkScreenHandsOverItsMap(t *testing.T) {
	d := explore(t, tui.Start{Session: testkit.Explore(t, badgerstore.OpenMemory, "example")})
	d.Press("b").Want("A's map", "outsiders 0 of 2 pass")
	d.Press("/").Type("E").Want("✓ present").Press("backspace").Type("G").Want("surely absent")
	d.Press("enter down left left").Want("of 2 pass").Press("q")
	if !d.Quit() {
		t.Error("an untouched map held up quitting")
	}
}
