package bloom

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A piece is some lines of a stream, on their way to being keys. Its slices are used again for a later piece.
type piece struct {
	text  []byte
	first int   // the number of its first line
	err   error // what ends the stream after these keys
	ready chan struct{}

	keepBlank bool // as in KeyReader

	lines, keys     [][]byte // side by side, and the same slice for UTF8
	encoded         []byte
	padded, notUTF8 int // as in KeyReader

	hashes  []uint64
	answers []bool
	// stagesTested is how many stages of a scalable filter the answers cover.
	stagesTested int
}

func (p *piece) parse(encoding Encoder) {
	p.padded, p.notUTF8 = 0, 0
	p.split()
	if encoding == UTF8 {
		p.keys = p.lines
		if bytes.IndexByte(p.text, 0) < 0 && utf8.Valid(p.text) {
			return
		}
	}
	if err := p.encode(encoding); err != nil {
		p.lines, p.err = p.lines[:len(p.keys)], err
	}
	if encoding != UTF8 && encoding != UTF16LE {
		p.padded = 0 // numbers and hex may have spaces around them
	}
}

func (p *piece) split() {
	text, lines, start := p.text, p.lines[:0], 0
	for offset := 0; offset < len(text); offset += 64 {
		for ends := lineEnds(text[offset:]); ends != 0; ends &= ends - 1 {
			end := offset + bits.TrailingZeros64(ends)
			if start < end && text[start] > ' ' && text[end-1] > ' ' || p.holdsKey(start, end) {
				lines = append(lines, text[start:end])
			}
			start = end + 1
		}
	}
	p.lines = lines
}

// holdsKey reports whether a line is a key, and notes if it is padded.
func (p *piece) holdsKey(start, end int) bool {
	bare := len(unpadded(p.text[start:end]))
	if p.padded == 0 && 0 < bare && bare < end-start {
		p.padded = p.first + bytes.Count(p.text[:start], lineFeed)
	}
	return bare > 0 || p.keepBlank
}

func unpadded(line []byte) []byte { return bytes.Trim(line, " \t") }

// encode checks and encodes each line. Valid UTF-8 that is hashed as it is does not need this.
func (p *piece) encode(encoding Encoder) (err error) {
	p.keys, p.encoded = p.keys[:0], p.encoded[:0]
	number := p.first
	for line := range bytes.Lines(p.text) {
		line = line[:len(line)-1]
		if bytes.IndexByte(line, 0) >= 0 {
			return fmt.Errorf("line %d holds a NUL byte: this is a binary file, or UTF-16 without a byte-order mark", number)
		}
		if p.notUTF8 == 0 && !utf8.Valid(line) {
			p.notUTF8 = number
		}
		if start := len(p.encoded); p.keepBlank || len(unpadded(line)) > 0 {
			if p.encoded, err = encoding.Append(p.encoded, line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			p.keys = append(p.keys, p.encoded[start:])
		}
		number++
	}
	return nil
}

func (p *piece) test(t Tester) {
	p.answers = slices.Grow(p.answers[:0], len(p.keys))[:len(p.keys)]
	t.TestBatch(p.keys, p.answers)
}
