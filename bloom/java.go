package bloom

import (
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// JavaHashCode returns what Java's and Apex's String.hashCode return for s.
func JavaHashCode(s string) int32 { return javaHash([]byte(s), 31) }

// javaHash hashes UTF-8 text by its UTF-16 units. A byte that is not UTF-8 is a unit by itself.
func javaHash(key []byte, multiplier int32) int32 {
	var hash int32
	for i := 0; i < len(key); {
		unit, size := rune(key[i]), 1
		if unit >= utf8.RuneSelf {
			if r, n := utf8.DecodeRune(key[i:]); n > 1 {
				unit, size = r, n
			}
			if utf16.RuneLen(unit) == 2 {
				high, low := utf16.EncodeRune(unit)
				hash, unit = hash*multiplier+high, low
			}
		}
		hash = hash*multiplier + unit
		i += size
	}
	return hash
}

// javaUnits returns the units that [javaHash] takes in for one character.
func javaUnits(char []byte) []int {
	r, size := utf8.DecodeRune(char)
	if size == 1 {
		return []int{int(char[0])}
	} else if utf16.RuneLen(r) == 1 {
		return []int{int(r)}
	}
	high, low := utf16.EncodeRune(r)
	return []int{int(high), int(low)}
}

func (c *Config) probeJava(key []byte, visit probe) {
	for _, multiplier := range javaMultipliers()[:c.Hashes] {
		// In 32 bits, the absolute value of the smallest int would stay negative.
		hash := int64(javaHash(key, multiplier))
		if !visit(uint64(uint32(hash)), int(max(hash, -hash)%int64(c.Bits))) {
			return
		}
	}
}

// javaMultipliers returns a prime for each hash, from 31 up.
var javaMultipliers = sync.OnceValue(func() []int32 {
	var primes []int32
	for n := int32(31); len(primes) < MaxHashes; n += 2 {
		divisor := int32(3)
		for n%divisor != 0 {
			divisor += 2
		}
		if divisor == n {
			primes = append(primes, n)
		}
	}
	return primes
})
