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
		keys   bloom.Encoding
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
			union, err := a.openFilter(paths[0])
			if err != nil {
				return err
			}
			told := cmd.Flags().Changed("keys")
			if told && union.filter.Config().EncodingAssumed {
				union.filter.SetEncoding(keys)
			} else if recorded := union.filter.Config().Encoding; told && recorded != keys {
				return usagef("%s records that its keys are %s, not %s", union.name, recorded, keys)
			}
			for _, path := range paths[1:] {
				next, err := a.openFilter(path)
				if err != nil {
					return err
				}
				if told && next.filter.Config().EncodingAssumed {
					next.filter.SetEncoding(keys)
				}
				if err := union.filter.Union(next.filter); err != nil {
					return fmt.Errorf("cannot merge %s and %s: %w", paths[0], path, explainUnion(err))
				}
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
	choiceFlag(cmd, &keys, "keys", "the key encoding of the files that do not record theirs", bloom.Encodings()...)
	hideDefault(cmd, "keys")
	return cmd
}

func explainUnion(err error) error {
	if errors.Is(err, bloom.ErrScalable) {
		return fmt.Errorf("%w; put the keys of one in the other with 'bloomvine bloom add', or build each with the same --items", err)
	}
	return err
}
