package main

import (
	bitsandblooms "github.com/bits-and-blooms/bloom/v3"
	parquet "github.com/parquet-go/parquet-go/bloom"
	"github.com/parquet-go/parquet-go/bloom/xxhash"

	"github.com/bloomvine/bloomvine/bloom"
)

// Each library's loops are written out, so that none pays for an indirect call on each key.

func ourFilter(kind bloom.Kind, calls func(*bloom.Filter) filterCalls) func(int) (filterCalls, error) {
	return func(keys int) (filterCalls, error) {
		plan, err := bloom.Solve(bloom.Plan{Kind: kind, Keys: keys, Rate: filterRate})
		if err != nil {
			return filterCalls{}, err
		}
		f, err := bloom.New(plan.Config())
		return calls(f), err
	}
}

func inBatches(f *bloom.Filter) filterCalls { return filterCalls{f.AddBatch, f.TestBatch} }

func oneByOne(f *bloom.Filter) filterCalls {
	return filterCalls{
		add: func(keys [][]byte) {
			for _, key := range keys {
				f.Add(key)
			}
		},
		test: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.Test(key)
			}
		},
	}
}

func bitsAndBloomsFilter(keys int) (filterCalls, error) {
	f := bitsandblooms.NewWithEstimates(uint(keys), filterRate)
	return filterCalls{
		add: func(keys [][]byte) {
			for _, key := range keys {
				f.Add(key)
			}
		},
		test: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.Test(key)
			}
		},
	}, nil
}

// parquetFilter gets our size, since parquet-go takes only whole bits a key. It adds in bulk, its fastest way.
func parquetFilter(keys int) (filterCalls, error) {
	plan, err := bloom.Solve(bloom.Plan{Kind: bloom.SplitBlock, Keys: keys, Rate: filterRate})
	f, hashes := make(parquet.SplitBlockFilter, plan.Bits/bloom.BlockBits), make([]uint64, chunkKeys)
	return filterCalls{
		add: func(keys [][]byte) {
			for i, key := range keys {
				hashes[i] = xxhash.Sum64(key)
			}
			f.InsertBulk(hashes[:len(keys)])
		},
		test: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.Check(xxhash.Sum64(key))
			}
		},
	}, err
}
