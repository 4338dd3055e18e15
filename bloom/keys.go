package bloom

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line that a [KeyReader] takes.
const MaxLineBytes = 1 << 20

// KeyReader streams keys from text, one a line, in batches.
//
// Lines end with LF, CRLF or CR, and blank ones are skipped. A byte-order mark
// is dropped, and UTF-16 that starts with one is read as UTF-8. Every other
// byte is part of a key, but for NUL, which is refused as a sign of a binary file.
type KeyReader struct {
	// Padded is the first line that starts or ends with a space or a tab, and
	// NotUTF8 the first that is not UTF-8; 0 if there was none. Such keys
	// are taken as they are, but will not match the clean text that they look like.
	Padded, NotUTF8 int

	source   io.Reader
	encoding Encoding
	err      error

	buffer     []byte
	start, end int // of what has been read and not yet returned
	afterCR    bool
	line       int // lines returned or skipped

	lines, keys [][]byte
	encoded     []byte
}

// NewKeyReader reads keys that are written in an encoding.
func NewKeyReader(r io.Reader, encoding Encoding) *KeyReader {
	text := transform.NewReader(bufio.NewReaderSize(r, 128<<10), unicode.BOMOverride(transform.Nop))
	return &KeyReader{source: text, encoding: encoding, buffer: make([]byte, 8<<10)}
}

// Next returns at least one key, and beside each the line it came from, or else
// an error: [io.EOF] at the end. Both are valid until the next call. It does not wait for a batch to fill.
func (r *KeyReader) Next() (keys, lines [][]byte, err error) {
	for r.lines = r.lines[:0]; len(r.lines) == 0; {
		if r.err != nil {
			return nil, nil, r.err
		}
		text := r.wholeLines()
		first := r.line + 1
		r.split(text)
		if err := r.inspect(text, first); err != nil {
			r.err = err
			return nil, nil, err
		}
	}
	if r.encoding == UTF8 {
		return r.lines, r.lines, nil
	}
	return r.keys, r.lines, nil
}

// wholeLines reads once, and returns the lines that are then complete, each ended by LF.
func (r *KeyReader) wholeLines() []byte {
	if r.start > 0 {
		r.start, r.end = 0, copy(r.buffer, r.buffer[r.start:r.end])
	}
	if len(r.buffer)-r.end < 4<<10 {
		r.buffer = append(r.buffer, make([]byte, len(r.buffer))...)
	}
	var n int
	n, r.err = r.source.Read(r.buffer[r.end:])
	fresh, pending := r.unifyEnds(r.buffer[r.end:r.end+n]), r.end
	if r.end += len(fresh); errors.Is(r.err, io.EOF) {
		return append(r.buffer[:r.end], '\n')
	}
	if head, _, _ := bytes.Cut(fresh, []byte{'\n'}); pending+len(head) > MaxLineBytes {
		r.err = fmt.Errorf("line %d is longer than the limit of %d MiB", r.line+1, MaxLineBytes>>20)
		return nil
	}
	if last := bytes.LastIndexByte(fresh, '\n'); last >= 0 {
		r.start = pending + last + 1
	}
	return r.buffer[:r.start]
}

// unifyEnds turns CR and CRLF into LF, in place.
func (r *KeyReader) unifyEnds(text []byte) []byte {
	kept := text[:0]
	for len(text) > 0 {
		if r.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		cr := bytes.IndexByte(text, '\r')
		if r.afterCR = cr >= 0; !r.afterCR {
			return append(kept, text...)
		}
		kept, text = append(append(kept, text[:cr]...), '\n'), text[cr+1:]
	}
	return kept
}

// split finds line ends 64 bytes at a time, which for short lines beats a search for each.
func (r *KeyReader) split(text []byte) {
	lines, number, start := r.lines, r.line, 0
	for offset := 0; offset < len(text); offset += 64 {
		for ends := lineEnds(text[offset:]); ends != 0; ends &= ends - 1 {
			end := offset + bits.TrailingZeros64(ends)
			line := text[start:end]
			number, start = number+1, end+1
			if len(line) > 0 && min(line[0], line[len(line)-1]) > ' ' || r.holdsKey(line, number) {
				lines = append(lines, line)
			}
		}
	}
	r.lines, r.line = lines, number
}

// lineEnds returns a bit for each LF among the first 64 bytes of text.
func lineEnds(text []byte) (ends uint64) {
	if len(text) < 64 {
		var padded [64]byte
		copy(padded[:], text)
		text = padded[:]
	}
	const eachByte, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	block := (*[64]byte)(text)
	for i := 56; i >= 0; i -= 8 {
		word := binary.LittleEndian.Uint64(block[i:]) ^ '\n'*eachByte
		zeros := ^(word&low7 + low7 | word | low7) // the top bit of each byte that is 0
		ends = ends<<8 | zeros*gather>>56
	}
	return ends
}

// holdsKey reports whether a line is not blank, and notes if it is padded.
func (r *KeyReader) holdsKey(line []byte, number int) bool {
	bare, verbatim := len(unpadded(line)), r.encoding == UTF8 || r.encoding == UTF16LE
	if r.Padded == 0 && verbatim && 0 < bare && bare < len(line) {
		r.Padded = number
	}
	return bare > 0
}

func unpadded(line []byte) []byte { return bytes.Trim(line, " \t") }

// inspect checks and encodes lines. Plain text, the usual case, needs no second pass over them.
func (r *KeyReader) inspect(text []byte, number int) (err error) {
	if r.encoding == UTF8 && bytes.IndexByte(text, 0) < 0 && (r.NotUTF8 > 0 || utf8.Valid(text)) {
		return nil
	}
	r.keys, r.encoded = r.keys[:0], r.encoded[:0]
	for line := range bytes.SplitSeq(text, []byte{'\n'}) {
		if bytes.IndexByte(line, 0) >= 0 {
			return fmt.Errorf("line %d holds a NUL byte: this is a binary file, or UTF-16 without a byte-order mark", number)
		}
		if r.NotUTF8 == 0 && !utf8.Valid(line) {
			r.NotUTF8 = number
		}
		if start := len(r.encoded); len(unpadded(line)) > 0 {
			if r.encoded, err = r.encoding.Append(r.encoded, line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			r.keys = append(r.keys, r.encoded[start:])
		}
		number++
	}
	return nil
}
