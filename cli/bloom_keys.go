package cli

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/netfile"
)

// A keyFile unpacks keys that may be compressed. It starts at the first Read, so that making one never waits for a pipe.
type keyFile struct{ open func() (io.ReadCloser, error) }

// newKeyReader reads the keys in a file that may be packed, until ctx is done.
func newKeyReader(ctx context.Context, in *caller.Input, encoding bloom.Encoder) *bloom.KeyReader {
	return bloom.NewKeyReader(keyFile{sync.OnceValues(func() (io.ReadCloser, error) { return netfile.Unpack(ctx, in) })}, encoding)
}

func (f keyFile) Read(p []byte) (int, error) {
	text, err := f.open()
	if err != nil {
		return 0, err
	}
	return text.Read(p)
}

// readKeys opens a file of keys, or standard input if path is "-", and lets use go through them.
func (a *app) readKeys(ctx context.Context, path, label string, encoding bloom.Encoder, use func(*bloom.KeyReader) error) error {
	in, err := a.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	if in.IsFile() {
		progress := a.Progress(label)
		defer progress.Stop()
		progress.Follow(in)
	}
	keys := newKeyReader(ctx, in, encoding)
	if err := use(keys); err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	if !keys.KeepBlank { // dedupe's lines are only compared with each other, so odd ones do no harm
		a.noteOddKeys(in, keys)
	}
	return nil
}

func (a *app) noteOddKeys(in *caller.Input, keys *bloom.KeyReader) {
	if keys.Padded > 0 {
		a.Notef("%s: line %d starts or ends with a space or a tab, which counts as part of its key.", in.Name, keys.Padded)
	}
	if keys.NotUTF8 > 0 {
		a.Notef("%s: line %d is not UTF-8, so its bytes will not match the same text in UTF-8.", in.Name, keys.NotUTF8)
	}
}

// A linePrinter leaves lines as they came, so that they can go on to another program. For JSON they are its table's rows.
type linePrinter struct {
	*console.Console
	table *console.Table
	text  []byte
}

func (a *app) linePrinter(column string) *linePrinter {
	return &linePrinter{Console: a.Console, table: a.Table(column)}
}

// print flushes, since the program at the other end of a pipe may wait for these lines before it sends more.
func (p *linePrinter) print(lines [][]byte) error {
	if p.JSON {
		for _, line := range lines {
			p.table.Row(console.Text(string(line)))
		}
		return p.Out().Flush()
	}
	text := p.text[:0]
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	p.text = text
	_, _ = p.Out().Write(text) // the error sticks, and Flush reports it
	return p.Out().Flush()
}

// printWhere prints the lines whose answer is the wanted one. It overwrites lines.
func (p *linePrinter) printWhere(lines [][]byte, answers []bool, wanted bool) error {
	kept := lines[:0]
	for i, line := range lines {
		if answers[i] == wanted {
			kept = append(kept, line)
		}
	}
	return p.print(kept)
}
