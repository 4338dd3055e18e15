package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
)

// An option is a switch that a : line may take.
type option string

const (
	mergeOption   option = "--merge"
	replaceOption option = "--replace"
	paneOption    option = "--pane"
	darkOption    option = "--dark"
)

// args are the words after the verb of a : line: at most one name, and any options.
type args struct {
	name  string
	given map[option]bool
}

func parseArgs(words []string, allowed ...option) (args, error) {
	a := args{given: map[option]bool{}}
	for _, word := range words {
		switch {
		case slices.Contains(allowed, option(word)):
			a.given[option(word)] = true
		case strings.HasPrefix(word, "--"):
			return a, fmt.Errorf("%.40q is not an option of this line, which takes %s", word, format.Join(allowed, ", "))
		case a.name != "":
			return a, fmt.Errorf("%.40q is one word too many; put a name with spaces in quotes", word)
		default:
			a.name = word
		}
	}
	return a, nil
}
