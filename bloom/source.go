package bloom

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Source makes keys for experiments. The same seed and index always give the
// same key, and a source is safe for concurrent use.
type Source interface {
	// Len is the number of distinct keys that AppendKey can make for a seed.
	Len() int
	// AppendKey appends key number i, counted from 0.
	AppendKey(dst []byte, seed uint64, i int) []byte
	// AppendAbsent appends a key that looks like the others but is none of them. Any i ≥ 0 will do.
	AppendAbsent(dst []byte, seed uint64, i int) []byte
}

// Shape is a built-in [Source].
type Shape uint8

const (
	// Random keys are 15 letters and digits.
	Random Shape = iota
	// Sequential keys are Salesforce ids that count up in base 62; with seed 0, from 003500000000001.
	Sequential
	// URLs are long and differ only in a few digits.
	URLs
	// Names are a first name and a number, such as Mia42: short enough to read.
	Names
)

var shapeNames = []string{Random: "random", Sequential: "sequential", URLs: "urls", Names: "names"}

// Shapes lists every shape.
func Shapes() []Shape { return values[Shape](shapeNames) }

// ParseShape is the inverse of [Shape.String].
func ParseShape(name string) (Shape, error) { return parse[Shape]("key shape", shapeNames, name) }

func (s Shape) String() string { return nameOf(s, shapeNames) }

// A shape numbers its keys below 2^41, and its absent keys from there up.
const (
	shapeKeys   = 1 << 40
	firstAbsent = 2 * shapeKeys
)

// Len implements [Source].
func (Shape) Len() int { return min(shapeKeys, math.MaxInt) }

// AppendKey implements [Source].
func (s Shape) AppendKey(dst []byte, seed uint64, i int) []byte {
	if s == Names {
		// Each first name comes once in a round, and each round has a hundred numbers of its own.
		round, turn := uint64(i)/namesEach, uint64(i)*13+scramble(seed)
		return appendName(dst, turn%namesEach, 100*round+scramble(scramble(^seed)+uint64(i))%100)
	}
	return s.appendNumbered(dst, scramble(seed)%shapeKeys+uint64(i)+1)
}

// AppendAbsent implements [Source]. Absent keys are scattered, because under a
// weak hash a run of neighbours would pass or fail together.
func (s Shape) AppendAbsent(dst []byte, seed uint64, i int) []byte {
	if s == Names {
		return appendName(dst, namesEach+uint64(i)%namesEach, scramble(seed)%100+uint64(i)/namesEach)
	}
	return s.appendNumbered(dst, firstAbsent+scramble(scramble(^seed)+uint64(i))>>16)
}

// The first namesEach of firstNames are for keys, and the rest for absent keys.
const namesEach = 32

var firstNames = strings.Fields(`
	Ada Ben Cai Dee Eli Fay Gus Hal Ida Jon Kim Lea Max Nia Oli Pia Raj Sam Tom Uma Val Wen Yan Zoe Ari Bea Cal Dov Eva Flo Gil Ivy
	Abe Bob Cat Dan Eve Fox Gia Hua Ian Joy Kai Lou Mia Ned Ora Pat Rex Sue Tia Ugo Vic Wes Yui Zed Amy Bao Col Dot Edi Fia Guy Isa`)

func appendName(dst []byte, name, number uint64) []byte {
	return strconv.AppendUint(append(dst, firstNames[name]...), number, 10)
}

func (s Shape) appendNumbered(dst []byte, n uint64) []byte {
	switch s {
	case Sequential:
		return appendBase62(append(dst, "0035"...), n, 11)
	case URLs:
		dst = strconv.AppendUint(append(dst, "https://example.com/reports/"...), n/16, 10)
		return strconv.AppendUint(append(dst, "?page="...), n%16+1, 10)
	default:
		// Eleven digits hold all 64 bits, which keeps the keys distinct; the first of them is at most L.
		return appendBase62(appendBase62(dst, scramble(^n), 4), scramble(n), 11)
	}
}

func appendBase62(dst []byte, n uint64, width int) []byte {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	start := len(dst)
	dst = slices.Grow(dst, width)[:start+width]
	for i := len(dst) - 1; i >= start; i-- {
		dst[i] = digits[n%62]
		n /= 62
	}
	return dst
}

// scramble is the SplitMix64 finaliser: one to one, and 0 stays 0.
func scramble(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// List is a [Source] of real keys, which must be distinct, and at least one.
// The seed picks where to start; their order is kept.
type List []string

// Len implements [Source].
func (l List) Len() int { return len(l) }

// AppendKey implements [Source].
func (l List) AppendKey(dst []byte, seed uint64, i int) []byte {
	return append(dst, l[(scramble(seed)>>1+uint64(i))%uint64(len(l))]...)
}

// AppendAbsent implements [Source], by giving a key a random ending.
func (l List) AppendAbsent(dst []byte, seed uint64, i int) []byte {
	return Random.AppendAbsent(append(l.AppendKey(dst, seed, i), '~'), seed, i)
}
