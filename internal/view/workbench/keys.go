package workbench

import (
	"encoding/hex"
	"math"
	"runtime"
	"strconv"

	"github.com/sourcegraph/conc"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
)

// GeneratedKey returns the generated key that is added i-th, counted from 0.
func (s Setup) GeneratedKey(i int) string { return string(s.appendKey(nil, i)) }

// appendKey appends a generated key as one would type it. A filter of numbers gets numbers, whatever the shape.
func (s Setup) appendKey(dst []byte, i int) []byte {
	switch e := s.Config.Encoding; {
	case e.IsNumber():
		if i += int(s.Seed * 1_000_003 % MaxKeys); s.Shape != bloom.Sequential {
			i = scatter(i + 1)
		}
		return strconv.AppendInt(dst, int64(i), 10)
	case e == bloom.Hex:
		return s.appendHex(dst, s.Shape.AppendKey(nil, s.Seed, i))
	default:
		return s.Shape.AppendKey(dst, s.Seed, i)
	}
}

// appendAbsent is [Setup.appendKey] for keys that are never generated.
func (s Setup) appendAbsent(dst []byte, i int) []byte {
	switch e := s.Config.Encoding; {
	case e.IsNumber():
		return strconv.AppendInt(dst, int64(-scatter(i+1)), 10)
	case e == bloom.Hex:
		return s.appendHex(dst, s.Shape.AppendAbsent(nil, 0, i))
	default:
		return s.Shape.AppendAbsent(dst, 0, i)
	}
}

func (s Setup) appendHex(dst, key []byte) []byte {
	if s.Encoder() != bloom.Hex {
		dst = append(dst, parquetfilter.RawPrefix...)
	}
	return hex.AppendEncode(dst, key)
}

// Encoder returns how a typed key becomes bytes: by the filter's encoding, or as a Parquet column's type has it.
func (s Setup) Encoder() bloom.Encoder {
	if s.Origin != nil && s.Origin.keyType != nil && s.Config.Encoding == bloom.Hex {
		return s.Origin.keyType
	}
	return s.Config.Encoding
}

// scatter is one to one on the positive numbers of 32 bits, because its factor is odd.
func scatter(i int) int { return int(uint32(i) * 0x9e3779b1 & math.MaxInt32) }

// encode returns the bytes that are hashed for a key that was typed.
func (s Setup) encode(key string) ([]byte, error) { return s.Encoder().Append(nil, []byte(key)) }

// identity is the same for all the ways to write a key, such as 7 and 07.
func (s Setup) identity(key string) string {
	if s.Config.Encoding == bloom.UTF8 {
		return key
	}
	encoded, _ := s.encode(key) // no edit holds a key that cannot be encoded
	return string(encoded)
}

// A batch holds keys as they are written and as they are hashed, in memory that it uses again.
type batch struct {
	texts, keys [][]byte
	// picked is for whoever goes through the batch to mark some of its keys.
	picked []bool

	bytes []byte
}

// batchKeys is enough keys to be worth a goroutine, and few enough to stay in the cache.
const batchKeys = 4096

// fill makes the keys numbered from from up to to, and leaves out any that cannot be encoded.
func (b *batch) fill(encoding bloom.Encoder, from, to int, appendText func(dst []byte, i int) []byte) {
	b.bytes, b.texts, b.keys = b.bytes[:0], b.texts[:0], b.keys[:0]
	plain := encoding == bloom.UTF8
	for i := from; i < to; i++ {
		start := len(b.bytes)
		b.bytes = appendText(b.bytes, i)
		text, key := b.bytes[start:], b.bytes[start:]
		if !plain {
			both, err := encoding.Append(b.bytes, text)
			if err != nil {
				continue
			}
			b.bytes, key = both, both[len(b.bytes):]
		}
		b.texts, b.keys = append(b.texts, text), append(b.keys, key)
	}
	b.picked = append(b.picked[:0], make([]bool, len(b.keys))...)
}

// A generator makes keys on all cores, a batch on each.
type generator struct{ batches []batch }

// size returns the most keys that the generator makes at once.
func (g *generator) size() int {
	if g.batches == nil {
		g.batches = make([]batch, runtime.GOMAXPROCS(0))
	}
	return len(g.batches) * batchKeys
}

// generate returns the keys of a span in order. It calls then with each batch, on the core that made it.
func (g *generator) generate(s Setup, keys span, then func(*batch)) []batch {
	batches := g.batches[:(keys.to-keys.from+batchKeys-1)/batchKeys]
	var working conc.WaitGroup // it carries a panic back here, where the terminal can be restored
	for i := range batches {
		working.Go(func() {
			b, from := batches[i], keys.from+i*batchKeys // a copy, since neighbours share cache lines
			b.fill(s.Encoder(), from, min(from+batchKeys, keys.to), s.appendKey)
			then(&b)
			batches[i] = b
		})
	}
	working.Wait()
	return batches
}
