package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
)

const dedupeRate, dedupeItems = 1e-9, 100_000

type dedupeFlags struct {
	items int
	rate  float64
	state string
	keys  keysFlag
}

func (a *app) bloomDedupeCommand() *cobra.Command {
	var flags dedupeFlags
	cmd := &cobra.Command{
		Use:   "dedupe [KEYS]",
		Short: "Print each line the first time that it is seen",
		Long: `Print each line of a file or of standard input the first time that it is seen, as
it arrives. It takes 6 to 18 bytes for each distinct line, however long.

A false positive drops a line that was new, so the rate is one in a billion unless
you say otherwise. The filter grows, and keeps that rate for any number of lines.
At the end it says how many it may have dropped.`,
		Example: `  bloomvine bloom dedupe access.log > distinct.log
  tail -f app.log | bloomvine bloom dedupe --state seen.bloom`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path := append(args, "-")[0]
			if cmd.Flags().Changed("state") {
				return a.dedupeWithState(cmd.Context(), path, &flags)
			}
			seen, err := newSeen(&flags)
			if err != nil {
				return err
			}
			return a.dedupe(cmd.Context(), path, seen, bloom.NewDeduper(seen.filter), &flags, func() {})
		},
	}
	amountFlag(cmd, &flags.items, "items", "the distinct lines to expect, which saves time and memory; more may come")
	rateFlag(cmd, &flags.rate, "the chance that a new line is dropped (default 1e-9)")
	cmd.Flags().StringVar(&flags.state, "state", "", "keep the filter in `FILE`, so that later runs skip the lines of this one")
	flags.keys.register(cmd)
	return cmd
}

func newSeen(flags *dedupeFlags) (openedFile, error) {
	build := buildFlags{encoding: flags.keys.encoding}
	build.asked = bloom.Plan{Kind: bloom.Scalable, Keys: cmp.Or(flags.items, dedupeItems), Rate: cmp.Or(flags.rate, dedupeRate)}
	filter, _, err := build.newFilter()
	return openedFile{name: flags.state, filter: filter}, err
}

// dedupe calls printing before each batch of new lines.
func (a *app) dedupe(ctx context.Context, path string, seen openedFile, deduper *bloom.Deduper, flags *dedupeFlags, printing func()) error {
	encoding, _ := a.encodingFor(seen, &flags.keys)
	out, started := a.linePrinter("line"), false
	err := a.readKeys(ctx, path, "Reading", encoding, func(keys *bloom.KeyReader) error {
		keys.KeepBlank, started = encoding == bloom.UTF8, true
		return deduper.Run(keys, func(lines [][]byte) error {
			if len(lines) > 0 {
				printing()
			}
			return out.print(lines)
		})
	})
	if err == nil {
		err = out.table.End()
	}
	if started {
		a.Notef("Printed %s of %s. %s", format.Count(deduper.Kept), format.Counted(deduper.Lines, "line"), describeLoss(deduper.Lost()))
	}
	if errors.Is(err, bloom.ErrOverfull) && flags.state != "" {
		return fmt.Errorf("%w.\nIt would drop ever more new lines. Name a new --state, which grows", err)
	}
	return err
}

func describeLoss(expected float64) string {
	switch {
	case expected == 0:
		return "None was dropped."
	case expected < 1e-12:
		return "The chance that a new one was dropped is below 1 in a trillion."
	case expected <= 0.5:
		return fmt.Sprintf("The chance that any new one was dropped is at most 1 in %s.", format.Count(int64(1/expected)))
	}
	return fmt.Sprintf("Up to about %s may have been dropped though new; a lower --rate drops fewer.", format.Count(int64(math.Ceil(expected))))
}

func (a *app) dedupeWithState(ctx context.Context, path string, flags *dedupeFlags) error {
	if flags.state == "" || flags.state == "-" {
		return usagef("--state needs the name of a file")
	}
	if err := a.checkOutput(flags.state, filterFile, path); err != nil {
		return err
	}
	file, err := a.Lock(flags.state)
	if err != nil {
		return err
	}
	defer file.Unlock()
	seen, err := a.openState(flags)
	if err != nil {
		return err
	}
	state := &dedupeState{file: file, deduper: bloom.NewDeduper(seen.filter), format: seen.format}
	ctx, stop := context.WithCancel(ctx)
	var saving sync.WaitGroup
	saving.Go(func() { state.saveOften(ctx, a.Console) })
	err = a.dedupe(ctx, path, seen, state.deduper, flags, func() { state.changed.Store(true) })
	stop()
	saving.Wait()
	// A failure to save matters more than the reason why the lines ended.
	return cmp.Or(state.save(), err)
}

func (a *app) openState(flags *dedupeFlags) (openedFile, error) {
	if info, err := a.Files().Stat(flags.state); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode.IsRegular() && info.Size == 0 {
		return newSeen(flags)
	}
	seen, err := a.openFilter(flags.state)
	if err != nil {
		return seen, err
	}
	c := seen.filter.Config()
	if target, _ := c.TargetRate(); target > cmp.Or(flags.rate, dedupeRate) {
		if flags.rate > 0 {
			return seen, usagef("%s has a rate of %s, which cannot be lowered; name a new --state", flags.state, format.ExactPercent(target))
		}
		a.Notef("%s has a rate of %s, so up to that share of new lines is dropped.", flags.state, format.ExactPercent(target))
	}
	return seen, checkSameKeys(seen, &flags.keys)
}

// A dedupeState is the file that remembers the lines printed.
type dedupeState struct {
	file    *console.LockedFile
	deduper *bloom.Deduper
	format  bloom.Format
	changed atomic.Bool
}

func (s *dedupeState) save() error {
	if !s.changed.Swap(false) {
		return nil
	}
	err := s.file.Keep(func(w io.Writer) error { return s.deduper.Write(w, s.format) })
	if err != nil {
		s.changed.Store(true)
	}
	return err
}

// saveOften bounds what a crash or a kill can forget, and spends at most a twentieth of the time on it.
func (s *dedupeState) saveOften(ctx context.Context, messages *console.Console) {
	const soonest = 2 * time.Second
	for pause, told := soonest, false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		start := time.Now()
		if err := s.save(); err != nil && !told {
			messages.Notef("bloomvine: %v; it will try again", err)
			told = true
		}
		pause = max(soonest, 20*time.Since(start))
	}
}
