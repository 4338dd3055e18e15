//go:build unix

package durability

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

var (
	kills       = flag.Int("kills", 36, "how often to kill the program")
	holderKills = flag.Int("holder-kills", 12, "how often to kill a holder that has clients")
	seed        = flag.Uint64("seed", 1, "the seed of the changes and of the moments")
)

func TestKills(t *testing.T) {
	t.Parallel()
	newKillTest(t, syscall.SIGKILL).repeat(*kills)
}

func TestInterrupts(t *testing.T) {
	t.Parallel()
	newKillTest(t, syscall.SIGINT).repeat(*kills / 3)
}

// A killTest signals one command after another, and checks after each that the
// database opens, holds every acknowledged change and has no drift.
type killTest struct {
	database
	signal syscall.Signal
	random *rand.Rand
	// changed is what the context "changed" says; loaded, the two that are always loaded together.
	changed statements
	loaded  [2]statements
	// spans estimates how long each kind of work lasts, and hits counts the signals that caught it.
	spans map[string]time.Duration
	hits  map[string]int
	total int
}

const (
	users = 300
	// lifetime is the number of rounds after which a new database is begun, so that its creation is hit too.
	lifetime = 45
)

func newKillTest(t *testing.T, signal syscall.Signal) *killTest {
	return &killTest{
		database: newDatabase(t), signal: signal, random: rand.New(rand.NewPCG(*seed, uint64(signal))),
		spans: map[string]time.Duration{}, hits: map[string]int{},
	}
}

func (k *killTest) repeat(signals int) {
	scenarios := []func(){k.applying, k.loading, k.draining, k.opening, k.closing, k.compacting, k.repairing, k.merging, k.applyingInBulk, k.migrating}
	for round := 0; k.total < signals; round++ {
		if round%lifetime == 0 {
			testkit.Must(k.t, os.RemoveAll(k.dir))
			k.changed, k.loaded = statements{}, [2]statements{}
			k.interrupt("creating", k.start(k.command("context", "cap", "changed", "500")))
			k.run("load", "example") // in case nothing was created
		}
		scenarios[round%len(scenarios)]()
		k.run("verify")
	}
	k.t.Logf("%d signals caught the program running: %v", k.total, k.hits)
}

func (k *killTest) start(cmd *exec.Cmd) *exec.Cmd {
	testkit.Must(k.t, cmd.Start())
	return cmd
}

// interrupt signals a command at a random moment of its life, and reports whether it succeeded all the same.
func (k *killTest) interrupt(work string, cmd *exec.Cmd) (succeeded bool) {
	k.t.Helper()
	span, began := max(k.spans[work], 10*time.Millisecond), time.Now()
	timer := time.AfterFunc(time.Duration(k.random.Int64N(int64(span))), func() { _ = cmd.Process.Signal(k.signal) })
	defer timer.Stop()
	err := cmd.Wait()
	if err == nil {
		k.spans[work] = time.Since(began)
		return true
	}
	if !cmd.ProcessState.Sys().(syscall.WaitStatus).Signaled() && !strings.HasSuffix(messages(cmd), "bloomvine: interrupted\n") {
		k.t.Fatalf("%s: %v\n%s", work, err, messages(cmd))
	}
	// The span grows until some command outlives it, so the moments cover the whole of the work.
	k.spans[work] = span * 3 / 2
	k.hits[work]++
	k.total++
	return false
}

// checkChanges demands that the database holds the first changes and no others: at least those acknowledged.
func (k *killTest) checkChanges(changes []change, acknowledged int) {
	k.t.Helper()
	if k.random.IntN(4) == 0 {
		k.interrupt("recovering", k.start(k.command("context", "list")))
	}
	k.changed.apply(changes[:acknowledged]...)
	if !k.changed.catchUp(k.stored("changed"), changes[acknowledged:]) {
		k.t.Fatalf("%d of %d changes were acknowledged, and no prefix of at least those is stored", acknowledged, len(changes))
	}
}

// applying sends lines in bursts, each once the last is acknowledged.
func (k *killTest) applying() {
	changes := randomChanges(k.random, users, 600)
	cmd := k.command("apply", "-c", "changed")
	send, acks := k.startPiped(cmd)
	acknowledged := make(chan int)
	go func(burst int) {
		through := 0
		for through < len(changes) {
			_, _ = io.WriteString(send, lines(changes[through:min(through+burst, len(changes))]))
			sent := min(through+burst, len(changes))
			if through = awaitAck(acks, through, sent); through < sent {
				break
			}
		}
		send.Close()
		acknowledged <- through
	}(5 + k.random.IntN(40))
	k.interrupt("applying", cmd)
	k.checkChanges(changes, <-acknowledged)
}

// awaitAck returns the last line acknowledged, once that is the one sent or the output ends.
func awaitAck(acks *bufio.Reader, through, sent int) int {
	for through < sent {
		if _, err := fmt.Fscanf(acks, "ok %d\n", &through); err != nil {
			break
		}
	}
	return through
}

// closing interrupts after the last acknowledgement, when all that is left is to flush and close.
func (k *killTest) closing() {
	changes := randomChanges(k.random, users, 2000)
	cmd := k.command("apply", "-c", "changed", "--no-wait")
	send, acks := k.startPiped(cmd)
	_, _ = io.WriteString(send, lines(changes))
	acknowledged := awaitAck(acks, 0, len(changes))
	send.Close()
	k.interrupt("closing", cmd)
	k.checkChanges(changes, acknowledged)
}

func (k *killTest) draining() {
	changes := randomChanges(k.random, users, 2000)
	k.feed(lines(changes), "apply", "-c", "changed", "--no-wait")
	k.interrupt("draining", k.start(k.command("queue", "drain")))
	k.checkChanges(changes, len(changes))
}

// opening interrupts a command that does little but open and close.
func (k *killTest) opening() {
	c := change{randomChanges(k.random, users, 1)[0].pair, 1}
	acknowledged := 0
	if k.interrupt("opening", k.start(k.command("trust", c.from, c.to, "-c", "changed"))) {
		acknowledged = 1
	}
	k.checkChanges([]change{c}, acknowledged)
}

func (k *killTest) compacting() {
	k.interrupt("compacting", k.start(k.command("compact")))
	k.checkChanges(nil, 0)
}

// repairing changes a byte, and interrupts the repair that follows.
func (k *killTest) repairing() {
	if k.random.IntN(2) == 0 { // a repair leaves the tables tidier than use does
		return
	}
	k.overwrite("*.sst", func(data, _ []byte) int { return k.random.IntN(min(len(data), 300)) }, "", "?")
	k.interrupt("repairing", k.start(k.command("verify", "--repair")))
	k.run("verify", "--repair")
	k.checkChanges(nil, 0)
}

// loading replaces two contexts at once. A large load takes another path to the disk than a small one.
func (k *killTest) loading() {
	work, size := "loading", users
	if k.random.IntN(3) == 0 {
		work, size = "loading much", 10*users
	}
	next := [2]statements{{}, {}}
	table := []byte("context,from,to,weight\n")
	for i, said := range next {
		said.apply(randomChanges(k.random, size, size*20>>(4*i))...)
		for p, weight := range said {
			table = fmt.Appendf(table, "loaded%d,%s,%s,%d\n", i, p.from, p.to, weight)
		}
	}
	file := k.write("load.csv", table)
	succeeded := k.interrupt(work, k.start(k.command("load", file, "--replace", "--build", k.buildMode())))
	stored := [2]statements{k.stored("loaded0"), k.stored("loaded1")}
	holds := func(want [2]statements) bool { return maps.Equal(stored[0], want[0]) && maps.Equal(stored[1], want[1]) }
	if !holds(next) && (succeeded || !holds(k.loaded)) {
		k.t.Fatalf("after a load (succeeded: %v) the contexts hold %d and %d statements: neither all old nor all new", succeeded, len(stored[0]), len(stored[1]))
	}
	k.loaded = stored
	k.checkChanges(nil, 0)
}

func (k *killTest) write(name string, content []byte) (path string) {
	path = filepath.Join(filepath.Dir(k.dir), name)
	testkit.Must(k.t, os.WriteFile(path, content, 0o600))
	return path
}

func (k *killTest) buildMode() string { return [...]string{"all", "none"}[k.random.IntN(2)] }

// merging adds a few rows, which are one commit, or many. Those of new users leave stored and unbuilt maps side by side.
func (k *killTest) merging() {
	changes := randomChanges(k.random, 2*users, [...]int{10, 4000}[k.random.IntN(2)])
	table := []byte("from,to,weight\n")
	for _, c := range changes {
		table = fmt.Appendf(table, "%s,%s,%d\n", c.from, c.to, c.weight)
	}
	succeeded := k.interrupt("merging", k.start(k.command("load", k.write("merge.csv", table), "--merge", "-c", "changed", "--build", "none")))
	if succeeded || !maps.Equal(k.stored("changed"), k.changed) {
		k.checkChanges(changes, len(changes))
	}
}

// applyingInBulk gives apply a file so long that it stores the context afresh.
func (k *killTest) applyingInBulk() {
	changes, acknowledged := randomChanges(k.random, users, 6000), 0
	if k.interrupt("applying in bulk", k.start(k.command("apply", "-c", "changed", k.write("changes.txt", []byte(lines(changes)))))) {
		acknowledged = len(changes)
	}
	k.checkChanges(changes, acknowledged)
}

// migrating interrupts the first command on a database of format 1.
func (k *killTest) migrating() {
	var copies [2]database
	for i := range copies {
		copies[i] = newDatabase(k.t)
		testkit.Must(k.t, os.CopyFS(copies[i].dir, os.DirFS("../../badgerstore/testdata/format1/db")))
	}
	k.interrupt("migrating", k.start(copies[0].command("context", "list")))
	copies[0].run("verify")
	if got, want := copies[0].run("export"), copies[1].run("export"); got != want || !strings.Contains(got, "dee") {
		k.t.Fatalf("after an interrupted migration the context holds\n%s\nand not\n%s", got, want)
	}
}

func TestKillsOfAHolder(t *testing.T) {
	t.Parallel()
	k := newKillTest(t, syscall.SIGKILL)
	k.run("load", "example")
	for k.changed = (statements{}); k.total < *holderKills; k.run("verify") {
		k.holding()
	}
}

// holding kills the holder under two clients: one applies changes in bursts, and one checks names.
func (k *killTest) holding() {
	changes := randomChanges(k.random, users, 600)
	holder := k.startStream("apply", "-c", "unused")
	apply, check := k.startStream("apply", "-c", "changed"), k.startStream("check", "A", "-c", "example")
	burst, killAt := 1+k.random.IntN(40), k.random.IntN(len(changes))
	var clients sync.WaitGroup
	var applied atomic.Bool
	clients.Go(func() {
		for i := 0; !applied.Load(); i++ {
			_, _ = fmt.Fprintf(check.lines, "name%d\n", i)
			if got, _ := check.answers.ReadString('\n'); got != fmt.Sprintf("name%d\tnone\t0\t0\n", i) {
				k.t.Errorf("answer %d is %q", i, got)
				return
			}
		}
	})
	for done, delay := 0, time.Duration(k.random.IntN(1500))*time.Microsecond; done < len(changes); done += burst {
		sent := min(done+burst, len(changes))
		if done <= killAt && killAt < sent {
			clients.Go(func() {
				time.Sleep(delay)
				_ = holder.Process.Kill()
			})
		}
		_, _ = io.WriteString(apply.lines, lines(changes[done:sent]))
		if acknowledged := awaitAck(apply.answers, done+1, sent+1); acknowledged != sent+1 {
			k.t.Errorf("line %d was sent, and %d acknowledged", sent+1, acknowledged)
			break
		}
	}
	applied.Store(true)
	clients.Wait()
	_ = holder.Wait()
	apply.end()
	check.end()
	k.total++
	k.checkChanges(changes, len(changes))
}
