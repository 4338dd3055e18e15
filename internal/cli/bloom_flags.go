package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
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
	cmd.Flags().Var(valueFlag[int]{value, "N", parseAmount}, name, usage)
}

func parseAmount(word string) (int, error) {
	n, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "K", "e3", "M", "e6", "G", "e9").Replace(word), 64)
	switch {
	case err != nil || n != math.Trunc(n) || n < 1:
		return 0, errors.New("give a whole number of at least 1, such as 5000, 50M or 1e9")
	case n > min(1<<53, math.MaxInt):
		return 0, errors.New("the number is too large")
	}
	return int(n), nil
}

func parseRate(word string) (float64, error) {
	if percent, ok := strings.CutSuffix(word, "%"); ok {
		word = percent + "e-2" // exact, where dividing by 100 would round twice
	}
	rate, err := strconv.ParseFloat(word, 64)
	if err != nil || !(rate > 0 && rate < 1) {
		return 0, errors.New("give a fraction between 0 and 1, such as 0.01, or a percentage, such as 1%")
	}
	return rate, nil
}
