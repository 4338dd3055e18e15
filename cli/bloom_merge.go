package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
)

func (a *app) bloomMergeCommand() *cobra.Command {
	var (
		output string
		format bloom.Format
		keys   keysFlag
	)
	cmd := &cobra.Command{
		Use:   "merge -o FILE FILTER...",
		Short: "Join filters into one that holds all their keys",
		Long: `Join filters into one that holds all their keys. They must agree in kind, bits,
hashes, hash function, seed and key encoding, so build each with the same --items:
the number for all of them together. Scalable filters cannot be joined.

If any file does not record its key encoding, the result does not either, unless
you give it with --keys.`,
		Example: "  bloomvine bloom merge -o week.bloom monday.bloom tuesday.bloom",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.checkFilterOutput(output); err != nil {
				return err
			}
			// The result may replace one of the filters, to which another command may be adding.
			if info, err := a.Files().Stat(output); output != "-" && err == nil && info.Mode.IsRegular() {
				file, err := a.Lock(output)
				if err != nil {
					return err
				}
				defer file.Unlock()
			}
			union, err := a.unionOf(paths, &keys)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("format") {
				format = union.format
			}
			return a.saveFilter(output, union.filter, format, "")
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the result to `FILE`")
	a.addForceFlag(cmd)
	choiceFlag(cmd, &format, "format", "the result's format (default the first filter's)", bloom.Formats()...)
	hideDefault(cmd, "format")
	keys.registerAs(cmd, "the key encoding of the files that do not record theirs")
	return cmd
}

// unionOf returns the first file, with the keys of the others in its filter.
func (a *app) unionOf(paths []string, keys *keysFlag) (union openedFile, err error) {
	for i, path := range paths {
		next, err := a.openFilter(path)
		if err != nil {
			return union, err
		}
		if c := next.filter.Config(); keys.given() && c.EncodingAssumed {
			next.filter.SetEncoding(keys.encoding)
		} else if keys.given() && c.Encoding != keys.encoding {
			return union, otherKeysError(next, keys)
		}
		if i == 0 {
			union = next
		} else if err := union.filter.Union(next.filter); err != nil {
			return union, fmt.Errorf("cannot merge %s and %s: %w", paths[0], path, explainUnion(err))
		}
	}
	return union, nil
}

func explainUnion(err error) error {
	if errors.Is(err, bloom.ErrScalable) {
		return fmt.Errorf("%w; put the keys of one in the other with 'bloomvine bloom add', or build each with the same --items", err)
	}
	return err
}
