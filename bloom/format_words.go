package bloom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// Words are converted in chunks, so that no second copy of a filter is ever in memory.
const chunkWords = 8192

func writeWords(w io.Writer, order binary.ByteOrder, words []uint64) error {
	buffer := make([]byte, 8*min(len(words), chunkWords))
	for chunk := range slices.Chunk(words, chunkWords) {
		n, err := binary.Encode(buffer, order, chunk)
		if err != nil {
			return err
		}
		if _, err := w.Write(buffer[:n]); err != nil {
			return err
		}
	}
	return nil
}

// readWords does not trust n. It makes room for … n/64, n/8, n words, each time the last is full.
func readWords(r io.Reader, order binary.ByteOrder, n int) ([]uint64, error) {
	var words []uint64
	buffer := make([]byte, 8*min(n, chunkWords))
	for len(words) < n {
		if len(words) == cap(words) {
			room := n
			for room/8 > max(len(words), chunkWords) {
				room /= 8
			}
			words = append(make([]uint64, 0, room), words...)
		}
		chunk := words[len(words):min(cap(words), len(words)+chunkWords)]
		if got, err := io.ReadFull(r, buffer[:8*len(chunk)]); err != nil {
			return nil, cutOff(err, fmt.Sprintf("after %d of the %d bytes that its header promises", 8*len(words)+got, 8*n))
		}
		if _, err := binary.Decode(buffer, order, chunk); err != nil {
			return nil, err
		}
		words = words[:len(words)+len(chunk)]
	}
	return words, nil
}

// readBits reads the body of a filter without counters.
func readBits(r io.Reader, order binary.ByteOrder, c Config) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, damaged(err)
	}
	words, err := readWords(r, order, bitset.WordsFor(c.Bits))
	if err != nil {
		return nil, err
	}
	bits, err := bitset.FromWords(words, c.Bits)
	if err != nil {
		return nil, damaged(err)
	}
	return assemble(c, bits), nil
}

func readHeader[H nativeHeader | guavaHeader | bitsAndBloomsHeader](r io.Reader, order binary.ByteOrder) (header H, err error) {
	err = binary.Read(r, order, &header)
	return header, cutOff(err, "in its header")
}

// cutOff turns an early end of the data into [ErrDamaged], and leaves any other error as it is.
func cutOff(err error, where string) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged(errors.New("cut off " + where))
	}
	return err
}

// claimed converts a header's number without letting it wrap into range.
func claimed(n uint64) int { return int(min(n, math.MaxInt)) }
