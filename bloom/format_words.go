package bloom

import (
	"fmt"
	"io"
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/bloomvine/bloomvine/bitset"
)

// Words are converted in chunks, so that no second copy of a filter is ever in memory.
const chunkWords = 8192

// A byteOrder says whether a file's words differ from those in memory.
type byteOrder struct{ reversed bool }

var littleEndian, bigEndian = byteOrder{cpu.IsBigEndian}, byteOrder{!cpu.IsBigEndian}

func memoryOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

func reverseBytes(dst, src []uint64) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		dst[0], dst[1] = bits.ReverseBytes64(src[0]), bits.ReverseBytes64(src[1])
		dst[2], dst[3] = bits.ReverseBytes64(src[2]), bits.ReverseBytes64(src[3])
	}
	for i, word := range src {
		dst[i] = bits.ReverseBytes64(word)
	}
}

// eachChunk hands visit the bytes of words, as a file has them.
func eachChunk(order byteOrder, words []uint64, visit func([]byte) error) error {
	var buffer []uint64
	if order.reversed {
		buffer = make([]uint64, min(len(words), chunkWords))
	}
	for chunk := range slices.Chunk(words, chunkWords) {
		if order.reversed {
			reverseBytes(buffer, chunk)
			chunk = buffer[:len(chunk)]
		}
		if err := visit(memoryOf(chunk)); err != nil {
			return err
		}
	}
	return nil
}

func writeWords(w io.Writer, header []byte, order byteOrder, words []uint64) error {
	if _, err := w.Write(header); err != nil {
		return err
	}
	return eachChunk(order, words, func(chunk []byte) error {
		_, err := w.Write(chunk)
		return err
	})
}

// readWords does not trust n. Unless the source is known to be that long, it makes room
// for … n/256, n/16, n words, each time the last is full. It shows each chunk to visit, as it came.
func readWords(in *source, order byteOrder, n int, visit func([]byte)) ([]uint64, error) {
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
		if got, err := io.ReadFull(in, memoryOf(chunk)); err != nil {
			return nil, cutOff(err, fmt.Sprintf("after %d of the %d bytes that its header promises", 8*len(words)+got, 8*n))
		}
		if visit != nil {
			visit(memoryOf(chunk))
		}
		if order.reversed {
			reverseBytes(chunk, chunk)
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
func readBits(in *source, order byteOrder, c Config) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, damaged(err)
	}
	words, err := readWords(in, order, bitset.WordsFor(c.Bits), nil)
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
