module github.com/bloomvine/bloomvine/bench

go 1.26.0

replace github.com/bloomvine/bloomvine => ../

require (
	github.com/bits-and-blooms/bitset v1.30.3
	github.com/bits-and-blooms/bloom/v3 v3.7.2
	github.com/bloomvine/bloomvine v0.0.0
	github.com/dustin/go-humanize v1.1.0
	github.com/kelindar/bitmap v1.5.5
	github.com/parquet-go/parquet-go v0.34.1
)

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/kelindar/simd v1.2.0 // indirect
	github.com/klauspost/cpuid/v2 v2.3.0 // indirect
	github.com/parquet-go/bitpack v1.1.1 // indirect
	github.com/twmb/murmur3 v1.2.2 // indirect
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
