package bloom

import (
	"slices"
	"testing"
)

func TestJavaHashCodeAndItsIndex(t *testing.T) {
	for _, c := range []struct {
		key   string
		hash  int32
		index int
	}{
		{"", 0, 0}, {"hello", 99162322, 6354}, {"Aa", 2112, 2112}, {"BB", 2112, 2112}, {"😀", 1772899, 3427},
		{"003500000000001", -1910643569, 7025}, {"polygenelubricants", -2147483648, 0},
	} {
		probe := must(New(Config{Hash: Java, Bits: 32768, Hashes: 1})).Probes([]byte(c.key))[0]
		if JavaHashCode(c.key) != c.hash || int32(probe.Hash) != c.hash || probe.Index != c.index {
			t.Errorf("%q: hash %d, probe %+v", c.key, JavaHashCode(c.key), probe)
		}
	}
}

func TestJavaIndexOfTheSmallestIntIsInRange(t *testing.T) {
	got := Config{Hash: Java, Bits: 1000, Hashes: 1}.AppendIndexes(nil, []byte("polygenelubricants"))
	if want := 2147483648 % 1000; got[0] != want {
		t.Errorf("index %d, want %d", got[0], want)
	}
}

func TestJavaMultipliersArePrimes(t *testing.T) {
	if got := javaMultipliers()[:6]; !slices.Equal(got, []int32{31, 37, 41, 43, 47, 53}) {
		t.Error(got)
	}
}

func TestJavaLosesHalfOfSequentialIDs(t *testing.T) {
	const ids = 660
	for hash, want := range map[Hash][2]float64{Java: {0.4, 0.6}, XXH3: {0, 0.03}} {
		f := filled(Config{Hash: hash, Bits: 32768, Hashes: 1}, keysOf(Sequential, 0, ids))
		if lost := 1 - float64(f.Stats().Set)/ids; lost < want[0] || lost > want[1] {
			t.Errorf("%s loses %v", hash, lost)
		}
	}
}
