package netfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// MaxLineBytes is the length of the longest line of changes or of a table.
const MaxLineBytes = 1 << 20

// A lineReader splits text at LF, CRLF and bare CR. Unlike a [bufio.Scanner] it
// makes one string of many lines, and it can tell whether a line is at hand.
type lineReader struct {
	source  io.Reader
	whole   string // lines not yet returned, each ended by LF
	partial []byte // the start of the line after them
	afterCR bool
	err     error

	// number is that of the line last returned.
	number int
}

// next returns a line without its end, or [io.EOF].
func (r *lineReader) next() (string, error) {
	for r.whole == "" {
		if r.err != nil {
			return "", r.err
		}
		r.fill()
	}
	end := strings.IndexByte(r.whole, '\n')
	line := r.whole[:end]
	r.whole = r.whole[end+1:]
	r.number++
	return line, nil
}

// fill reads from the source once. It is called only when whole is empty.
func (r *lineReader) fill() {
	const chunk = 4096
	start := len(r.partial)
	r.partial = slices.Grow(r.partial, chunk)
	n, err := r.source.Read(r.partial[start : start+chunk])
	fresh := r.unifyEnds(r.partial[start : start+n])
	r.partial, r.err = r.partial[:start+len(fresh)], err

	if head, _, _ := bytes.Cut(fresh, []byte("\n")); start+len(head) > MaxLineBytes {
		r.err = atLine(r.number+1, fmt.Errorf("the line is longer than the limit of %d MiB", MaxLineBytes>>20))
		return
	}
	if errors.Is(err, io.EOF) && len(r.partial) > 0 && !bytes.HasSuffix(r.partial, []byte("\n")) {
		r.partial = append(r.partial, '\n')
	}
	if last := bytes.LastIndexByte(r.partial[start:], '\n'); last >= 0 {
		end := start + last + 1
		r.whole = string(r.partial[:end])
		r.partial = append(r.partial[:0], r.partial[end:]...)
	}
}

// unifyEnds turns each line end into LF, in place.
func (r *lineReader) unifyEnds(text []byte) []byte {
	if !r.afterCR && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	kept := text[:0]
	for _, c := range text {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !r.afterCR:
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return kept
}
