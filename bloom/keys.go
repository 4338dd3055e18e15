package bloom

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/sourcegraph/conc/panics"
)

// KeyReader streams keys from text, one a line, once.
//
// Lines end with LF, CRLF or CR, and blank ones are skipped. A byte-order mark
// is dropped, and UTF-16 that starts with one is read as UTF-8. Every other
// byte is part of a key, but for NUL, which is refused as a sign of a binary file.
//
// It reads ahead on other cores. After it has stopped at an error, one more
// Read of its source may be under way, until data arrives or the source is closed.
type KeyReader struct {
	// Padded is the first line that starts or ends with a space or a tab, and
	// NotUTF8 the first that is not UTF-8; 0 if there was none. Such keys
	// are taken as they are, but will not match the clean text that they look like.
	Padded, NotUTF8 int
	// Keys is how many have been read, repeats included.
	Keys int
	// KeepBlank makes blank lines keys like any other. Set it before reading.
	KeepBlank bool

	source   io.Reader
	encoding Encoder
}

// NewKeyReader reads keys that are written in an encoding.
func NewKeyReader(r io.Reader, encoding Encoder) *KeyReader {
	return &KeyReader{source: r, encoding: encoding}
}

// Each calls visit with batches of keys, and beside each key the line it came
// from, until the end or the first error. Both are valid only during the call.
// Keys that have arrived never wait for a batch to fill.
func (r *KeyReader) Each(visit func(keys, lines [][]byte) error) error {
	return r.stream(func(*piece) {}, func(p *piece) error { return visit(p.keys, p.lines) })
}

// Count returns the number of keys, repeats included.
func (r *KeyReader) Count() (int, error) {
	err := r.Each(func(_, _ [][]byte) error { return nil })
	return r.Keys, err
}

// A Tester is a [Filter], or something that answers as one does, such as several.
type Tester interface {
	TestBatch(keys [][]byte, present []bool)
}

// Test is [KeyReader.Each] with the answer for each key, which it gets on all cores.
func (r *KeyReader) Test(t Tester, visit func(keys, lines [][]byte, present []bool) error) error {
	return r.stream(func(p *piece) { p.test(t) }, func(p *piece) error { return visit(p.keys, p.lines, p.answers) })
}

// List returns the distinct keys, in order.
func (r *KeyReader) List() (List, error) {
	var list List
	seen := map[string]bool{}
	err := r.Each(func(keys, _ [][]byte) error {
		for _, key := range keys {
			if !seen[string(key)] {
				list = append(list, string(key))
				seen[list[len(list)-1]] = true
			}
		}
		return nil
	})
	return list, err
}

// stream parses and prepares pieces on any core, and finishes them in order on
// the caller's goroutine. Neither function is called once it has returned.
func (r *KeyReader) stream(prepare func(*piece), finish func(*piece) error) error {
	lines, err := newLineSource(r.source)
	if err == nil {
		ahead := newReadAhead()
		defer ahead.stop()
		go ahead.run(lines, func(p *piece) {
			p.keepBlank = r.KeepBlank
			p.parse(r.encoding)
			prepare(p)
		})
		for err == nil {
			p := <-ahead.pieces
			<-p.ready
			ahead.caught.Repanic()
			r.Padded, r.NotUTF8 = cmp.Or(r.Padded, p.padded), cmp.Or(r.NotUTF8, p.notUTF8)
			r.Keys += len(p.keys)
			if err = finish(p); err != nil {
				return err
			}
			err = p.err
			ahead.free <- p
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A readAhead reads and prepares pieces before they are needed. It reuses a fixed number of them, which bounds its memory.
type readAhead struct {
	free, pieces chan *piece
	working      sync.RWMutex // each piece's work holds it for reading, so that stop can wait for them
	stopped      bool
	caught       panics.Catcher
}

func newReadAhead() *readAhead {
	depth := 2 * min(runtime.GOMAXPROCS(0), 8)
	a := &readAhead{free: make(chan *piece, depth), pieces: make(chan *piece, depth)}
	for range depth {
		a.free <- &piece{ready: make(chan struct{}, 1)}
	}
	return a
}

func (a *readAhead) run(lines *lineSource, work func(*piece)) {
	for p := range a.free {
		p.first = lines.lines + 1
		a.caught.Try(func() { p.text, p.err = lines.next(p.text) })
		ended := p.err != nil
		if a.working.RLock(); a.stopped {
			a.working.RUnlock()
			return
		}
		go func() {
			defer a.working.RUnlock()
			a.caught.Try(func() { work(p) })
			p.ready <- struct{}{}
		}()
		if a.pieces <- p; ended {
			return
		}
	}
}

func (a *readAhead) stop() {
	a.working.Lock()
	defer a.working.Unlock()
	a.stopped = true
	close(a.free)
}
