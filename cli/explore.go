package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/unsaved"
	"github.com/bloomvine/bloomvine/internal/view/importview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/tui"
)

func (a *app) exploreCommand() *cobra.Command {
	var reading readingFlags
	var replay bool
	cmd := &cobra.Command{
		Use:   "explore FILE|FIXTURE",
		Short: "Open the explorer on a network, in memory",
		Long: `Open the explorer on a file or a built-in network, in memory.

The database stays untouched, unless you keep your work with :save.
It reads all that load reads, and takes the same options. If a file could be
read in several ways, it asks which.`,
		Example: `  bloomvine explore chorus
  bloomvine explore ratings.csv --replay
  tail -f changes.txt | bloomvine explore example`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.runExplorer(ctx, func(start *tui.Start) error {
				reading.given.DropRows = !replay
				loading, err := a.readNetwork(ctx, &reading, args[0])
				if info, _ := a.Files().Stat(args[0]); importview.CanSettle(err) && args[0] != "-" && info.Mode.IsRegular() && pipedLines() == nil {
					return a.startOnQuestion(ctx, start, &reading, args[0], replay)
				} else if err != nil {
					return err
				}
				if args[0] != "-" {
					start.Lines = pipedLines()
				}
				start.Greeting = howItWasRead(loading)
				bar := a.Progress("Storing")
				defer bar.Stop()
				if replay {
					start.Greeting = "" // the footer is needed for the replay's keys
					return start.Session.StartReplay(ctx, loading)
				}
				return start.Session.Open(ctx, loading, bar.Show)
			})
		},
	}
	cmd.Flags().BoolVar(&replay, "replay", false, "play the network change by change: in order of time, or else of its rows")
	reading.register(cmd)
	return cmd
}

// startOnQuestion opens the import dialog, over an empty context that the file will replace.
func (a *app) startOnQuestion(ctx context.Context, start *tui.Start, reading *readingFlags, path string, replay bool) error {
	from, err := reading.source(path, a.context)
	if err != nil {
		return err
	}
	from.DropRows = false
	start.Import = &tui.ImportStart{Network: from, Replay: replay}
	empty := model.Rows{Context: cmp.Or(a.context, netfile.ContextOfPath(path))}
	return start.Session.Explore(ctx, empty.Settle())
}

// howItWasRead tells what a reader might not expect: the rows that were skipped, and any guess.
func howItWasRead(loading *source.Loading) string {
	var facts []string
	for _, fact := range loading.Summary() {
		if fact.Label != "format" && fact.Label != "context" {
			facts = append(facts, fact.Label+": "+fact.Text)
		}
	}
	if len(facts) == 0 {
		return ""
	}
	return fmt.Sprintf("Read as %s; %s", loading.Report.Format, strings.Join(facts, "; "))
}

func (a *app) exploreDatabase(ctx context.Context) error {
	return a.runExplorer(ctx, func(start *tui.Start) (err error) {
		// Opened here, a database that is in use gets its progress bar and its error on the plain terminal.
		if !a.memory {
			if _, err := a.openStore(ctx); err != nil {
				return err
			}
		}
		start.Lines = pipedLines()
		start.First, err = start.Session.EnterHome(ctx, a.context)
		return err
	})
}

// runExplorer makes a session, lets prepare say what to open on, and shows the explorer.
// The user's database is opened only if the session comes to need it.
func (a *app) runExplorer(ctx context.Context, prepare func(*tui.Start) error) error {
	if err := tui.CheckTerminal(); err != nil {
		return usageError{err}
	}
	stores := session.Stores{Scratch: openScratch}
	if !a.memory {
		a.role = asExplorer
		stores.Home, stores.HomeOpened = a.openHome, func(db *session.Database) { a.serve(db, "the explorer", nil) }
	}
	start := tui.Start{
		Session: session.NewSession(stores), Learn: tui.LearnStart{Progress: progressFile()},
		Unsaved: unsaved.Folder{Path: statePath("unsaved")}, Notef: a.Notef,
	}
	if a.dir != "" {
		start.Unsaved.Database, _ = filepath.Abs(a.dir) // it fails only if the working folder is gone
	}
	err := prepare(&start)
	if err == nil {
		// These often come twice, as from a closed terminal and then from its shell. The
		// second would end the process while it is keeping what is not saved.
		repeats := make(chan os.Signal, 1)
		signal.Notify(repeats, syscall.SIGHUP, syscall.SIGTERM)
		defer signal.Stop(repeats)
		err = tui.Run(ctx, start)
	}
	return errors.Join(err, a.closeStore(), start.Session.Close())
}

// statePath returns the path of something that the explorer keeps between runs, outside the database.
func statePath(name string) string { return filepath.Join(xdg.StateHome, "bloomvine", name) }

func openScratch() (session.Store, error) { return badgerstore.OpenMemory() }

// openHome is openStore without a progress bar, which would draw over the explorer.
func (a *app) openHome(create bool) (session.Store, error) {
	open := badgerstore.OpenExisting
	if create {
		open = badgerstore.Open
	}
	if a.store == nil {
		found, err := connect(a.databaseDir(), open, asExplorer)
		if errors.Is(err, badgerstore.ErrNoDatabase) {
			return nil, session.ErrNoDatabase
		} else if err != nil {
			return nil, err
		}
		a.store = found.store
	}
	return a.store, nil
}

// pipedLines returns standard input unless it is the keyboard.
func pipedLines() io.Reader {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return nil
	}
	return os.Stdin
}
