package bloom

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
)

func BenchmarkFilter(b *testing.B) {
	const keys = 1_000_000
	added, absent, present := keysOf(Random, 1, keys), keysOf(Random, 2, keys), make([]bool, keys)
	for _, kind := range Kinds() {
		f := filled(must(Solve(Plan{Kind: kind, Keys: keys, Rate: 0.01})).Config(), added)
		each := func(call func([]byte) bool, keys [][]byte) func() {
			return func() {
				for _, key := range keys {
					call(key)
				}
			}
		}
		for _, work := range []struct {
			name string
			run  func()
		}{
			{"TestAndAdd", each(f.TestAndAdd, added)},
			{"TestPresent", each(f.Test, added)},
			{"TestAbsent", each(f.Test, absent)},
			{"AddBatch", func() { f.AddBatch(added) }},
			{"TestBatchPresent", func() { f.TestBatch(added, present) }},
			{"TestBatchAbsent", func() { f.TestBatch(absent, present) }},
		} {
			b.Run(fmt.Sprint(kind, "/", work.name), func(b *testing.B) { perKey(b, keys, work.run) })
		}
	}
}

func BenchmarkStream(b *testing.B) {
	const keys = 10_000_000
	var text []byte
	for i := range keys {
		text = append(Random.AppendKey(text, 1, i), '\n')
	}
	reader := func() *KeyReader { return NewKeyReader(bytes.NewReader(text), UTF8) }
	f := must(NewFor(keys, 0.01))
	b.Run("Count", func(b *testing.B) { perKey(b, keys, func() { must(reader().Count()) }) })
	b.Run("AddAll", func(b *testing.B) { perKey(b, keys, func() { must(f, f.AddAll(reader(), keys)) }) })
	counting := must(New(must(Solve(Plan{Kind: Counting, Keys: keys, Rate: 0.01})).Config()))
	b.Run("AddAllAndRemoveAll", func(b *testing.B) {
		perKey(b, keys, func() { must(counting, errors.Join(counting.AddAll(reader(), keys), counting.RemoveAll(reader()))) })
	})
	b.Run("Select", func(b *testing.B) {
		perKey(b, keys, func() { must(f, f.Select(reader(), true, func([][]byte) error { return nil })) })
	})
}

func perKey(b *testing.B, keys int, run func()) {
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*keys), "ns/key")
}
