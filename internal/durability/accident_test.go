//go:build unix

package durability

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

// overwrite changes the bytes of a file where find says that some text stands, and returns the file as it then is.
func (d database) overwrite(pattern string, find func(data, text []byte) int, text, with string) file {
	d.t.Helper()
	files := readFiles(d.t, d.dir)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f := files[name]
		if matches, _ := filepath.Match(pattern, name); !matches {
			continue
		}
		if at := find(f.data, []byte(text)); at >= 0 {
			copy(f.data[at:], with)
			f.write(d.t, filepath.Join(d.dir, name))
			return f
		}
	}
	d.t.Fatalf("no %s holds %q", pattern, text)
	return file{}
}

// salvage returns the list of what is missing. The exit code must say whether there is any.
func (d database) salvage(backup string) (missing string) {
	d.t.Helper()
	missing, whole := d.try("backup", "--salvage", backup)
	if whole != (missing == "") {
		d.t.Fatalf("the salvage lists %q, and its success is %v", missing, whole)
	}
	return missing
}

func TestAFlippedBitInTheCatalogueDeletesNothing(t *testing.T) {
	t.Parallel()
	d := newTown(t)
	d.run("compact")
	want := d.run("export")
	d.overwrite("*.sst", bytes.Index, "cttown", "cutown")
	before := d.files()
	for _, args := range [][]string{{"verify"}, {"trust", "Ada", "Ben"}, {"export"}, {"compact"}, {"backup", filepath.Join(t.TempDir(), "b")}} {
		d.checkRefused(d.command(args...), "verify --repair")
		d.checkUnchanged(before)
	}
	if d.run("verify", "--repair"); d.run("export") != want {
		t.Error("the repaired network differs")
	}
}

func TestRepairRebuildsMapsButGivesUpNoStatement(t *testing.T) {
	t.Parallel()
	garbage := strings.Repeat("garbage", 20)
	d := newTown(t)
	d.run("context", "cap", "town", "777")
	d.run("compact")
	want := d.run("export", "--computed") + d.run("context", "list")
	d.overwrite("*.sst", func(data, _ []byte) int { return len(data) / 4 }, "", garbage)
	if d.run("verify", "--repair"); d.run("export", "--computed")+d.run("context", "list") != want {
		t.Error("the rebuilt maps differ")
	}

	statements := d.run("export")
	d.overwrite("*.sst", func(data, _ []byte) int { return len(data) * 9 / 10 }, "", garbage)
	d.checkRefused(d.command("verify", "--repair"), "backup --salvage")
	backup := filepath.Join(t.TempDir(), "salvaged")
	missing := d.salvage(backup)
	d.checkRefused(d.command("backup", "--salvage", backup), "exists")
	d.run("restore", backup, "--replace")
	salvaged := d.run("export")
	for row := range strings.Lines(statements) {
		author, _, _ := strings.Cut(row, "\t")
		if !strings.Contains(salvaged, row) && !strings.Contains(missing, "the statements of "+author+",") {
			t.Fatalf("%q is gone, and not listed in\n%s", row, missing)
		}
	}
	if lost := len(statements) - len(salvaged); lost <= 0 || lost > len(statements)/10 {
		t.Errorf("one bad block cost %d of the export's %d bytes", lost, len(statements))
	}
}

func TestADamagedLogIsCountedAndKept(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ with, missing string }{
		"one byte":   {"v28\n", ""},
		"many bytes": {"garbage", "database\t\t1 acknowledged change\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDatabase(t)
			d.applyAndKill(200)
			// The ninth change is the one that brings u28.
			log := d.overwrite("*.mem", bytes.Index, "u28\n", c.with)
			for _, args := range [][]string{{"export"}, {"trust", "a", "b"}, {"verify"}} {
				d.checkRefused(d.command(args...), "192 acknowledged changes would be missing")
			}
			backup := filepath.Join(t.TempDir(), "salvaged")
			if missing := d.salvage(backup); missing != c.missing {
				t.Errorf("the salvage lists %q", missing)
			}
			if c.missing == "" {
				d.run("verify", "--repair")
			} else {
				d.run("restore", backup, "--replace")
			}
			// The damaged commit's statement is in its author's next one too.
			if got := len(d.stored("default")); got != 200 {
				t.Errorf("%d of 200 statements are back", got)
			}
			if !readFiles(t, filepath.Join(d.dir, "damaged-1"))["00001.mem"].equal(log) {
				t.Error("the damaged log was not kept")
			}
		})
	}
}

func TestWhatHoldsNoDataLocksNobodyOut(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(old []byte) []byte{
		"MANIFEST":             func(old []byte) []byte { return append(old, 0, 0, 0, 20, 1, 2, 3, 4, 10, 6) }, // half a record
		"BLOOMVINE":            func([]byte) []byte { return nil },
		"KEYREGISTRY":          func([]byte) []byte { return nil },
		"DISCARD":              func(old []byte) []byte { return old[:5] },
		"bloomvine.checkpoint": func(old []byte) []byte { return append([]byte("9"), old[1:]...) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newTown(t)
			want := d.run("export")
			for _, first := range [][]string{{"map", "Ada"}, {"trust", "Ada", "newcomer"}} {
				old, err := os.ReadFile(filepath.Join(d.dir, name))
				testkit.Must(t, err)
				testkit.Must(t, os.WriteFile(filepath.Join(d.dir, name), damage(old), 0o600))
				if d.run(first...); d.run("export") != want {
					t.Errorf("after %v the network differs", first)
				}
			}
			d.run("verify")
		})
	}
}

// A short command on a large database checks only what it reads, and must then rewrite nothing else.
func TestDamageThatIsNotMetStaysAsItIs(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	d.run("load", "town", "--users", "26000")
	d.overwrite("000001.sst", func(data, _ []byte) int { return len(data) / 2 }, "", "?")
	damaged := readFiles(t, d.dir)["000001.sst"]
	d.run("trust", "newcomer", "stranger")
	for _, command := range []string{"compact", "verify"} {
		d.checkRefused(d.command(command), "000001.sst")
	}
	if !readFiles(t, d.dir)["000001.sst"].equal(damaged) {
		t.Fatal("the damaged table was rewritten")
	}
	if d.run("verify", "--repair"); d.run("map", "newcomer") != "stranger\tdirect\t0\n" {
		t.Error("the change made meanwhile is gone")
	}
}
