package bloom

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line that a [KeyReader] takes.
const MaxLineBytes = 1 << 20

// readBytes is enough text to be worth handing to another core, and little enough to stay in its cache.
const readBytes = 128 << 10

var lineFeed = []byte{'\n'}

// A lineSource cuts a stream into pieces that hold only whole lines, each ended by LF.
type lineSource struct {
	source  io.Reader
	partial []byte // the start of the next line
	afterCR bool
	lines   int // returned so far
}

// newLineSource waits for the first byte. Only text that may start with a
// byte-order mark goes through the decoder, which would halve the speed of reading.
func newLineSource(r io.Reader) (*lineSource, error) {
	buffered := bufio.NewReader(r)
	first, err := buffered.Peek(1)
	if err == nil && first[0] >= 0xef {
		return &lineSource{source: transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))}, nil
	}
	return &lineSource{source: buffered}, err
}

// next reads into room until it has a line or an error. It can return both.
func (s *lineSource) next(room []byte) (text []byte, err error) {
	text, whole := room[:0], 0
	text = append(text, s.partial...)
	for whole == 0 && err == nil {
		var n int
		old := len(text)
		text = slices.Grow(text, readBytes)
		n, err = s.source.Read(text[old : old+readBytes])
		fresh := s.unifyEnds(text[old : old+n])
		text = text[:old+len(fresh)]
		if head, _, _ := bytes.Cut(fresh, lineFeed); old+len(head) > MaxLineBytes {
			return nil, fmt.Errorf("line %d is longer than the limit of %d MiB", s.lines+1, MaxLineBytes>>20)
		}
		if errors.Is(err, io.EOF) && len(text) > 0 && text[len(text)-1] != '\n' {
			text = append(text, '\n')
		}
		if last := bytes.LastIndexByte(text[old:], '\n'); last >= 0 {
			whole = old + last + 1
		}
	}
	s.partial = append(s.partial[:0], text[whole:]...)
	s.lines += bytes.Count(text[:whole], lineFeed)
	return text[:whole], err
}

// unifyEnds turns CR and CRLF into LF, in place.
func (s *lineSource) unifyEnds(text []byte) []byte {
	kept := text[:0]
	for len(text) > 0 {
		if s.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		cr := bytes.IndexByte(text, '\r')
		if s.afterCR = cr >= 0; !s.afterCR {
			return append(kept, text...)
		}
		kept, text = append(append(kept, text[:cr]...), '\n'), text[cr+1:]
	}
	return kept
}

// lineEnds returns a bit for each LF among the first 64 bytes of text. For short lines, that beats a search for each.
func lineEnds(text []byte) (ends uint64) {
	if len(text) < 64 {
		var padded [64]byte
		copy(padded[:], text)
		text = padded[:]
	}
	block := (*[64]byte)(text)
	return wordEnds(block[0:]) | wordEnds(block[8:])<<8 | wordEnds(block[16:])<<16 | wordEnds(block[24:])<<24 |
		wordEnds(block[32:])<<32 | wordEnds(block[40:])<<40 | wordEnds(block[48:])<<48 | wordEnds(block[56:])<<56
}

func wordEnds(text []byte) uint64 {
	const eachByte, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	word := binary.LittleEndian.Uint64(text) ^ '\n'*eachByte
	zeros := ^(word&low7 + low7 | word | low7) // the top bit of each byte that is 0
	return zeros * gather >> 56
}
