package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// A parsedFlag is checked as it is read, so that a bad value is wrong usage.
type parsedFlag[T any] struct {
	value *T
	// kind stands for the value in the help, unless the usage has a `WORD` for it.
	kind  string
	parse func(string) (T, error)
}

func (f parsedFlag[T]) String() string { return fmt.Sprint(*f.value) }
func (f parsedFlag[T]) Type() string   { return f.kind }

func (f parsedFlag[T]) Set(word string) (err error) {
	*f.value, err = f.parse(word)
	return err
}

// choiceFlag adds a flag that takes one of a few values, as they print, and completes them.
// What value holds now is the default.
func choiceFlag[T any](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = fmt.Sprint(choice)
	}
	list := strings.Join(words, ", ")
	cmd.Flags().Var(parsedFlag[T]{value, "NAME", func(word string) (T, error) {
		if i := slices.Index(words, word); i >= 0 {
			return choices[i], nil
		}
		return *value, fmt.Errorf("choose one of %s", list)
	}}, name, usage+": "+list)
	completeFlag(cmd, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// chooseOne returns a check that refuses two of these flags together, in plainer words than cobra's.
func chooseOne(names ...string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !cmd.Flags().Changed(name) })
		if len(given) > 1 {
			return usagef("choose one of --%s and --%s", given[0], given[1])
		}
		return nil
	}
}

// hideDefault is for a flag whose usage explains what it depends on.
func hideDefault(cmd *cobra.Command, name string) { cmd.Flags().Lookup(name).DefValue = "" }

func amountFlag(cmd *cobra.Command, value *int, name, usage string) {
	cmd.Flags().Var(parsedFlag[int]{value, "N", atLeastOne(format.ParseCount)}, name, usage)
}

func bitsFlag(cmd *cobra.Command, value *int) {
	cmd.Flags().Var(parsedFlag[int]{value, "N", atLeastOne(format.ParseBits)}, "bits", "the size in bits, or as memory such as 64MiB")
}

func rateFlag(cmd *cobra.Command, value *float64, usage string) {
	cmd.Flags().Var(parsedFlag[float64]{value, "RATE", format.ParseRate}, "rate", usage)
}

func atLeastOne(parse func(string) (int, error)) func(string) (int, error) {
	return func(word string) (int, error) {
		n, err := parse(word)
		if err == nil && n < 1 {
			return 0, errors.New("it must be at least 1")
		}
		return n, err
	}
}

// parseShare is [format.ParseRate] with 0 and 100% allowed. A bare 1 is refused, since it may be meant as 1%.
func parseShare(word string) (float64, error) {
	switch word {
	case "0", "0%":
		return 0, nil
	case "100%":
		return 1, nil
	}
	return format.ParseRate(word)
}

// addFilterFlags adds the flags that shape a classic filter.
func addFilterFlags(cmd *cobra.Command, bits, hashes *int, hash *bloom.Hash) {
	amountFlag(cmd, bits, "bits", "the length of a hashed bitset or Bloom filter")
	amountFlag(cmd, hashes, "hashes", "the bits that a key sets in a Bloom filter")
	choiceFlag(cmd, hash, "hash", "the hash function", bloom.Hashes()...)
}
