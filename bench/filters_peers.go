package main

import (
	"sync"

	bitsandblooms "github.com/bits-and-blooms/bloom/v3"
	parquet "github.com/parquet-go/parquet-go/bloom"
	"github.com/parquet-go/parquet-go/bloom/xxhash"

	"github.com/bloomvine/bloomvine/bloom"
)

// Each library's loops are written out, so that none pays for an indirect call on each key.

// ourFilter does not tell a scalable filter how many keys will come.
func ourFilter(kind bloom.Kind, hash bloom.Hash, calls func(*bloom.Filter) filterCalls) func(int) (filterCalls, error) {
	return func(keys int) (filterCalls, error) {
		if kind == bloom.Scalable {
			keys = 0
		}
		f, err := plannedFilter(kind, hash, keys)
		return calls(f), err
	}
}

func plannedFilter(kind bloom.Kind, hash bloom.Hash, keys int) (*bloom.Filter, error) {
	format := bloom.NativeFormat
	if hash == bloom.BitsAndBlooms {
		format = bloom.BitsAndBloomsFormat
	}
	plan, err := format.Solve(bloom.Plan{Kind: kind, Keys: keys, Rate: filterRate})
	if err != nil {
		return nil, err
	}
	config := plan.Config()
	config.Hash = hash
	return bloom.New(config)
}

func inBatches(f *bloom.Filter) filterCalls {
	return filterCalls{f.AddBatch, f.TestBatch, f.TestAndAddBatch}
}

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
		testAndAdd: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.TestAndAdd(key)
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
		testAndAdd: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.TestAndAdd(key)
			}
		},
	}, nil
}

// onTwoGoroutines gives each half of the keys.
func onTwoGoroutines(test, testAndAdd func(key []byte) bool) filterCalls {
	split := func(call func([]byte) bool) func([][]byte, []bool) {
		return func(keys [][]byte, present []bool) {
			var working sync.WaitGroup
			for _, half := range [][2]int{{0, len(keys) / 2}, {len(keys) / 2, len(keys)}} {
				working.Go(func() {
					for i := half[0]; i < half[1]; i++ {
						present[i] = call(keys[i])
					}
				})
			}
			working.Wait()
		}
	}
	unwanted := make([]bool, chunkKeys)
	return filterCalls{func(keys [][]byte) { split(testAndAdd)(keys, unwanted) }, split(test), split(testAndAdd)}
}

func concurrently(f *bloom.Filter) filterCalls {
	shared := bloom.NewConcurrent(f)
	return onTwoGoroutines(shared.Test, shared.TestAndAdd)
}

// lockedFilter is how bits-and-blooms' manual says to share a filter.
func lockedFilter(keys int) (filterCalls, error) {
	f := bitsandblooms.NewWithEstimates(uint(keys), filterRate)
	var mu sync.RWMutex
	return onTwoGoroutines(func(key []byte) bool {
		mu.RLock()
		defer mu.RUnlock()
		return f.Test(key)
	}, func(key []byte) bool {
		mu.Lock()
		defer mu.Unlock()
		return f.TestAndAdd(key)
	}), nil
}

// parquetFilter gets our size, since parquet-go takes only whole bits a key. It adds in bulk, its fastest way.
func parquetFilter(keys int) (filterCalls, error) { return parquetCalls(keys, true) }

func parquetFilterByKey(keys int) (filterCalls, error) { return parquetCalls(keys, false) }

func parquetCalls(keys int, inBulk bool) (filterCalls, error) {
	plan, err := bloom.Solve(bloom.Plan{Kind: bloom.SplitBlock, Keys: keys, Rate: filterRate})
	f, hashes := make(parquet.SplitBlockFilter, plan.Bits/bloom.BlockBits), make([]uint64, chunkKeys)
	calls := filterCalls{
		add: func(keys [][]byte) {
			for _, key := range keys {
				f.Insert(xxhash.Sum64(key))
			}
		},
		test: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				present[i] = f.Check(xxhash.Sum64(key))
			}
		},
		testAndAdd: func(keys [][]byte, present []bool) {
			for i, key := range keys {
				hash := xxhash.Sum64(key)
				present[i] = f.Check(hash)
				f.Insert(hash)
			}
		},
	}
	if inBulk {
		calls.add = func(keys [][]byte) {
			for i, key := range keys {
				hashes[i] = xxhash.Sum64(key)
			}
			f.InsertBulk(hashes[:len(keys)])
		}
	}
	return calls, err
}
