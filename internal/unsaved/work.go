package unsaved

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/internal/twocolumn"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// A Work is one thing that was not saved, and the way to write it down.
type Work struct {
	what string // such as: 2 edits to "example"
	file string // the kind of file, such as edits.txt
	// first is what must be done before the command, which takes the file's path as its last word.
	first   string
	command []string
	write   func(w io.Writer, note string) error
}

// Edits is the changes to a context, as lines for apply. Sources names what had been loaded into it.
func Edits(context model.Context, sources []string, changes []model.Change) Work {
	var first string
	if len(sources) > 0 {
		first = fmt.Sprintf("load %s as you did then, and ", strings.Join(sources, " and "))
	}
	return Work{
		what: fmt.Sprintf("%s to %q", format.Counted(len(changes), "edit"), context), file: "edits.txt",
		first: first, command: []string{"apply", "-c", string(context)},
		write: func(w io.Writer, note string) error {
			_, err := fmt.Fprintln(w, "# "+strings.ReplaceAll(note, "\n", "\n# "))
			for i := 0; i < len(changes) && err == nil; i++ {
				_, err = fmt.Fprintln(w, changeline.Format(changes[i]))
			}
			return err
		},
	}
}

// Relation is all the pairs of a relation, as a table for relation load.
func Relation(name model.Name, pairs iter.Seq[model.Pair]) Work {
	rows := func(yield func(event, member string) bool) {
		pairs(func(p model.Pair) bool { return yield(string(p.Event), string(p.Member)) })
	}
	return Work{
		what: fmt.Sprintf("the relation %q with your toggles", name), file: "relation.csv",
		command: []string{"relation", "load", "--", string(name)},
		write: func(w io.Writer, _ string) error {
			return twocolumn.Write(w, netfile.CSV, "event", "member", rows)
		},
	}
}

// Keys is the keys that were added to a filter by name, one a line.
func Keys(keys []string) Work {
	return Work{
		what: format.Counted(len(keys), "key") + " added to a filter", file: "keys.txt",
		command: []string{"bloom", "build", "-o", "keys.bloom"},
		write: func(w io.Writer, _ string) error {
			_, err := fmt.Fprintln(w, strings.Join(keys, "\n"))
			return err
		},
	}
}

// Filter is a filter that piped keys have filled.
func Filter(write func(io.Writer) error) Work {
	return Work{
		what: "the filter of your piped keys", file: "filter.bloom", command: []string{"bloom", "view"},
		write: func(w io.Writer, _ string) error { return write(w) },
	}
}

// note is two lines: what is kept, and the command that uses it.
func (w Work) note(path, database string) string {
	command := []string{"bloomvine"}
	if database != "" {
		command = append(command, "--db", database)
	}
	command = slices.Concat(command, w.command, []string{path})
	for i, word := range command {
		command[i] = shellwords.QuoteForShell(word)
	}
	return model.Printable("The explorer ended without saving "+w.what+". To recover that work, "+w.first+"run:") +
		"\n" + model.Printable(strings.Join(command, " "))
}
