package cli

import (
	"fmt"
	"io"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/cli/console"
)

func (a *app) bloomInfoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "info FILE",
		Short: "Show a filter's size and fill, and estimate its items and rate",
		Long: `Show a filter's size and fill. Its items and its false-positive rate are
estimated from the bits that are set. It reads Guava's and bits-and-blooms'
files as well as its own.`,
		Example: "  bloomvine bloom info seen.bloom --json",
		RunE: func(_ *cobra.Command, args []string) error {
			filter, format, err := a.openFilter(args[0])
			if err != nil {
				return err
			}
			return a.Record(filterFields(filter.Config(), filter.Stats(), format)...)
		},
	}
}

func filterFields(c bloom.Config, stats bloom.Stats, format bloom.Format) []console.Field {
	items := console.Int(stats.Keys).Shown("about " + humanize.Comma(int64(stats.Keys)))
	if stats.Saturated {
		items = console.Cell{}.Shown("too many to tell")
	}
	encoding := console.Text(c.Encoding.String())
	if format != bloom.NativeFormat {
		encoding = console.Cell{}.Shown("not recorded; test takes --keys")
	}
	return []console.Field{
		console.Named("format", console.Text(format.String())),
		console.Named("kind", console.Text(c.Kind.String())),
		console.Named("hash", console.Text(c.Hash.String())),
		console.Named("seed", console.Text(strconv.FormatUint(c.Seed, 10))), // JSON numbers lose 64-bit values
		console.Named("keys", encoding),
		console.Named("bits", console.Int(c.Bits)),
		console.Named("hashes", console.Int(c.Hashes)),
		console.Named("bytes", bytesCell(c.Bytes())),
		console.Named("set", console.Int(stats.Set)),
		console.Named("fill", shareCell(stats.Fill)),
		console.Named("items", items),
		console.Named("rate", rateCell(stats.Rate)),
		console.Named("saturated", console.Bool(stats.Saturated)),
	}
}

func (a *app) bloomMergeCommand() *cobra.Command {
	var (
		output string
		format bloom.Format
	)
	cmd := &cobra.Command{
		Use:   "merge -o FILE FILTER...",
		Short: "Join filters into one that holds all their keys",
		Long: `Join filters into one that holds all their keys. They must agree in kind, bits,
hashes, hash function, seed and key encoding, so build each with the same --items:
the number for all of them together.`,
		Example: "  bloomvine bloom merge -o week.bloom monday.bloom tuesday.bloom",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.checkFilterOutput(output); err != nil {
				return err
			}
			union, firstFormat, err := a.openFilter(paths[0])
			if err != nil {
				return err
			}
			for _, path := range paths[1:] {
				next, _, err := a.openFilter(path)
				if err != nil {
					return err
				}
				if err := union.Union(next); err != nil {
					return fmt.Errorf("cannot merge %s and %s: %w", paths[0], path, err)
				}
			}
			if !cmd.Flags().Changed("format") {
				format = firstFormat
			}
			return a.saveFilter(output, union, format)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the result to `FILE`")
	enumFlag(cmd, &format, "format", "the result's format (default the first filter's)", bloom.Formats())
	hideDefault(cmd, "format")
	return cmd
}

// openFilter reads a filter in any format from a file, or from standard input if path is "-".
func (a *app) openFilter(path string) (*bloom.Filter, bloom.Format, error) {
	in, err := a.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer in.Close()
	progress := a.Progress("Reading " + in.Name)
	defer progress.Stop()
	progress.Follow(in)
	filter, format, err := bloom.Read(in)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", in.Name, err)
	}
	return filter, format, nil
}

func (a *app) checkFilterOutput(path string) error {
	switch {
	case path == "":
		return usagef("missing -o FILE, to write the filter to")
	case path == "-" && (a.Terminal || a.JSON):
		return usagef("a filter is binary, so -o - needs a pipe to itself")
	}
	return nil
}

func (a *app) saveFilter(path string, filter *bloom.Filter, format bloom.Format) error {
	if err := a.Output(path, func(w io.Writer) error { return filter.Write(w, format) }); err != nil {
		return err
	}
	if path == "-" {
		path = "the filter"
	}
	c, stats := filter.Config(), filter.Stats()
	load := fmt.Sprintf("about %s at %s false positives", counted(stats.Keys, "key"), percentage(stats.Rate))
	if stats.Saturated {
		load = "saturated, so every key passes"
	}
	message := fmt.Sprintf("Wrote %s: %s (%s), %s, %s.",
		path, counted(c.Bits, "bit"), humanize.IBytes(uint64(c.Bytes())), counted(c.Hashes, "hash"), load)
	return a.done(message, filterFields(c, stats, format)...)
}
