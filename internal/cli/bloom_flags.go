package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
)

// A valueFlag is [parsedFlag] for values that are not words.
type valueFlag[T comparable] struct {
	value *T
	kind  string
	parse func(string) (T, error)
}

func (f valueFlag[T]) String() string { return fmt.Sprint(*f.value) }
func (f valueFlag[T]) Type() string   { return f.kind }

func (f valueFlag[T]) Set(word string) (err error) {
	*f.value, err = f.parse(word)
	return err
}

// enumFlag is [choiceFlag] for a library's named constants.
func enumFlag[T interface {
	comparable
	fmt.Stringer
}](cmd *cobra.Command, value *T, name, usage string, choices []T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = choice.String()
	}
	list := strings.Join(words, ", ")
	cmd.Flags().Var(valueFlag[T]{value, "NAME", func(word string) (T, error) {
		if i := slices.Index(words, word); i >= 0 {
			return choices[i], nil
		}
		return *value, fmt.Errorf("choose one of %s", list)
	}}, name, usage+": "+list)
	completeFlag(cmd, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// hideDefault is for a flag whose usage explains what it depends on.
func hideDefault(cmd *cobra.Command, name string) { cmd.Flags().Lookup(name).DefValue = "" }

func amountFlag(cmd *cobra.Command, value *int, name, usage string) {
	cmd.Flags().Var(valueFlag[int]{value, "N", atLeastOne(workbench.ParseCount)}, name, usage)
}

func bitsFlag(cmd *cobra.Command, value *int) {
	cmd.Flags().Var(valueFlag[int]{value, "N", atLeastOne(workbench.ParseBits)}, "bits", "the size in bits, or as memory such as 64MiB")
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
