package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
	"github.com/bloomvine/bloomvine/internal/wholefile"
)

// openFlags say which filters to take from a file.
type openFlags struct {
	column string
	bare   bool
	// everyColumn takes all that have filters, if none is named.
	everyColumn bool
}

func (f *openFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.column, "column", "", "in a Parquet file, take the filters of the column `NAME`")
	cmd.Flags().BoolVar(&f.bare, "bare", false, "FILE is the blocks of one Parquet filter, without a header")
	cmd.PreRunE = chooseOne("column", "bare")
}

// An openedFile holds one filter, or else the columns of a Parquet file.
type openedFile struct {
	name    string
	filter  *bloom.Filter
	format  bloom.Format
	columns []*parquetfilter.Column
}

// openFilters reads a file, or standard input if path is "-".
func (a *app) openFilters(path string, flags openFlags) (opened openedFile, err error) {
	in, err := a.Open(path)
	if err != nil {
		return opened, err
	}
	defer in.Close()
	progress := a.Progress("Reading " + in.Name)
	defer progress.Stop()
	progress.Follow(in)
	data := bufio.NewReader(in)
	head, err := data.Peek(parquetfilter.MagicBytes)
	switch opened.name = in.Name; {
	case err != nil && !errors.Is(err, io.EOF):
	case (flags.bare || parquetfilter.IsParquet(head)) && !in.IsFile():
		err = errors.New("Parquet cannot be read from a pipe; name the file") //nolint:staticcheck // a proper name
	case flags.bare:
		opened.format = bloom.ParquetFormat
		opened.filter, err = bloom.ReadBlocks(data, int(in.Size))
	case parquetfilter.IsParquet(head):
		opened.columns, err = readColumns(in, flags)
	case flags.column != "":
		return opened, usagef("--column is for a Parquet file, and %s is not one", in.Name)
	default:
		opened.filter, opened.format, err = bloom.ReadWhole(data)
		err = explainUnread(in, opened.format, err)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", in.Name, err)
	}
	return opened, err
}

func readColumns(in *caller.Input, flags openFlags) (columns []*parquetfilter.Column, err error) {
	file, err := parquetfilter.Open(in, in.Size)
	if err != nil {
		return nil, err
	}
	names := []string{flags.column}
	if flags.everyColumn && flags.column == "" {
		if names, err = file.Filtered(); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		column, err := file.Column(name)
		if errors.Is(err, parquetfilter.ErrWhichColumn) {
			return nil, fmt.Errorf("%w; pick one with --column NAME", err)
		} else if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// explainUnread suggests --bare for a file that may be Parquet's blocks. Their first bytes can look like any damaged header.
func explainUnread(in *caller.Input, layout bloom.Format, err error) error {
	const blockBytes = bloom.BlockBits / 8
	unmarked := !layout.IsOurs() && (errors.Is(err, bloom.ErrDamaged) || errors.Is(err, bloom.ErrTrailingData))
	if in.Size == 0 || in.Size%blockBytes != 0 || !unmarked && !errors.Is(err, bloom.ErrNotAFilter) {
		return err
	}
	return fmt.Errorf("%w, or not a whole one.\nIf it is the blocks of a Parquet filter without their header, info, test and view read it with --bare", bloom.ErrNotAFilter)
}

// openFilter is openFilters for the commands that write a filter, and so take no Parquet file.
func (a *app) openFilter(path string) (openedFile, error) {
	opened, err := a.openFilters(path, openFlags{everyColumn: true})
	if opened.columns != nil {
		err = fmt.Errorf("%s is a Parquet file, whose filters can only be read: with info, test and view", opened.name)
	}
	return opened, err
}

func (a *app) checkFilterOutput(path string, keyFiles ...string) error {
	switch {
	case path == "":
		return usagef("missing -o FILE, to write the filter to")
	case path == "-" && !a.Piped():
		return usagef("a filter is binary, so -o - needs a pipe to itself")
	}
	return a.checkOutput(path, filterFile, keyFiles...)
}

// saveFilter writes a filter and prints the command's last message. That starts with done, such as "Added 3 keys. ".
func (a *app) saveFilter(path string, filter *bloom.Filter, layout bloom.Format, done string) error {
	if err := a.Output(path, wholefile.Shared, func(w io.Writer) error { return filter.Write(w, layout) }); err != nil {
		return err
	}
	if path == "-" {
		path = "the filter"
	}
	health := filter.Health(0)
	shape := format.Counted(filter.Config().Hashes, "hash")
	if stages := filter.Stages(); stages != nil {
		shape = "scalable, in " + format.Counted(len(stages), "stage")
	}
	load := fmt.Sprintf("about %s at %s false positives", format.Counted(health.Keys, "key"), format.PrecisePercent(health.Rate))
	if health.Saturated {
		load = "saturated, so every key passes"
	}
	message := fmt.Sprintf("%sWrote %s: %s (%s), %s, %s.", done, path, format.Counted(filter.Bits().Len(), "bit"), format.Bytes(filter.Bytes()), shape, load)
	if health.Load == bloom.Overfull && !health.Saturated {
		message += "\n" + verdict(filter, health)
	}
	return a.done(message, append(filterFields(filter, health, layout), healthFields(filter, health)...)...)
}
