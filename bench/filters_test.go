package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	bitsandblooms "github.com/bits-and-blooms/bloom/v3"
	parquet "github.com/parquet-go/parquet-go/bloom"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

// keysOfEveryLength reach each branch of the hash functions.
func keysOfEveryLength(seed uint64, n int) [][]byte {
	keys := make([][]byte, n)
	for i := range keys {
		keys[i] = []byte(strings.Repeat(string(bloom.Random.AppendKey(nil, seed, i)), 20)[:i%300])
	}
	return keys
}

func filterOfKeys(t *testing.T, format bloom.Format, plan bloom.Plan, hash bloom.Hash, keys [][]byte) *bloom.Filter {
	t.Helper()
	plan, err := format.Solve(plan)
	testkit.Must(t, err)
	config := plan.Config()
	config.Hash = hash
	f, err := bloom.New(config)
	testkit.Must(t, err)
	f.AddBatch(keys)
	return f
}

func TestBitsAndBloomsWritesTheSameFileAndAnswersAlike(t *testing.T) {
	for _, plan := range []bloom.Plan{{Keys: 3, Rate: 0.5}, {Keys: 100, Rate: 1e-9}, {Keys: 777, Rate: 0.1}, {Keys: 5000, Rate: 0.01}} {
		keys, theirs := keysOfEveryLength(1, plan.Keys), bitsandblooms.NewWithEstimates(uint(plan.Keys), plan.Rate)
		for _, key := range keys {
			theirs.Add(key)
		}
		var ourFile, theirFile bytes.Buffer
		if _, err := theirs.WriteTo(&theirFile); err != nil {
			t.Fatal(err)
		}
		ours := filterOfKeys(t, bloom.BitsAndBloomsFormat, plan, bloom.BitsAndBlooms, keys)
		if err := ours.Write(&ourFile, bloom.BitsAndBloomsFormat); err != nil || !bytes.Equal(ourFile.Bytes(), theirFile.Bytes()) {
			t.Fatalf("%+v: the files differ; %v", plan, err)
		}
		read, format, err := bloom.Read(&theirFile)
		if err != nil || format != bloom.BitsAndBloomsFormat {
			t.Fatalf("%+v: read as %s; %v", plan, format, err)
		}
		for _, key := range keysOfEveryLength(2, 5000) {
			if read.Test(key) != theirs.Test(key) {
				t.Fatalf("%+v: the answers for %q differ", plan, key)
			}
		}
	}
}

func TestBitsAndBloomsReadsOurJSONAndWeReadTheirs(t *testing.T) {
	keys, theirs := keysOfEveryLength(1, 777), bitsandblooms.NewWithEstimates(777, 0.01)
	for _, key := range keys {
		theirs.Add(key)
	}
	want, err := json.MarshalIndent(theirs, "", "  ")
	testkit.Must(t, err)
	ours, format, err := bloom.ReadWhole(bytes.NewReader(want))
	testkit.Must(t, err)
	var file bytes.Buffer
	var back bitsandblooms.BloomFilter
	testkit.Must(t, errors.Join(ours.Write(&file, format), json.Unmarshal(file.Bytes(), &back)))
	if !back.Equal(theirs) || !ours.Equal(filterOfKeys(t, format, bloom.Plan{Keys: 777, Rate: 0.01}, bloom.BitsAndBlooms, keys)) {
		t.Error("the filters differ")
	}
	ourBits, err := json.Marshal(ours.Bits())
	testkit.Must(t, err)
	if theirBits, err := json.Marshal(theirs.BitSet()); err != nil || !bytes.Equal(ourBits, theirBits) {
		t.Errorf("the bitsets' JSON differs; %v", err)
	}
}

func TestBitsAndBloomsPicksTheSameSizes(t *testing.T) {
	for keys := 1; keys < 1e9; keys = keys*3/2 + 1 {
		for digits := 0.1; digits < 12; digits += 0.3 {
			rate := math.Pow(10, -digits)
			plan, err := bloom.BitsAndBloomsFormat.Solve(bloom.Plan{Keys: keys, Rate: rate})
			if bits, hashes := bitsandblooms.EstimateParameters(uint(keys), rate); err != nil || plan.Bits != int(bits) || plan.Hashes != int(hashes) {
				t.Fatalf("%+v, %v; want %d bits and %d hashes", plan, err, bits, hashes)
			}
		}
	}
}

func TestParquetSetsTheSameBitsAndAnswersAlike(t *testing.T) {
	for _, n := range []int{1, 100, 5000} {
		keys := keysOfEveryLength(1, n)
		ours := filterOfKeys(t, bloom.NativeFormat, bloom.Plan{Kind: bloom.SplitBlock, Keys: n, Rate: 0.05}, bloom.XXH64, keys)
		theirs := make(parquet.SplitBlockFilter, ours.Config().Bits/bloom.BlockBits)
		for _, key := range keys {
			theirs.Insert(parquet.XXH64{}.Sum64(key))
		}
		if blocks, err := binary.Append(nil, binary.LittleEndian, ours.Bits().Words()); err != nil || !bytes.Equal(blocks, theirs.Bytes()) {
			t.Fatalf("%d keys: the blocks differ; %v", n, err)
		}
		for _, key := range keysOfEveryLength(2, 5000) {
			if ours.Test(key) != theirs.Check(parquet.XXH64{}.Sum64(key)) {
				t.Fatalf("%d keys: the answers for %q differ", n, key)
			}
		}
	}
}
