package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// MaxLineBytes is the length of the longest line that a [LineReader] takes.
const MaxLineBytes = 1 << 20

// ErrLongLine is the error of a line past [MaxLineBytes].
var ErrLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", MaxLineBytes>>20)

// A LineReader splits text at LF, CRLF and bare CR. Unlike a [bufio.Scanner] it
// allocates one string for many lines, and it can tell whether a line is buffered.
type LineReader struct {
	// Line is the number of the line last returned.
	Line int
	// Longer is how many bytes a line may have beyond [MaxLineBytes].
	Longer int

	source   io.Reader
	atLine   func(line int, err error) error
	complete string // lines not yet returned, each ended by LF
	partial  []byte // the start of the line after them
	afterCR  bool
	skipping bool // partial is of a long line, which is dropped through its end
	err      error
}

// NewLineReader reads source. It calls atLine to give the error for a long line its number.
func NewLineReader(source io.Reader, atLine func(line int, err error) error) *LineReader {
	return &LineReader{source: source, atLine: atLine}
}

// Next returns a line without its end, or [io.EOF].
func (r *LineReader) Next() (string, error) {
	for r.complete == "" {
		if r.err != nil {
			return "", r.err
		}
		r.fill(lineChunk, 1)
	}
	end := strings.IndexByte(r.complete, '\n')
	line := r.complete[:end]
	r.complete = r.complete[end+1:]
	r.Line++
	return line, nil
}

// Ready reports whether a line can be had without waiting. It reads only while the source has bytes buffered.
func (r *LineReader) Ready(buffered func() int) bool {
	for r.complete == "" && r.err == nil && buffered() > 0 {
		r.fill(lineChunk, 1)
	}
	return r.complete != ""
}

// Block returns the lines that have been read already, or else about size bytes of them,
// each ended by LF. Size must not be above [MaxLineBytes].
func (r *LineReader) Block(size int) (string, error) {
	for r.complete == "" {
		if r.err != nil {
			return "", r.err
		}
		r.fill(size, size)
	}
	block := r.complete
	r.complete, r.Line = "", r.Line+strings.Count(block, "\n")
	return block, nil
}

// SwapBlock is [LineReader.Block] for a caller that reuses the memory: it takes over an old block, which may be nil.
func (r *LineReader) SwapBlock(old []byte, size int) (block []byte, err error) {
	if r.complete != "" {
		old = append(old[:0], r.complete...)
		block, r.complete = old, ""
	}
	for block == nil {
		if r.err != nil {
			return nil, r.err
		}
		if end := r.wholeLines(r.read(size, size)); end > 0 {
			block, r.partial = r.partial[:end], append(old[:0], r.partial[end:]...)
		}
	}
	r.Line += bytes.Count(block, []byte("\n"))
	return block, nil
}

// SkipLongLine lets reading go on after [ErrLongLine].
func (r *LineReader) SkipLongLine() {
	r.Line, r.err = r.Line+1, nil
	r.skip()
	r.takeComplete(0)
}

func (r *LineReader) skip() {
	_, rest, ended := bytes.Cut(r.partial, []byte("\n"))
	r.partial, r.skipping = append(r.partial[:0], rest...), !ended
}

const lineChunk = 4096

// fill is called only when complete is empty.
func (r *LineReader) fill(chunk, least int) { r.takeComplete(r.read(chunk, least)) }

// read adds at most chunk bytes to partial, and waits for least. It returns where to look for the ends of lines.
func (r *LineReader) read(chunk, least int) (start int) {
	start = len(r.partial)
	r.partial = slices.Grow(r.partial, chunk)
	var n int
	var err error
	for more := 0; n < least && err == nil; n += more {
		more, err = r.source.Read(r.partial[start+n : start+chunk])
	}
	fresh := r.endsToLF(r.partial[start : start+n])
	r.partial, r.err = r.partial[:start+len(fresh)], err

	if r.skipping {
		r.skip()
	} else if head, _, _ := bytes.Cut(fresh, []byte("\n")); start+len(head) > MaxLineBytes+r.Longer {
		r.err = r.atLine(r.Line+1, ErrLongLine)
		return len(r.partial)
	}
	if errors.Is(err, io.EOF) && len(r.partial) > 0 && !bytes.HasSuffix(r.partial, []byte("\n")) {
		r.partial = append(r.partial, '\n')
	}
	return start
}

// wholeLines returns the length of those in partial, which has no line end before start.
func (r *LineReader) wholeLines(start int) int {
	if last := bytes.LastIndexByte(r.partial[start:], '\n'); last >= 0 {
		return start + last + 1
	}
	return 0
}

// takeComplete moves the whole lines out of partial.
func (r *LineReader) takeComplete(start int) {
	if end := r.wholeLines(start); end > 0 {
		r.complete = string(r.partial[:end])
		r.partial = append(r.partial[:0], r.partial[end:]...)
	}
}

// endsToLF turns each line end into LF, in place.
func (r *LineReader) endsToLF(text []byte) []byte {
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
