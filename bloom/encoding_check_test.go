package bloom

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func checkAgainst(f *Filter, lines [][]byte) error {
	present := make([]bool, len(lines))
	f.TestBatch(lines, present)
	return NewEncodingCheck(f).Observe(lines, present)
}

func TestAWrongEncodingIsNamedAndLuckIsNot(t *testing.T) {
	spell := func(from, to int) (lines [][]byte) {
		for i := from; i < to; i++ {
			lines = append(lines, fmt.Append(nil, i))
		}
		return lines
	}
	for _, encoding := range []Encoding{UTF16LE, Int32, Int64, Int32BE, Int64BE} {
		f := must(New(Config{Hash: Guava, Bits: 9600, Hashes: 7, EncodingAssumed: true}))
		must(0, f.AddAll(NewKeyReader(numbers(1000), encoding), 0))
		// A tenth of these are in the filter.
		trial, named := errors.AsType[*EncodingTrial](checkAgainst(f, spell(980, 1180)))
		if !named || trial.Encoding != encoding {
			t.Errorf("%s: %v", encoding, trial)
		}
		absent := spell(1000, 21_000)
		lucky := absent[slices.IndexFunc(absent, func(line []byte) bool { return f.Test(must(encoding.Append(nil, line))) })]
		if err := errors.Join(checkAgainst(f, slices.Repeat([][]byte{lucky}, 100)), checkAgainst(f, absent)); err != nil {
			t.Errorf("%s: %v", encoding, err)
		}
	}
}
