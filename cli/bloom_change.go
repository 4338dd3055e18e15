package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

func (a *app) bloomAddCommand() *cobra.Command {
	var (
		keys     keysFlag
		overfill bool
	)
	cmd := &cobra.Command{
		Use:   "add FILE [KEYS]",
		Short: "Add keys to a filter's file",
		Long: `Add keys, one a line, to a filter's file, which keeps its format. It gets all of
them or none: if they would take it clearly past the rate that it was built for,
nothing changes. A scalable filter grows instead.`,
		Example: `  bloomvine bloom add seen.bloom today.txt
  echo 42 | bloomvine bloom add guava.bloom --keys int64`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.changeFilter(args, &keys, func(opened openedFile, path string) (string, error) {
				added, err := a.addKeys(cmd.Context(), opened, path, &keys)
				if health := opened.filter.Health(0); err == nil && health.Load == bloom.Overfull && !health.TargetAssumed && !overfill {
					err = fmt.Errorf("%s would be too full, with %s false positives: %s fit at %s.\nBuild a larger or a scalable one, or allow that with --overfill",
						opened.name, format.PrecisePercent(health.Rate), format.Counted(health.Capacity, "key"), format.ExactPercent(health.Target))
				}
				return "Added " + format.Counted(added, "key"), err
			})
		},
	}
	keys.register(cmd)
	cmd.Flags().BoolVar(&overfill, "overfill", false, "add the keys even if the filter then misses its rate")
	return cmd
}

func (a *app) addKeys(ctx context.Context, opened openedFile, path string, flag *keysFlag) (added int, err error) {
	filter := opened.filter
	if filter.Config().EncodingAssumed && !flag.given() {
		opened.filter = filter.Clone() // the check is of the keys that the file came with
	}
	encoding, check := a.encodingFor(opened, flag)
	onlyNumbers := check != nil
	err = a.readKeys(ctx, path, "Adding keys", encoding, func(keys *bloom.KeyReader) (err error) {
		if check == nil {
			err = filter.AddAll(keys, 0)
		} else {
			err = keys.Test(opened.filter, func(keys, lines [][]byte, present []bool) error {
				filter.AddBatch(keys)
				onlyNumbers = onlyNumbers && !slices.ContainsFunc(lines, isNotNumber)
				return checkEncoding(check, lines, present)
			})
		}
		added = keys.Keys
		return err
	})
	// New keys fail under every encoding, so the check cannot tell. Added in the wrong one, they would be denied later.
	if err == nil && onlyNumbers && added > 0 {
		err = errors.New("the keys are all whole numbers, which programs hash in several ways.\nSay which with --keys: int32 or int64 as Guava and Spark do, or utf8 for their digits as text")
	}
	return added, err
}

func isNotNumber(line []byte) bool {
	_, err := bloom.Int64.Append(make([]byte, 0, 8), line)
	return err != nil
}

func (a *app) bloomRemoveCommand() *cobra.Command {
	var flag keysFlag
	cmd := &cobra.Command{
		Use:   "remove FILE [KEYS]",
		Short: "Remove keys from a counting filter's file",
		Long: `Remove keys, one a line, from a counting filter's file. Each line undoes one
addition. If any key is surely not in the filter, nothing changes.

Remove only keys that were added. The filter cannot tell a false positive, and
removing one takes bits from other keys.`,
		Example: "  bloomvine bloom remove sessions.bloom expired.txt",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.changeFilter(args, &flag, func(opened openedFile, path string) (string, error) {
				if kind := opened.filter.Config().Kind; kind != bloom.Counting {
					return "", fmt.Errorf("%s is a %s filter, and %w: build one with --kind counting", opened.name, kind, bloom.ErrNotCounting)
				}
				encoding, _ := a.encodingFor(opened, &flag)
				removed := 0
				err := a.readKeys(cmd.Context(), path, "Removing keys", encoding, func(keys *bloom.KeyReader) error {
					err := opened.filter.RemoveAll(keys)
					removed = keys.Keys
					return err
				})
				return "Removed " + format.Counted(removed, "key"), err
			})
		},
	}
	flag.register(cmd)
	return cmd
}

// changeFilter takes the arguments FILE [KEYS], and writes the file back unless change fails. The string that change returns says what it did.
func (a *app) changeFilter(args []string, keys *keysFlag, change func(opened openedFile, keysPath string) (string, error)) error {
	path, keysPath := args[0], append(args, "-")[1]
	if path == "-" {
		return usagef("the filter must be a file, since it is written back")
	}
	file, err := a.Lock(path)
	if err != nil {
		return err
	}
	defer file.Unlock()
	opened, err := a.openFilter(path)
	if err != nil {
		return err
	}
	if err := checkSameKeys(opened, keys); err != nil {
		return err
	}
	done, err := change(opened, keysPath)
	if err != nil {
		return fmt.Errorf("%w.\nNothing in %s has changed", err, path)
	}
	return a.saveFilter(path, opened.filter, opened.format, done+". ")
}
