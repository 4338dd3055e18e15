package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
)

type testFlags struct {
	open              openFlags
	keys              keysFlag
	absent, rowGroups bool
}

func (a *app) bloomTestCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test FILE [KEYS]",
		Short: "Print the keys that may be in a filter",
		Long: `Print the keys that may be in a filter, or with -v those that surely are not.
Keys come one a line from a file or standard input.

In a Parquet file, a key may be present if any row group's filter passes it.`,
		Example: `  echo alice | bloomvine bloom test seen.bloom
  bloomvine bloom test -v seen.bloom today.txt
  bloomvine bloom test guava.bloom ids.txt --keys int64
  echo 1042 | bloomvine bloom test orders.parquet --column customer --row-groups`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if args = append(args, "-"); args[0] == "-" && args[1] == "-" {
				return usagef("the filter and the keys cannot both come from standard input")
			}
			if err := chooseOne("absent", "row-groups")(cmd, nil); err != nil {
				return err
			}
			opened, err := a.openFilters(args[0], flags.open)
			switch {
			case err != nil:
				return err
			case opened.columns != nil:
				return a.testColumn(cmd.Context(), opened.columns[0], args[1], &flags)
			case flags.rowGroups:
				return usagef("--row-groups is for a Parquet file, and %s is not one", opened.name)
			}
			return a.testFilter(cmd.Context(), opened, args[1], &flags)
		},
	}
	cmd.Flags().BoolVarP(&flags.absent, "absent", "v", false, "print the keys that are surely absent")
	cmd.Flags().BoolVar(&flags.rowGroups, "row-groups", false, "print each key with each row group that may hold it, counted from 0")
	flags.keys.register(cmd)
	flags.open.register(cmd)
	return cmd
}

func (a *app) testFilter(ctx context.Context, opened openedFile, path string, flags *testFlags) error {
	encoding, check := a.encodingFor(opened, &flags.keys)
	out := a.linePrinter("key")
	err := a.readKeys(ctx, path, "Testing keys", encoding, func(keys *bloom.KeyReader) error {
		if check == nil {
			return opened.filter.Select(keys, !flags.absent, out.print)
		}
		return keys.Test(opened.filter, func(_, lines [][]byte, present []bool) error {
			if err := checkEncoding(check, lines, present); err != nil {
				return err
			}
			return out.printWhere(lines, present, !flags.absent)
		})
	})
	if err != nil {
		return err
	}
	if best := check.Best(); best != nil {
		defer a.Notef("%s that failed as %s would pass with --keys %s.", format.Counted(best.Passed, "key"), encoding, best.Encoding)
	}
	return out.table.End()
}

func (a *app) testColumn(ctx context.Context, column *parquetfilter.Column, path string, flags *testFlags) error {
	encoding := column.Type.Encoder()
	if flags.keys.given() {
		encoding = flags.keys.encoding
	}
	if unfiltered := column.Unfiltered(); unfiltered != nil {
		a.Notef("No key can be ruled out: %q has no filter in %s of %s.", column.Name, format.Count(len(unfiltered)), format.Counted(len(column.Groups), "row group"))
	}
	out := a.linePrinter("key")
	if flags.rowGroups {
		out.table = a.Table("key", "row_group")
	}
	err := a.readKeys(ctx, path, "Testing keys", encoding, func(keys *bloom.KeyReader) error {
		return keys.Test(column, func(keys, lines [][]byte, present []bool) error {
			if !flags.rowGroups {
				return out.printWhere(lines, present, !flags.absent)
			}
			for i, key := range keys {
				if !present[i] {
					continue
				}
				for _, group := range column.GroupsOf(key) {
					out.table.Row(console.Text(string(lines[i])), console.Int(group))
				}
			}
			return a.Out().Flush()
		})
	})
	if err != nil {
		return err
	}
	return out.table.End()
}
