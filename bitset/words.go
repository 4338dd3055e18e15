package bitset

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// chunkWords are converted at a time, so that no second copy of all the words is made.
const chunkWords = 8192

// WriteWords writes words as numbers of 8 bytes, for a format that has a header of its own.
// It does what [binary.Write] does, but is faster and never copies them all.
func WriteWords(w io.Writer, order binary.ByteOrder, words []uint64) error {
	var buffer []uint64
	if !isNative(order) {
		buffer = make([]uint64, min(len(words), chunkWords))
	}
	for chunk := range slices.Chunk(words, chunkWords) {
		if buffer != nil {
			reverseBytes(buffer, chunk)
			chunk = buffer[:len(chunk)]
		}
		if _, err := w.Write(memoryOf(chunk)); err != nil {
			return err
		}
	}
	return nil
}

// AppendWords appends what [WriteWords] writes.
func AppendWords(data []byte, order binary.ByteOrder, words []uint64) []byte {
	if isNative(order) {
		return append(data, memoryOf(words)...)
	}
	for _, word := range words {
		data = binary.NativeEndian.AppendUint64(data, bits.ReverseBytes64(word))
	}
	return data
}

// ReadWords fills words with what [WriteWords] wrote. It returns the bytes read and the error, as [io.ReadFull] does.
func ReadWords(r io.Reader, order binary.ByteOrder, words []uint64) (n int, err error) {
	n, err = io.ReadFull(r, memoryOf(words))
	toNative(order, words)
	return n, err
}

// littleEndian returns the words as bytes, of which byte i/8 has bit i. The caller must not change them.
func (b *Bitset) littleEndian() []byte {
	if cpu.IsBigEndian {
		return AppendWords(nil, binary.LittleEndian, b.words)
	}
	return memoryOf(b.words)
}

// toNative converts words whose memory has been filled with numbers in some order.
func toNative(order binary.ByteOrder, words []uint64) {
	if !isNative(order) {
		reverseBytes(words, words)
	}
}

func isNative(order binary.ByteOrder) bool {
	return order == binary.NativeEndian || (order == binary.BigEndian) == cpu.IsBigEndian
}

// memoryOf returns the bytes of words, in the processor's order.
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
