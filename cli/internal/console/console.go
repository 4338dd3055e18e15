// Package console is how commands talk to their user: results on standard
// output, as a table, tab-separated rows or JSON; messages and progress on
// standard error; and input that Ctrl-C interrupts. No control character of
// anybody's text gets through it to a terminal.
package console

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/wholefile"
	"github.com/bloomvine/bloomvine/model"
)

// A Console holds the three standard streams of one command. Messages and
// progress may come from any goroutine, results from one at a time.
type Console struct {
	// JSON says that results are wanted as JSON.
	JSON bool
	// Terminal says that a person reads the results.
	Terminal bool

	ctx    context.Context // ends the reads and writes, which cannot be handed one
	caller caller.Caller
	// showsProgress says that a person reads the messages.
	showsProgress bool
	results       *bufio.Writer
	// answer takes the results instead of the caller, while lines are being answered.
	answer *caller.Answer

	screen   sync.Mutex // guards barWidth and orders the writes to a shared terminal
	barWidth int        // cells that a progress bar now covers
}

// New returns a console whose input and output stop when ctx is done.
func New(ctx context.Context, from caller.Caller) *Console {
	terminals := from.Terminals()
	c := &Console{Terminal: terminals.Stdout, showsProgress: terminals.Stderr, ctx: ctx, caller: from}
	var sink io.Writer = writerFunc(c.writeResults)
	if c.Terminal {
		sink = transform.NewWriter(sink, harmless())
	}
	c.results = bufio.NewWriterSize(sink, 64<<10)
	return c
}

// ForPerson reports whether results are laid out for a person: on a terminal, and not as JSON.
func (c *Console) ForPerson() bool { return c.Terminal && !c.JSON }

// Piped reports whether results are plain tab-separated rows.
func (c *Console) Piped() bool { return !c.Terminal && !c.JSON }

// Out returns standard output, buffered. Its first error sticks and fails the
// command, so only a long loop needs to check for one.
func (c *Console) Out() *bufio.Writer { return c.results }

// Printf writes a result that is neither a table nor JSON.
func (c *Console) Printf(format string, args ...any) { fmt.Fprintf(c.results, format, args...) }

// Notef writes a message and a line end to standard error.
func (c *Console) Notef(format string, args ...any) {
	message, _, _ := transform.String(harmless(), fmt.Sprintf(format, args...))
	c.screen.Lock()
	defer c.screen.Unlock()
	c.eraseBar()
	c.printMessage(message + "\n")
}

// printMessage needs c.screen. There is nobody to tell of its failing.
func (c *Console) printMessage(text string) { _ = c.caller.Print(caller.Stderr, []byte(text)) }

// Files returns the caller's files.
func (c *Console) Files() caller.Files { return c.caller }

// Open opens a file, or standard input if path is "-" or empty.
func (c *Console) Open(path string) (*caller.Input, error) { return caller.Open(c.ctx, c.caller, path) }

// Output writes a file whole or not at all, or standard output if path is "-" or empty.
func (c *Console) Output(path string, mode wholefile.Mode, fill func(io.Writer) error) error {
	if path == "" || path == "-" {
		return fill(c.results)
	}
	return c.caller.WriteFile(path, mode, func(file io.Writer) error {
		return fill(writerFunc(func(p []byte) (int, error) {
			if err := c.ctx.Err(); err != nil {
				return 0, err
			}
			return file.Write(p)
		}))
	})
}

func (c *Console) writeResults(p []byte) (int, error) {
	if c.Terminal {
		c.screen.Lock()
		defer c.screen.Unlock()
		c.eraseBar()
	}
	if c.answer != nil {
		c.answer.Results = append(c.answer.Results, p...)
		return len(p), nil
	}
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	if err := c.caller.Print(caller.Stdout, p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// harmless is [model.Printable] for a stream, in which tabs and line ends are layout.
func harmless() transform.Transformer {
	return runes.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && isControl(r) {
			return '\uFFFD'
		}
		return r
	})
}

func isControl(r rune) bool {
	return (r < ' ' || r > '~') && model.Printable(string(r)) != string(r)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
