package bloom

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/bloomvine/bloomvine/bitset"
)

// chunkWords are read at a time, so that they are still in the processor's cache when they are summed or converted.
const chunkWords = 8192

func writeWords(w io.Writer, header []byte, order binary.ByteOrder, words []uint64) error {
	if _, err := w.Write(header); err != nil {
		return err
	}
	return bitset.WriteWords(w, order, words)
}

// readWords does not trust n, which comes from a header. Unless the source is known to be
// that long, it starts with little room, and makes 16 times as much whenever that is full.
func readWords(in *source, order binary.ByteOrder, n int) ([]uint64, error) {
	var words []uint64
	if in.holds(n) {
		words = make([]uint64, 0, n)
	}
	for len(words) < n {
		if len(words) == cap(words) {
			room := n
			for room/16 > max(len(words), chunkWords/2) {
				room /= 16
			}
			words = append(make([]uint64, 0, room), words...)
		}
		chunk := words[len(words):min(cap(words), len(words)+chunkWords)]
		if got, err := bitset.ReadWords(in, order, chunk); err != nil {
			return nil, cutOff(err, fmt.Sprintf("after %d of the %d bytes that its header promises", 8*len(words)+got, 8*n))
		}
		words = words[:len(words)+len(chunk)]
	}
	return words, nil
}

// holds reports whether the source is in memory, and has about so many words left.
func (s *source) holds(words int) bool {
	buffer, ok := s.r.(interface{ Len() int })
	return ok && (buffer.Len()+len(s.room))/8 >= words
}

// readBits reads the body of another library's filter.
func readBits(in *source, order binary.ByteOrder, c Config) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, damaged(err)
	}
	words, err := readWords(in, order, bitset.WordsFor(c.Bits))
	if err != nil {
		return nil, err
	}
	return fromWords(c, words, c.Bits)
}

func fromWords(c Config, words []uint64, size int) (*Filter, error) {
	bits, err := bitset.FromWords(words, size)
	if err != nil {
		return nil, damaged(err)
	}
	return assemble(c, bits), nil
}
