package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	keysPressed = 120
	idleTime    = 5 * time.Second
	// firstMap is in the first frame that shows the focused user's map.
	firstMap = " direct"
)

func explorerComparisons() []comparison {
	return []comparison{
		{"start", "the explorer's start to its first map, beside the same on the example", onEachNetwork((*bench).compareStart)},
		{"keys", "key to finished frame on each screen, beside the same on a small input", (*bench).compareKeys},
		{"idle", "what an idle explorer writes and computes", (*bench).compareIdle},
	}
}

func (b *bench) compareStart(n *network) error {
	ours, err := b.timeStart(n.edgeFile)
	if err != nil {
		return err
	}
	example, err := b.timeStart("example")
	if err == nil {
		b.report(result{work: "Start to first frame", input: n.title, peer: "the example", ours: took(ours), theirs: took(example), atMost: 3})
	}
	return err
}

func (b *bench) timeStart(source string) (time.Duration, error) {
	dir, err := b.loaded(source)
	starts := make([]time.Duration, processRuns)
	for i := 0; i < len(starts) && err == nil; i++ {
		err = b.onTerminal([]string{"--db", dir}, func(t *terminal) (err error) {
			starts[i], err = t.await(firstMap)
			return err
		})
	}
	return percentile(starts, 50), err
}

// A keyScript is the keys that lead to a screen, and those that are then timed, round and round.
type keyScript struct {
	screen      string
	lead, timed []string
}

const (
	keyRight     = "\x1b[C"
	keyLeft      = "\x1b[D"
	keyBackspace = "\x7f"
)

func (b *bench) compareKeys() error {
	example, err := b.loaded("example")
	if err != nil {
		return err
	}
	onNetworks := b.eachNetwork(func(n *network) error {
		dir, err := b.loaded(n.edgeFile)
		for _, e := range []keyScript{
			{"Network", []string{"\t"}, []string{"j", "\r", keyBackspace, "k"}},
			{"Queue", []string{"4"}, []string{keyRight, keyLeft}},
			{"Rank", []string{"5"}, []string{"j", "k", keyRight, keyLeft}},
		} {
			err = errors.Join(err, b.compareScript(e, n.title, []string{"--db", dir}, "the example", []string{"--db", example}))
		}
		return err
	})
	return errors.Join(onNetworks, b.compareBitsKeys(), b.compareRelationsKeys())
}

func (b *bench) compareBitsKeys() error {
	var views [2][]string
	for i, keys := range []int{10_000_000, 1000} {
		file := filepath.Join(b.scratch, strconv.Itoa(keys)+".bloom")
		build := b.bloomvine("bloom", "build", "-o", file, "--items", strconv.Itoa(keys))
		var list []byte
		for key := range keys {
			list = append(strconv.AppendInt(list, int64(key), 10), '\n')
		}
		build.Stdin = strings.NewReader(string(list))
		if _, err := output(build); err != nil {
			return err
		}
		views[i] = []string{"bloom", "view", file, "--memory"}
	}
	return b.compareScript(keyScript{"Bits", nil, []string{"+", "-"}}, "10 million keys", views[0], "1,000 keys", views[1])
}

func (b *bench) compareRelationsKeys() error {
	var views [2][]string
	for i, size := range []struct{ events, members int }{{1000, 200_000}, {10, 20}} {
		rows := []byte("event,member\n")
		for row := range 5 * size.members {
			rows = fmt.Appendf(rows, "event%d,member%d\n", row*7919%1009%size.events, row/5)
		}
		dir := filepath.Join(b.scratch, "relation"+strconv.Itoa(i))
		load := b.bloomvine("relation", "load", "visits", "-", "--db", dir)
		load.Stdin = strings.NewReader(string(rows))
		if _, err := output(load); err != nil {
			return err
		}
		views[i] = []string{"--db", dir}
	}
	e := keyScript{"Relations", []string{"3"}, []string{"j", keyRight, "k", keyLeft}}
	return b.compareScript(e, "a million rows", views[0], "100 rows", views[1])
}

func (b *bench) compareScript(e keyScript, large string, onLarge []string, small string, onSmall []string) error {
	var slowest [2]time.Duration
	for i, args := range [][]string{onLarge, onSmall} {
		err := b.onTerminal(args, func(t *terminal) (err error) {
			slowest[i], err = e.run(t)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", e.screen, err)
		}
	}
	b.report(result{work: "Key to frame, 99th percentile: " + e.screen, input: large, peer: small, ours: took(slowest[0]), theirs: took(slowest[1]), atMost: 3})
	return nil
}

func (e keyScript) reach(t *terminal) error {
	if _, err := t.await(e.screen); err != nil {
		return err
	}
	_, err := t.settle(settledSilence, time.Now())
	for _, key := range e.lead {
		if err == nil {
			_, err = t.press(key, settledSilence)
		}
	}
	// A long ranking can be silent for a while. Its frames must not be put down to a key.
	for busy := true; busy && err == nil; {
		busy, err = t.computing()
	}
	return err
}

// computing lets the screen settle, and reports whether the program used a tenth of a core meanwhile.
func (t *terminal) computing() (bool, error) {
	start := time.Now()
	before, readErr := processorTime(t.cmd.Process.Pid)
	_, settleErr := t.settle(settledSilence, start)
	after, err := processorTime(t.cmd.Process.Pid)
	return after-before > time.Since(start)/10, errors.Join(readErr, settleErr, err)
}

func (e keyScript) run(t *terminal) (time.Duration, error) {
	err := e.reach(t)
	waits := make([]time.Duration, keysPressed)
	for i := 0; i < len(waits) && err == nil; i++ {
		waits[i], err = t.press(e.timed[i%len(e.timed)], frameSilence)
	}
	return percentile(waits, 99), err
}

// compareIdle visits every screen first, in case one leaves a timer behind.
func (b *bench) compareIdle() error {
	return b.onTerminal([]string{"--db", filepath.Join(b.scratch, "idle")}, func(t *terminal) error {
		if err := (keyScript{screen: "Network", lead: strings.Split("234561", "")}).reach(t); err != nil {
			return err
		}
		before, err := processorTime(t.cmd.Process.Pid)
		if err != nil {
			return err
		}
		if _, wrote := t.next(idleTime); wrote {
			return errors.New("an idle explorer redraws")
		}
		after, err := processorTime(t.cmd.Process.Pid)
		if err == nil {
			b.report(result{work: "Processor time when idle, with no redraw", input: "the example", peer: "the time that passed", ours: took(after - before), theirs: took(idleTime)})
		}
		return err
	})
}

// processorTime adds up how long each thread of a process has run. It needs Linux.
func processorTime(pid int) (total time.Duration, err error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if len(threads) == 0 {
		return 0, errors.New("this system does not tell a thread's processor time")
	}
	for _, thread := range threads {
		var ran time.Duration
		text, err := os.ReadFile(thread)
		if err == nil {
			_, err = fmt.Sscan(string(text), &ran)
		}
		if err != nil {
			return 0, err
		}
		total += ran
	}
	return total, nil
}
