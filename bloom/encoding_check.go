package bloom

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
)

// An EncodingCheck watches the keys that fail a filter whose encoding is only assumed.
// If the guess is wrong, far more of them pass under the right one than chance allows.
type EncodingCheck struct {
	filter *Filter
	chance float64
	trials []*EncodingTrial
	looked int
	key    []byte
}

// An EncodingTrial is how the failed keys fared under another encoding. As an error, it says that this is the right one.
type EncodingTrial struct {
	Encoding Encoding
	// Of the Tried keys, Passed distinct ones passed. A false positive that is repeated is no more evidence.
	Tried, Passed int

	assumed Encoding
	passing map[string]bool
}

func (t *EncodingTrial) Error() string {
	return fmt.Sprintf("the filter's keys are %s, not %s: of %d that fail as %[2]s, %[4]d pass as %[1]s, which is far more than chance allows",
		t.Encoding, t.assumed, t.Tried, t.Passed)
}

const (
	// checkedKeys bounds the cost of a check.
	checkedKeys = 1 << 19
	// unlikely is the chance below which passes are not put down to luck: that of three in three at a rate of 1%.
	unlikely = 1e-5
)

// NewEncodingCheck returns a check of the filter's own [Encoding]. The filter must not change while it is used.
func NewEncodingCheck(f *Filter) *EncodingCheck {
	c := f.Config()
	// The schemes of other libraries pass more than their fill says, above all in small filters.
	check := &EncodingCheck{filter: f, chance: 1.5*f.Stats().Rate + 4/float64(c.Bits)}
	for _, e := range Encodings() {
		if e != c.Encoding {
			check.trials = append(check.trials, &EncodingTrial{Encoding: e, assumed: c.Encoding, passing: map[string]bool{}})
		}
	}
	return check
}

// Observe takes lines, and whether each passed. It returns an [*EncodingTrial] once the evidence is clear.
func (c *EncodingCheck) Observe(lines [][]byte, present []bool) error {
	for i := 0; i < len(lines) && c.looked < checkedKeys; i++ {
		if present[i] {
			continue
		}
		line := lines[i]
		c.looked++
		number, hex := spelledWith(line, &digits), spelledWith(line, &hexDigits) && len(bytes.TrimSpace(line))%2 == 0
		for _, t := range c.trials {
			// Asking first spares the making of an error for every line.
			if (number || !t.Encoding.IsNumber()) && (hex || t.Encoding != Hex) {
				c.try(t, line)
			}
		}
	}
	if best := c.Best(); best != nil && c.surprise(best) > -math.Log(unlikely) {
		return best
	}
	return nil
}

func (c *EncodingCheck) try(t *EncodingTrial, line []byte) {
	var err error
	if c.key, err = t.Encoding.Append(c.key[:0], line); err != nil {
		return
	}
	if t.Tried++; c.filter.Test(c.key) {
		t.passing[string(c.key)] = true
		t.Passed = len(t.passing)
	}
}

// Best returns the encoding with the most evidence for it, or nil if none has passed clearly more keys than usual.
// A nil check has none.
func (c *EncodingCheck) Best() *EncodingTrial {
	if c == nil {
		return nil
	}
	best := slices.MaxFunc(c.trials, func(a, b *EncodingTrial) int { return cmp.Compare(c.surprise(a), c.surprise(b)) })
	if c.surprise(best) < 2 {
		return nil
	}
	return best
}

// surprise is minus the logarithm of Chernoff's bound on the chance of so many passes.
func (c *EncodingCheck) surprise(t *EncodingTrial) float64 {
	passed, failed := float64(t.Passed), float64(t.Tried-t.Passed)
	share := passed / float64(max(t.Tried, 1))
	if share <= c.chance {
		return 0
	}
	surprise := passed * math.Log(share/c.chance)
	if failed > 0 {
		surprise += failed * math.Log((1-share)/(1-c.chance))
	}
	return surprise
}

var digits, hexDigits = alphabet("0123456789+- \t"), alphabet("0123456789abcdefABCDEF \t")

func alphabet(letters string) (has [256]bool) {
	for _, letter := range []byte(letters) {
		has[letter] = true
	}
	return has
}

func spelledWith(line []byte, has *[256]bool) bool {
	return !slices.ContainsFunc(line, func(b byte) bool { return !has[b] })
}
