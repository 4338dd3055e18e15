package badgerstore

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Lists of users, with or without a count each, are bit-packed:
//
//	<length> <least count> <block>...
//	block: <gap width> <count width> <an entry of both widths, for up to 16 users>
//
// An entry holds how many ids were skipped since the last user, and how far the
// count is above the least. That takes about as few bytes as varints would, and
// reads back several times faster, since nothing branches on the data.
const (
	blockEntries = 16
	// An entry must fit one 64-bit load at any bit offset. That allows 2^28 users.
	maxEntryBits = 56
	maxBlockSize = 2 + blockEntries*maxEntryBits/8
	wordBytes    = 8
)

func (e *encoder) counts(counts model.Counts) {
	if e.int(len(counts)); len(counts) == 0 {
		return
	}
	least := counts[0].Vouchers
	for _, c := range counts {
		least = min(least, c.Vouchers)
	}
	out := binary.AppendVarint(*e, int64(least))
	var next model.StoredID
	for ; len(counts) > 0; counts = counts[min(blockEntries, len(counts)):] {
		block := counts[:min(blockEntries, len(counts))]
		out = packBlock(slices.Grow(out, maxBlockSize+wordBytes), block, next, least)
		next = block[len(block)-1].User + 1
	}
	*e = out
}

// packBlock needs room in out for the largest block and one word more.
func packBlock(out []byte, block model.Counts, next model.StoredID, least int32) []byte {
	var gaps, excesses uint32
	expected := next
	for _, c := range block {
		gaps |= uint32(c.User - expected)
		excesses |= uint32(c.Vouchers - least)
		expected = c.User + 1
	}
	gapWidth, countWidth := uint(bits.Len32(gaps)), uint(bits.Len32(excesses))
	out = append(out, byte(gapWidth), byte(countWidth))

	room := out[len(out):cap(out)]
	var (
		pending  uint64
		at, held uint
	)
	for _, c := range block {
		pending |= (uint64(c.User-next) | uint64(c.Vouchers-least)<<(gapWidth&63)) << (held & 63)
		next = c.User + 1
		binary.LittleEndian.PutUint64(room[at:], pending)
		held += gapWidth + countWidth
		at, pending, held = at+held/8, pending>>(held&56), held%8
	}
	room[at] = byte(pending)
	return out[:len(out)+int(at+(held+7)/8)]
}

// counts reads a list into the memory of buffer, which it grows as needed.
func (d *decoder) counts(buffer model.Counts) model.Counts {
	n := d.count(1)
	if n == 0 {
		return buffer[:0]
	}
	zigzag := d.uint()
	least := int32(zigzag>>1) ^ -int32(zigzag&1)
	counts := slices.Grow(buffer[:0], n)[:n]
	var (
		next   model.StoredID
		padded [maxBlockSize + wordBytes]byte
	)
	for rest := counts; len(rest) > 0; rest = rest[min(blockEntries, len(rest)):] {
		block, widths := rest[:min(blockEntries, len(rest))], d.bytes(2)
		if d.bad || int(widths[0])+int(widths[1]) > maxEntryBits {
			d.fail()
			return nil
		}
		source := d.rest
		if len(source) < len(padded) { // the last loads would reach past the record
			copy(padded[:], source)
			source = padded[:]
		}
		next = unpackBlock(block, source, uint(widths[0]), uint(widths[1]), next, least)
		d.bytes((len(block)*int(widths[0]+widths[1]) + 7) / 8)
	}
	return counts
}

func unpackBlock(block model.Counts, source []byte, gapWidth, countWidth uint, next model.StoredID, least int32) model.StoredID {
	gapMask, countMask := uint64(1)<<gapWidth-1, uint64(1)<<countWidth-1
	at := uint(0)
	for i := range block {
		entry := binary.LittleEndian.Uint64(source[at/8:at/8+wordBytes]) >> (at % 8)
		next += model.StoredID(entry & gapMask)
		block[i] = model.Count{User: next, Vouchers: least + int32(entry>>(gapWidth&63)&countMask)}
		next++
		at += gapWidth + countWidth
	}
	return next
}

// users writes ids that are in order, as a list whose counts take no bits.
func (e *encoder) users(ids []model.StoredID) {
	buffer := countBuffers.Get().(*model.Counts)
	defer countBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(ids))[:len(ids)]
	for i, id := range ids {
		(*buffer)[i] = model.Count{User: id}
	}
	e.counts(*buffer)
}

// users appends a list of ids to those given.
func (d *decoder) users(ids []model.StoredID) []model.StoredID {
	counts := countBuffers.Get().(*model.Counts)
	defer countBuffers.Put(counts)
	*counts = d.counts(*counts)
	ids = slices.Grow(ids, len(*counts))
	for _, c := range *counts {
		ids = append(ids, c.User)
	}
	return ids
}
