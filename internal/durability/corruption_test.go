//go:build unix

package durability

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

var rounds = flag.Int("rounds", 30, "how often to damage a database")

// TestCorruption damages the files of a database at random. Whatever is then asked or
// done, an answer is right or refused, and what the damage spared is still there.
func TestCorruption(t *testing.T) {
	t.Parallel()
	originals := []*original{
		newOriginal(t, "tiny", 0, false), newOriginal(t, "one level", 150, false), newOriginal(t, "two levels", 1500, false),
		newOriginal(t, "killed", 150, true), newOriginal(t, "large", 26_000, false),
	}
	outcomes := map[string]int{}
	for round := range *rounds {
		o := originals[round%(len(originals)-1)]
		if round%25 == 24 {
			o = originals[len(originals)-1]
		}
		t.Run(fmt.Sprint(round, " ", o.name), func(t *testing.T) {
			damages := o.chooseDamage(rand.New(rand.NewPCG(*seed, uint64(round))))
			t.Cleanup(func() {
				if t.Failed() {
					t.Log("the damage:", damages)
				}
			})
			o.useDamaged(t, damages)
			outcomes[o.recoverDamaged(t, damages)]++
		})
	}
	t.Log(outcomes)
}

// An original is a sound database, and what it answers.
type original struct {
	name    string
	files   map[string]file
	answers []string
}

// A file is its bytes, less the zeros that a log is made with.
type file struct {
	data []byte
	size int64
}

var questions = [][]string{
	{"export", "-c", "town"}, {"export", "-c", "example"}, {"relation", "export", "club"},
	{"map", "Ada", "-c", "town"}, {"why", "G", "D", "-c", "example"}, {"export", "--computed", "-c", "example"},
}

func newOriginal(t *testing.T, name string, users int, killed bool) *original {
	d := newDatabase(t)
	if users > 0 {
		d.run("load", "town", "--users", strconv.Itoa(users))
	}
	d.run("load", "example")
	d.feed("event,member\nmail,ann\nmail,bob\nparty,bob\n", "relation", "load", "club", "-")
	d.run("trust", "A", "D", "-c", "example", "--no-wait")
	d.feed("trust Ada u1\n"+lines(randomChanges(rand.New(rand.NewPCG(1, 2)), 40, users/10%100)), "apply", "-c", "town", "--no-wait")
	if killed {
		d.applyAndKill(200, "-c", "town")
	}
	o := &original{name: name, files: readFiles(t, d.dir)}
	for _, question := range questions {
		o.answers = append(o.answers, d.run(question...))
	}
	return o
}

// applyAndKill has each of so many changes acknowledged, and leaves them in the log.
func (d database) applyAndKill(changes int, args ...string) {
	cmd := d.command(append([]string{"apply", "--no-wait"}, args...)...)
	send, err := cmd.StdinPipe()
	testkit.Must(d.t, err)
	results, err := cmd.StdoutPipe()
	testkit.Must(d.t, err)
	testkit.Must(d.t, cmd.Start())
	acks := bufio.NewReader(results)
	for i := range changes {
		_, _ = io.WriteString(send, change{pair{fmt.Sprint("u", i%20), fmt.Sprint("u", 20+i)}, 1 + i}.line())
		awaitAck(acks, i, i+1)
	}
	testkit.Must(d.t, cmd.Process.Kill())
	_ = cmd.Wait()
}

func readFiles(t *testing.T, dir string) map[string]file {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	files := map[string]file{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if testkit.Must(t, err); !info.Mode().IsRegular() {
			continue
		}
		in, err := os.Open(path)
		testkit.Must(t, err)
		const mostLogged = 1 << 20
		limit := info.Size()
		if filepath.Ext(path) == ".mem" {
			limit = mostLogged
		}
		data, err := io.ReadAll(io.LimitReader(in, limit))
		testkit.Must(t, err)
		testkit.Must(t, in.Close())
		files[filepath.Base(path)] = file{bytes.TrimRight(data, "\x00"), info.Size()}
	}
	return files
}

func (f file) write(t *testing.T, path string) {
	testkit.Must(t, os.WriteFile(path, f.data, 0o600))
	testkit.Must(t, os.Truncate(path, f.size))
}

func (f file) equal(other file) bool {
	return f.size == other.size && bytes.Equal(bytes.TrimRight(f.data, "\x00"), bytes.TrimRight(other.data, "\x00"))
}

// damage is what is done to one file. The result of removing it is nil.
type damage struct {
	name, how string
	result    *file
}

func (harm damage) String() string { return harm.name + ": " + harm.how }

func (o *original) chooseDamage(random *rand.Rand) (damages []damage) {
	names := slices.Sorted(maps.Keys(o.files))
	for _, name := range slices.Clone(names) { // those with data are hit more often
		if extension := filepath.Ext(name); extension == ".sst" || extension == ".mem" || name == "MANIFEST" {
			names = append(names, name, name, name)
		}
	}
	for range 1 + random.IntN(5)/4 {
		name := names[random.IntN(len(names))]
		// Without its checkpoint, a log that has lost its end is one that never had it.
		hides := func(harm damage) bool {
			both := harm.name + " " + name
			return harm.name == name || strings.Contains(both, "checkpoint") && strings.Contains(both, ".mem")
		}
		if !slices.ContainsFunc(damages, hides) {
			damages = append(damages, newDamage(random, name, o.files[name]))
		}
	}
	return damages
}

func newDamage(random *rand.Rand, name string, f file) damage {
	f.data = append(slices.Clone(f.data), make([]byte, min(f.size-int64(len(f.data)), 64))...)
	if len(f.data) == 0 {
		return damage{name, "removed", nil}
	}
	at := random.IntN(len(f.data))
	switch near := min(len(f.data), 300); random.IntN(6) { // the ends hold the catalogue and the index
	case 0:
		at %= near
	case 1:
		at = len(f.data) - 1 - at%near
	}
	var how string
	switch kind := random.IntN(20); {
	case kind < 8:
		how, f.data[at] = "bit flipped", f.data[at]^1<<random.IntN(8)
	case kind < 10:
		how, f.data[at] = "byte changed", f.data[at]^byte(1+random.IntN(255))
	case kind < 12:
		how = "garbled"
		for i := at; i < min(at+2+random.IntN(600), len(f.data)); i++ {
			f.data[i] = byte(random.Uint32())
		}
	case kind < 15:
		how, f.data, f.size = "cut", f.data[:at], int64(at)
	case kind < 18:
		how, f.data = "zeroed", f.data[:at]
	case kind < 19:
		return damage{name, "emptied", &file{}}
	default:
		return damage{name, "removed", nil}
	}
	return damage{name, fmt.Sprintf("%s at %d", how, at), &f}
}

func (o *original) damagedCopy(t *testing.T, damages []damage) database {
	d := newDatabase(t)
	testkit.Must(t, os.Mkdir(d.dir, 0o700))
	files := maps.Clone(o.files)
	for _, h := range damages {
		if delete(files, h.name); h.result != nil {
			files[h.name] = *h.result
		}
	}
	for name, f := range files {
		f.write(t, filepath.Join(d.dir, name))
	}
	return d
}

// try runs a command that may be refused, but only in good order.
func (d database) try(args ...string) (results string, ok bool) {
	d.t.Helper()
	cmd := d.command(args...)
	out, err := cmd.Output()
	said := messages(cmd)
	if err != nil && (cmd.ProcessState.ExitCode() != 1 || !strings.Contains(said, "damaged") && !strings.Contains(said, "newer")) || strings.Contains(said, "goroutine") {
		d.t.Fatalf("bloomvine %v: %v\n%s", args, err, said)
	}
	return string(out), err == nil
}

// checkAnswers fails at a wrong answer, and at a refusal too if all are demanded.
func (o *original) checkAnswers(d database, when string, all bool) {
	d.t.Helper()
	for i, question := range questions {
		if answer, ok := d.try(question...); ok && answer != o.answers[i] || !ok && all {
			d.t.Fatalf("%s, %v was answered (%v) with %d bytes, and the right answer has %d", when, question, ok, len(answer), len(o.answers[i]))
		}
	}
}

func restored(t *testing.T, backup string) database {
	d := newDatabase(t)
	d.run("restore", backup)
	d.run("verify")
	return d
}

// useDamaged goes on as if nothing had happened, and then puts back the files that were harmed.
func (o *original) useDamaged(t *testing.T, damages []damage) {
	d := o.damagedCopy(t, damages)
	o.checkAnswers(d, "after the damage", false)
	backup := filepath.Join(t.TempDir(), "backup")
	if _, ok := d.try("backup", backup); ok {
		o.checkAnswers(restored(t, backup), "from a backup", true)
	}
	d.try("trust", "x", "y", "-c", "new")
	d.try("compact")
	if _, sound := d.try("verify"); !sound {
		o.checkAnswers(d, "after more work", false)
		now := readFiles(t, d.dir)
		for _, h := range damages {
			if f, there := now[h.name]; there == (h.result != nil) && (!there || f.equal(*h.result)) {
				o.files[h.name].write(t, filepath.Join(d.dir, h.name))
			}
		}
	}
	o.checkAnswers(d, "in the end", true)
}

// recoverDamaged follows the advice of the refusals, and says how that ended.
func (o *original) recoverDamaged(t *testing.T, damages []damage) (outcome string) {
	d := o.damagedCopy(t, damages)
	before := readFiles(t, d.dir)
	backup := filepath.Join(t.TempDir(), "salvaged")
	missing := d.salvage(backup)
	salvaged := restored(t, backup)
	for i, name := range []string{"town", "example", "club"} {
		answer, _ := salvaged.command(questions[i]...).Output()
		if string(answer) != o.answers[i] && !strings.Contains(missing, "\t"+name+"\t") && !strings.Contains(missing, "database\t") {
			t.Fatalf("the salvaged %s differs, and the list of what is missing is %q", name, missing)
		}
	}
	if _, repaired := d.try("verify", "--repair"); repaired {
		if o.checkAnswers(d, "after a repair", true); missing != "" {
			t.Fatalf("the repair lost nothing, but the salvage lists %q", missing)
		}
		if _, err := os.Stat(filepath.Join(d.dir, "damaged-1")); err != nil {
			return "needed no repair"
		}
		return "repaired"
	}
	after := readFiles(t, d.dir)
	for name, f := range before {
		if !f.equal(after[name]) && name != "bloomvine.writer" {
			t.Fatalf("a repair that failed changed %s", name)
		}
	}
	if missing == "" {
		return "salvaged whole"
	}
	d.run("restore", backup, "--replace")
	d.run("verify")
	if len(damages) == 1 && (strings.HasPrefix(damages[0].how, "bit") || strings.HasPrefix(damages[0].how, "byte")) {
		return "salvaged in part after one byte"
	}
	return "salvaged in part"
}
