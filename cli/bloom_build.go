package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

type buildFlags struct {
	planFlags
	output, viewer string
	hash           bloom.Hash
	seed           uint64
	encoding       bloom.Encoding
	limits         trust.Limits
}

func (a *app) bloomBuildCommand() *cobra.Command {
	var flags buildFlags
	cmd := &cobra.Command{
		Use:   "build -o FILE [KEYS]",
		Short: "Make a filter from keys, one a line, or from a user's computed map",
		Long: `Make a filter from a file of keys, one a line, or from standard input.

Without a size, the keys of a file are counted first, and those of a pipe get a
scalable filter, which grows. With clearly more distinct keys than planned, the
command fails and writes nothing.`,
		Example: `  bloomvine bloom build -o seen.bloom seen.txt
  seq 1000000 | bloomvine bloom build -o ids.bloom --items 1M --keys int64
  bloomvine bloom build -o allowed.bloom --map alice --max-warnings 0 --rate 0.01%`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if flags.settle(cmd); !cmd.Flags().Changed("hash") {
				flags.hash = flags.format.Hash()
			}
			keys := append(args, "-")[0]
			if err := a.checkFilterOutput(flags.output, keys); err != nil {
				return err
			}
			var filter *bloom.Filter
			switch {
			case !cmd.Flags().Changed("map") && flags.limits != trust.Limits{}:
				return usagef("--min-vouchers and --max-warnings are for --map")
			case !cmd.Flags().Changed("map"):
				filter, err = a.buildFromKeys(cmd.Context(), keys, flags)
			case len(args) > 0:
				return usagef("give KEYS or --map, not both")
			default:
				filter, err = a.buildFromMap(cmd.Context(), flags)
			}
			if err != nil {
				return err
			}
			return a.saveFilter(flags.output, filter, flags.format, "")
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the filter to `FILE`")
	a.addForceFlag(cmd)
	cmd.Flags().StringVar(&flags.viewer, "map", "", "take the names in this `USER`'s computed map as the keys")
	addLimitFlags(cmd, &flags.limits)
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "seed the xxh3 or spark hash with `N`")
	choiceFlag(cmd, &flags.hash, "hash", "the hash function (default xxh3, or the format's)", bloom.Hashes()...)
	hideDefault(cmd, "hash")
	choiceFlag(cmd, &flags.encoding, "keys", "how a line becomes the bytes to hash", bloom.Encodings()...)
	completeFlag(cmd, "map", a.completeUsers(math.MaxInt))
	return cmd
}

// sized reports whether the flags settle the size without a count of the keys.
func (f buildFlags) sized() bool {
	p := f.asked
	return p.Keys > 0 || p.Bits > 0 && (p.Hashes > 0 || p.Rate > 0 || p.Kind == bloom.SplitBlock || p.Kind == bloom.Scalable)
}

// sizeForPipe settles the size for keys that cannot be counted first.
func (f *buildFlags) sizeForPipe() error {
	mayGrow := !f.kindGiven && f.asked.Hashes == 0 && (f.hash == bloom.XXH3 || f.hash == bloom.XXH64)
	switch {
	case f.sized(), f.asked.Kind == bloom.Scalable:
	case f.asked.Bits > 0:
		f.asked.Rate = bloom.DefaultRate // as plan does with the bits alone
	case mayGrow:
		f.asked.Kind = bloom.Scalable
	default:
		return usagef("the keys of a pipe cannot be counted first, and such a filter cannot grow; give --items or --bits, or a file")
	}
	return nil
}

// newFilter also returns the keys that were planned for, or 0 if the flags give only bits and hashes.
func (f buildFlags) newFilter() (filter *bloom.Filter, planned int, err error) {
	unplanned := f.asked.Keys == 0 && f.asked.Rate == 0 && f.asked.Kind != bloom.Scalable
	if unplanned {
		f.asked.Keys = 1
	}
	plan, err := f.solve()
	if err != nil {
		return nil, 0, err
	}
	c := plan.Config()
	c.Hash, c.Seed, c.Encoding = f.hash, f.seed, f.encoding
	if !unplanned {
		planned, c.Target = plan.Keys, cmp.Or(f.withRate().Rate, roundedUp(plan.Rate))
	}
	if err := cmp.Or(f.format.Check(c), c.Validate()); err != nil {
		return nil, 0, usageError{err}
	}
	if err := checkMemory(c); err != nil {
		return nil, 0, err
	}
	filter, err = bloom.New(c)
	return filter, planned, err
}

// roundedUp makes a target of two digits from a rate that was worked out, or 0 if it is too far out to be one.
func roundedUp(rate float64) float64 {
	if rate < format.Negligible || rate > 0.99 {
		return 0
	}
	scale := math.Pow10(1 - int(math.Floor(math.Log10(rate))))
	return math.Ceil(rate*scale) / scale
}

func (a *app) buildFromKeys(ctx context.Context, path string, flags buildFlags) (*bloom.Filter, error) {
	in, err := a.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	progress := a.Progress("Counting keys")
	defer progress.Stop()
	switch {
	case !in.IsFile():
		err = flags.sizeForPipe()
	case !flags.sized():
		progress.Follow(in)
		flags.asked.Keys, err = countKeys(ctx, in)
	}
	if err != nil {
		return nil, err
	}
	filter, planned, err := flags.newFilter()
	if err != nil {
		return nil, err
	}
	progress.Stage("Adding keys")
	progress.Follow(in)
	keys := newKeyReader(ctx, in, flags.encoding)
	if err := filter.AddAll(keys, planned); err != nil {
		return nil, explainBuild(in.Name, err)
	}
	a.noteOddKeys(in, keys)
	return filter, nil
}

func countKeys(ctx context.Context, in *caller.Input) (int, error) {
	n, err := newKeyReader(ctx, in, bloom.UTF8).Count()
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s: %w", in.Name, err)
	case n == 0:
		return 0, fmt.Errorf("%s has no keys; for an empty filter, give --items", in.Name)
	}
	in.Rewind()
	return n, nil
}

func (a *app) buildFromMap(ctx context.Context, flags buildFlags) (*bloom.Filter, error) {
	var computed trust.Map
	err := a.ask(ctx, []string{flags.viewer}, func(v *trust.View, ids []model.StoredID) (err error) {
		computed, err = v.Map(ids[0], trust.Query{Limits: flags.limits, SkipWarnings: true})
		return err
	})
	if err != nil {
		return nil, err
	}
	if !flags.sized() {
		flags.asked.Keys = max(1, len(computed.Entries))
	}
	filter, planned, err := flags.newFilter()
	if err != nil {
		return nil, err
	}
	from := "the map of " + flags.viewer
	var key []byte
	for _, entry := range computed.Entries {
		if key, err = flags.encoding.Append(key[:0], []byte(entry.Name)); err != nil {
			return nil, explainBuild(from, err)
		}
		filter.Add(key)
	}
	if err := filter.CheckLoad(len(computed.Entries), planned); err != nil {
		return nil, explainBuild(from, err)
	}
	return filter, nil
}

func explainBuild(from string, err error) error {
	if errors.Is(err, bloom.ErrOverfull) {
		return fmt.Errorf("%s: %w\nNothing was written. Raise --items or --bits, or leave them out to have the keys counted", from, err)
	}
	return fmt.Errorf("%s: %w", from, err)
}
