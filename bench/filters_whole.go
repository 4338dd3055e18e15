package main

import (
	"bytes"
	"io"
	"math/rand/v2"

	bitsandblooms "github.com/bits-and-blooms/bloom/v3"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// halfFull returns a filter for so many keys with random bits, which cost the same to work on as those of real keys.
func halfFull(kind bloom.Kind, hash bloom.Hash, keys int) *bloom.Filter {
	f, random := must(plannedFilter(kind, hash, keys)), rand.NewPCG(1, 2)
	for i := range f.Bits().Len() / 64 {
		f.Bits().Words()[i] = random.Uint64()
	}
	return f
}

// compareWholeFilters times the operations that go through every bit.
func (b *bench) compareWholeFilters(keys int) error {
	ours, inTheirs := halfFull(bloom.Classic, bloom.XXH3, keys), halfFull(bloom.Classic, bloom.BitsAndBlooms, keys)
	blocks, other := halfFull(bloom.SplitBlock, bloom.XXH3, keys), ours.Clone()
	var file bytes.Buffer
	must(0, inTheirs.Write(&file, bloom.BitsAndBloomsFormat))
	theirFile, ourFile, theirs := bytes.Clone(file.Bytes()), must(ours.MarshalBinary()), new(bitsandblooms.BloomFilter)
	must(0, theirs.UnmarshalBinary(theirFile))
	theirOther, ourJSON, theirJSON := theirs.Copy(), must(ours.MarshalJSON()), must(theirs.MarshalJSON())

	write := func(f *bloom.Filter, format bloom.Format) func() int {
		return func() int { file.Reset(); return must(0, f.Write(&file, format)) }
	}
	// A file or a socket does not tell its length.
	stream := func(data []byte) io.Reader { return struct{ io.Reader }{bytes.NewReader(data)} }
	read := func(data []byte) func() int {
		return func() int { f, _, err := bloom.Read(stream(data)); return keep(must(f, err)) }
	}
	fromJSON := func(data []byte) func() int {
		return func() int { f := new(bloom.Filter); return keep(must(f, f.UnmarshalJSON(data))) }
	}
	theirWrite := func() int { file.Reset(); must(theirs.WriteTo(&file)); return 0 }
	theirRead := func() int { f := new(bitsandblooms.BloomFilter); must(f.ReadFrom(stream(theirFile))); return keep(f) }
	theirStats := func() int { return number(theirs.ApproximatedSize() > 0) }
	theirFromJSON := func() int { f := new(bitsandblooms.BloomFilter); return keep(must(f, f.UnmarshalJSON(theirJSON))) }
	for _, op := range []operation{
		{"NewFor", func() int { return keep(must(bloom.NewFor(keys, filterRate))) }, func() int { return keep(bitsandblooms.NewWithEstimates(uint(keys), filterRate)) }, nil},
		{"New", func() int { return keep(must(bloom.New(ours.Config()))) }, func() int { return keep(bitsandblooms.New(theirs.Cap(), theirs.K())) }, nil},
		{"Stats", func() int { return number(ours.Stats().Keys > 0) }, theirStats, nil},
		{"Stats, split-block", func() int { return number(blocks.Stats().Keys > 0) }, theirStats, nil},
		{"Clone", func() int { return keep(ours.Clone()) }, func() int { return keep(theirs.Copy()) }, nil},
		{"Equal", func() int { return number(ours.Equal(other)) }, func() int { return number(theirs.Equal(theirOther)) }, nil},
		{"Union", func() int { return must(0, ours.Union(other)) }, func() int { return must(0, theirs.Merge(theirOther)) }, nil},
		{"Intersect", func() int { return must(0, ours.Intersect(other)) }, func() int { theirs.BitSet().InPlaceIntersection(theirOther.BitSet()); return 0 }, nil},
		{"Write", write(ours, bloom.NativeFormat), theirWrite, nil},
		{"Write, their format", write(inTheirs, bloom.BitsAndBloomsFormat), theirWrite, nil},
		{"Read", read(ourFile), theirRead, nil},
		{"Read, their format", read(theirFile), theirRead, nil},
		{"MarshalBinary", func() int { return keepBytes(ours.MarshalBinary()) }, func() int { return keepBytes(theirs.MarshalBinary()) }, nil},
		{
			"UnmarshalBinary", func() int { f := new(bloom.Filter); return keep(must(f, f.UnmarshalBinary(ourFile))) },
			func() int { f := new(bitsandblooms.BloomFilter); return keep(must(f, f.UnmarshalBinary(theirFile))) }, nil,
		},
		{"MarshalJSON", func() int { return keepBytes(ours.MarshalJSON()) }, func() int { return keepBytes(theirs.MarshalJSON()) }, nil},
		{"UnmarshalJSON", fromJSON(ourJSON), theirFromJSON, nil},
		{"UnmarshalJSON, their format", fromJSON(theirJSON), theirFromJSON, nil},
		{"Reset", func() int { other.Reset(); return 0 }, func() int { theirOther.ClearAll(); return 0 }, nil},
	} {
		op.work = "filter: " + op.work
		if err := b.compareOperation(op, format.Count(keys)+" keys", 1, nearlyAsFast); err != nil {
			return err
		}
	}
	return nil
}
