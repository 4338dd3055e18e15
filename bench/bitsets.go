package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	bitsandblooms "github.com/bits-and-blooms/bitset"
	"github.com/kelindar/bitmap"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/format"
)

// A triple is the same bits in each library.
type triple struct {
	ours     *bitset.Bitset
	theirs   *bitsandblooms.BitSet
	kelindar *bitmap.Bitmap
}

func tripleOf(bits int, word func(i int) uint64) triple {
	words := make([]uint64, bits/64)
	for i := range words {
		words[i] = word(i)
	}
	return triple{must(bitset.FromWords(slices.Clone(words), bits)), bitsandblooms.From(slices.Clone(words)), new(bitmap.Bitmap(words))}
}

func randomTriple(bits int, seed uint64) triple {
	random := rand.NewPCG(seed, 0)
	return tripleOf(bits, func(int) uint64 { return random.Uint64() })
}

// onlyAt has one bit that differs from the rest.
func onlyAt(bits, bit int, rest uint64) triple {
	return tripleOf(bits, func(i int) uint64 { return rest ^ uint64(number(i == bit/64))<<(bit%64) })
}

// singleBits is how many random bits a call of an operation on single bits visits.
const singleBits = 4096

func compareBitsets(b *bench) error {
	for _, bits := range []int{256, 32768, 64 << 20} {
		for _, group := range []struct {
			operations func(bits int) []operation
			times      int
		}{{bitOperations, singleBits}, {rangeOperations, 1}, {algebraOperations, 1}, {searchOperations, 1}, {copyOperations, 1}} {
			for _, op := range group.operations(bits) {
				op.work = "bitset: " + op.work
				if err := b.compareOperation(op, format.Count(bits)+" bits", group.times, nearlyAsFast); err != nil {
					return err
				}
			}
		}
		if err := checkChanges(bits); err != nil {
			return err
		}
	}
	return nil
}

// checkChanges compares the bits after the operations that give no answer.
func checkChanges(bits int) error {
	x, y := randomTriple(bits, 1), randomTriple(bits, 2)
	for _, op := range slices.Concat(combinations(x, y), ranges(x, bits)[:2]) {
		op.ours()
		if op.bitsAndBlooms(); !slices.Equal(x.ours.Words(), x.theirs.Words()) {
			return fmt.Errorf("%s: the bits differ", op.work)
		}
	}
	return nil
}

func bitOperations(bits int) []operation {
	random, places := rand.New(rand.NewPCG(3, 0)), make([]uint32, singleBits)
	for i := range places {
		places[i] = uint32(random.IntN(bits))
	}
	x := randomTriple(bits, 1)
	return append(readsAndSets(x.ours, x.theirs, x.kelindar, places), clearsAndFlips(x.ours, x.theirs, x.kelindar, places)...)
}

// Each library's loops are written out, so that none pays for an indirect call on each bit.
func readsAndSets(ours *bitset.Bitset, theirs *bitsandblooms.BitSet, kelindar *bitmap.Bitmap, places []uint32) []operation {
	return []operation{{"Get", func() (n int) {
		for _, i := range places {
			n += number(ours.Get(int(i)))
		}
		return n
	}, func() (n int) {
		for _, i := range places {
			n += number(theirs.Test(uint(i)))
		}
		return n
	}, func() (n int) {
		for _, i := range places {
			n += number(kelindar.Contains(i))
		}
		return n
	}}, {"Set", func() int {
		for _, i := range places {
			ours.Set(int(i))
		}
		return 0
	}, func() int {
		for _, i := range places {
			theirs.Set(uint(i))
		}
		return 0
	}, func() int {
		for _, i := range places {
			kelindar.Set(i)
		}
		return 0
	}}, {"TestAndSet", func() (n int) {
		for _, i := range places {
			n += number(ours.TestAndSet(int(i)))
		}
		return n
	}, func() (n int) {
		for _, i := range places {
			n += number(theirs.Test(uint(i)))
			theirs.Set(uint(i))
		}
		return n
	}, func() (n int) {
		for _, i := range places {
			n += number(kelindar.Contains(i))
			kelindar.Set(i)
		}
		return n
	}}}
}

func clearsAndFlips(ours *bitset.Bitset, theirs *bitsandblooms.BitSet, kelindar *bitmap.Bitmap, places []uint32) []operation {
	return []operation{{"Clear", func() int {
		for _, i := range places {
			ours.Clear(int(i))
		}
		return 0
	}, func() int {
		for _, i := range places {
			theirs.Clear(uint(i))
		}
		return 0
	}, func() int {
		for _, i := range places {
			kelindar.Remove(i)
		}
		return 0
	}}, {work: "Flip", ours: func() int {
		for _, i := range places {
			ours.Flip(int(i))
		}
		return 0
	}, bitsAndBlooms: func() int {
		for _, i := range places {
			theirs.Flip(uint(i))
		}
		return 0
	}}}
}

func rangeOperations(bits int) []operation {
	x, from, to := randomTriple(bits, 1), 3, bits-3
	rank := x.ours.Rank(to) - 1
	return append([]operation{
		{"Count", func() int { return x.ours.Count() }, func() int { return int(x.theirs.Count()) }, func() int { return x.kelindar.Count() }},
		{"CountRange", func() int { return x.ours.CountRange(from, to) }, func() int { return int(x.theirs.OnesBetween(uint(from), uint(to))) }, nil},
		{
			"Rank", func() int { return x.ours.Rank(to) }, func() int { return int(x.theirs.Rank(uint(to - 1))) },
			func() int { return x.kelindar.CountTo(uint32(to)) },
		},
		{"Select", func() int { i, _ := x.ours.Select(rank); return i }, func() int { return int(x.theirs.Select(uint(rank))) }, nil},
	}, ranges(x, bits)...)
}

// ranges leave out a few bits at each end. Where a peer has no such operation, it does the whole bitset.
func ranges(x triple, bits int) []operation {
	from, to := 3, bits-3
	clearAll := func() int { x.theirs.ClearAll(); return 0 }
	return []operation{
		{"FlipRange", func() int { x.ours.FlipRange(from, to); return 0 }, func() int { x.theirs.FlipRange(uint(from), uint(to)); return 0 }, nil},
		{"SetRange", func() int { x.ours.SetRange(from, to); return 0 }, func() int { x.theirs.SetRange(uint(from), uint(to)); return 0 }, nil},
		{"ClearRange", func() int { x.ours.ClearRange(from, to); return 0 }, clearAll, nil},
		{"Reset", func() int { x.ours.Reset(); return 0 }, clearAll, nil},
	}
}

func combinations(x, y triple) []operation {
	return []operation{
		{
			"Xor", func() int { x.ours.Xor(y.ours); return 0 }, func() int { x.theirs.InPlaceSymmetricDifference(y.theirs); return 0 },
			func() int { x.kelindar.Xor(*y.kelindar); return 0 },
		},
		{
			"AndNot", func() int { x.ours.AndNot(y.ours); return 0 }, func() int { x.theirs.InPlaceDifference(y.theirs); return 0 },
			func() int { x.kelindar.AndNot(*y.kelindar); return 0 },
		},
		{
			"Or", func() int { x.ours.Or(y.ours); return 0 }, func() int { x.theirs.InPlaceUnion(y.theirs); return 0 },
			func() int { x.kelindar.Or(*y.kelindar); return 0 },
		},
		{
			"And", func() int { x.ours.And(y.ours); return 0 }, func() int { x.theirs.InPlaceIntersection(y.theirs); return 0 },
			func() int { x.kelindar.And(*y.kelindar); return 0 },
		},
	}
}

func algebraOperations(bits int) []operation {
	x, y, same := randomTriple(bits, 1), randomTriple(bits, 2), randomTriple(bits, 1)
	opposite := tripleOf(bits, func(i int) uint64 { return ^x.ours.Words()[i] })
	scratch := make(bitmap.Bitmap, bits/64)
	counted := func(combine func(*bitmap.Bitmap, bitmap.Bitmap, ...bitmap.Bitmap)) func() int { // it has no count-only forms
		return func() int {
			copy(scratch, *x.kelindar)
			combine(&scratch, *y.kelindar)
			return scratch.Count()
		}
	}
	// The tests get the inputs on which they cannot stop early.
	return append([]operation{
		{"AndCount", func() int { return x.ours.AndCount(y.ours) }, func() int { return int(x.theirs.IntersectionCardinality(y.theirs)) }, counted((*bitmap.Bitmap).And)},
		{"AndNotCount", func() int { return x.ours.AndNotCount(y.ours) }, func() int { return int(x.theirs.DifferenceCardinality(y.theirs)) }, counted((*bitmap.Bitmap).AndNot)},
		{"OrCount", func() int { return x.ours.OrCount(y.ours) }, func() int { return int(x.theirs.UnionCardinality(y.theirs)) }, counted((*bitmap.Bitmap).Or)},
		{"XorCount", func() int { return x.ours.XorCount(y.ours) }, func() int { return int(x.theirs.SymmetricDifferenceCardinality(y.theirs)) }, counted((*bitmap.Bitmap).Xor)},
		{"Equal", func() int { return number(x.ours.Equal(same.ours)) }, func() int { return number(x.theirs.Equal(same.theirs)) }, nil},
		{"IsSubset", func() int { return number(x.ours.IsSubset(same.ours)) }, func() int { return number(same.theirs.IsSuperSet(x.theirs)) }, nil},
		{"Overlaps", func() int { return number(x.ours.Overlaps(opposite.ours)) }, func() int { return number(x.theirs.IntersectionCardinality(opposite.theirs) > 0) }, nil},
	}, combinations(x, y)...)
}

func searchOperations(bits int) []operation {
	x, last, first, lastClear := randomTriple(bits, 1), onlyAt(bits, bits-1, 0), onlyAt(bits, 0, 0), onlyAt(bits, bits-1, ^uint64(0))
	return []operation{{"All", func() (sum int) {
		for i := range x.ours.All() {
			sum += i
		}
		return sum
	}, func() (sum int) {
		for i := range x.theirs.EachSet() {
			sum += int(i)
		}
		return sum
	}, func() (sum int) {
		x.kelindar.Range(func(i uint32) { sum += int(i) })
		return sum
	}}, {work: "Next, through every bit", ours: func() (sum int) {
		for i, found := x.ours.Next(0); found; i, found = x.ours.Next(i + 1) {
			sum += i
		}
		return sum
	}, bitsAndBlooms: func() (sum int) {
		for i, found := x.theirs.NextSet(0); found; i, found = x.theirs.NextSet(i + 1) {
			sum += int(i)
		}
		return sum
	}}, {
		"Next, to the far end", func() int { i, _ := last.ours.Next(0); return i },
		func() int { i, _ := last.theirs.NextSet(0); return int(i) }, func() int { i, _ := last.kelindar.Min(); return int(i) },
	}, {
		"NextClear, to the far end", func() int { i, _ := lastClear.ours.NextClear(0); return i },
		func() int { i, _ := lastClear.theirs.NextClear(0); return int(i) }, func() int { i, _ := lastClear.kelindar.MinZero(); return int(i) },
	}, {
		"Previous, to the far end", func() int { i, _ := first.ours.Previous(bits); return i },
		func() int { i, _ := first.theirs.PreviousSet(uint(bits)); return int(i) }, func() int { i, _ := first.kelindar.Max(); return int(i) },
	}}
}

func copyOperations(bits int) []operation {
	x := randomTriple(bits, 1)
	sparse := tripleOf(bits, func(i int) uint64 { return uint64(number(i%8 == 0)) << 7 }) // bits-and-blooms cuts a longer String short
	var file bytes.Buffer
	must(x.kelindar.WriteTo(&file))
	ourData, theirData, text := must(x.ours.MarshalBinary()), must(x.theirs.MarshalBinary()), must(x.ours.MarshalJSON())
	binary, base64 := bitset.Field{Chars: bits}, bitset.Field{Encoding: bitset.Base64, Chars: bits}
	field := must(base64.Encode(x.ours))
	theirMarshal := func() int { return keepBytes(x.theirs.MarshalJSON()) }
	theirUnmarshal := func() int { b := new(bitsandblooms.BitSet); return keep(must(b, b.UnmarshalJSON(text))) }
	return []operation{
		{"New", func() int { return keep(bitset.New(bits)) }, func() int { return keep(bitsandblooms.New(uint(bits))) }, func() int {
			b := new(bitmap.Bitmap)
			b.Grow(uint32(bits - 1))
			return keep(b)
		}},
		{"FromWords", func() int { return keep(must(bitset.FromWords(x.ours.Words(), bits))) }, func() int { return keep(bitsandblooms.From(x.theirs.Words())) }, nil},
		{"Resize", func() int { b := new(bitset.Bitset); b.Resize(bits); return keep(b) }, func() int { return keep(new(bitsandblooms.BitSet).Set(uint(bits - 1))) }, nil},
		{"Clone", func() int { return keep(x.ours.Clone()) }, func() int { return keep(x.theirs.Clone()) }, func() int { return keep(new(x.kelindar.Clone(nil))) }},
		{"String", func() int { return len(sparse.ours.String()) }, func() int { return len(sparse.theirs.String()) }, nil},
		{"MarshalBinary", func() int { return keepBytes(x.ours.MarshalBinary()) }, func() int { return keepBytes(x.theirs.MarshalBinary()) }, func() int {
			data := bytes.NewBuffer(make([]byte, 0, file.Len()))
			must(x.kelindar.WriteTo(data))
			return keepBytes(data.Bytes(), nil)
		}},
		{
			"UnmarshalBinary", func() int { b := new(bitset.Bitset); return keep(must(b, b.UnmarshalBinary(ourData))) },
			func() int { b := new(bitsandblooms.BitSet); return keep(must(b, b.UnmarshalBinary(theirData))) },
			func() int { return keep(new(must(bitmap.ReadFrom(bytes.NewReader(file.Bytes()))))) },
		},
		{"MarshalJSON", func() int { return keepBytes(x.ours.MarshalJSON()) }, theirMarshal, nil},
		{"UnmarshalJSON", func() int { b := new(bitset.Bitset); return keep(must(b, b.UnmarshalJSON(text))) }, theirUnmarshal, nil},
		{"MarshalText", func() int { return keepBytes(x.ours.MarshalText()) }, theirMarshal, nil},
		{"UnmarshalText", func() int { b := new(bitset.Bitset); return keep(must(b, b.UnmarshalText(text[1:len(text)-1]))) }, theirUnmarshal, nil},
		{"Field.Encode, binary", func() int { return keepText(binary.Encode(x.ours)) }, func() int { return keepText(x.theirs.DumpAsBits(), nil) }, nil},
		{"Field.Encode, base64", func() int { return keepText(base64.Encode(x.ours)) }, theirMarshal, nil},
		{"Field.Decode, base64", func() int { return keep(must(base64.Decode(field, bits))) }, theirUnmarshal, nil},
	}
}
