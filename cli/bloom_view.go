package cli

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui"
)

type viewFlags struct {
	size planFlags
	open openFlags
	keys keysFlag
}

func (a *app) bloomViewCommand() *cobra.Command {
	var flags viewFlags
	cmd := &cobra.Command{
		Use:   "view [FILE]",
		Short: "Open a filter on the Bits screen, or watch piped keys fill one",
		Long: `Open a filter on the Bits screen: see its bits, and test keys.

Keys that are piped in, one a line, fill it as they arrive. The screen shows its
error, the share of repeats, and how long it will be until it passes its target.
Without FILE they go into a new filter, which takes the sizes that build takes, and
otherwise grows. On the screen, w writes it to a file.

FILE is never changed, and no database is created until you save your work.`,
		Example: `  bloomvine bloom view seen.bloom
  bloomvine bloom view orders.parquet --column customer
  tail -f keys.txt | bloomvine bloom view --items 10k --rate 1%
  tail -f ids.txt | bloomvine bloom view guava.bloom --keys int64`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			flags.size.settle(cmd)
			given := func(names ...string) bool { return slices.ContainsFunc(names, cmd.Flags().Changed) }
			if len(args) > 0 && given("items", "bits", "hashes", "kind") {
				return usagef("a size is for a new filter; leave it out, or leave out FILE")
			} else if len(args) == 0 && given("column", "bare") {
				return usagef("missing FILE")
			}
			return a.runExplorer(ctx, func(start *tui.Start) (err error) {
				start.Tab = tui.BitsTab
				start.Bits.Setup, err = a.viewSetup(ctx, args, &flags)
				return err
			})
		},
	}
	flags.size.registerSize(cmd)
	flags.keys.register(cmd)
	flags.open.register(cmd)
	return cmd
}

// viewSetup starts reading any piped keys, until ctx is done.
func (a *app) viewSetup(ctx context.Context, args []string, flags *viewFlags) (setup workbench.Setup, err error) {
	if slices.Contains(args, "-") {
		return a.fileSetup("-", flags)
	}
	in, err := a.Open("-")
	if err != nil {
		return setup, err
	}
	switch {
	case len(args) > 0:
		setup, err = a.fileSetup(args[0], flags)
	case in.IsTerminal():
		err = usagef("give FILE, or pipe keys in")
	default:
		setup, err = newSetup(flags)
	}
	switch {
	case err != nil:
		return setup, err
	case in.IsTerminal() && setup.Column() == nil && !flags.open.bare:
		return setup.BackedBy(args[0]), nil
	case in.IsTerminal():
		return setup, nil
	}
	setup, feed := setup.WithFeed()
	go feed.Fill(ctx, newKeyReader(ctx, in, setup.Encoder()))
	return setup, nil
}

func (a *app) fileSetup(path string, flags *viewFlags) (setup workbench.Setup, err error) {
	opened, err := a.openFilters(path, flags.open)
	switch {
	case err != nil:
		return setup, err
	case opened.columns != nil:
		setup = workbench.FromColumn(opened.columns[0])
	case path == "-":
		setup = workbench.FromFilter("", opened.filter)
	default:
		setup = workbench.FromFilter(filepath.Base(path), opened.filter)
	}
	if flags.keys.given() {
		setup.Config.Encoding, setup.Config.EncodingAssumed = flags.keys.encoding, false
	}
	if rate := flags.size.asked.Rate; rate > 0 {
		setup.Config.Target = rate
	}
	return setup, nil
}

// viewItems is what the first stage of a new filter holds: few enough that it can be seen to fill.
const viewItems = 1000

func newSetup(flags *viewFlags) (workbench.Setup, error) {
	build := buildFlags{planFlags: flags.size, encoding: flags.keys.encoding}
	if err := build.sizeForPipe(); err != nil {
		return workbench.Setup{}, err
	}
	if build.asked.Kind == bloom.Scalable && !build.sized() {
		build.asked.Keys = viewItems
	}
	filter, _, err := build.newFilter()
	if err != nil {
		return workbench.Setup{}, err
	}
	return workbench.FromFilter("Piped keys", filter), nil
}
