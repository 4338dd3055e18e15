package workbench

import (
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// A Request is everything that a [Reading] depends on.
type Request struct {
	Setup
	// Key is the key to examine, if not empty.
	Key    string
	Window Window
	// SmallSample settles for the smallest sample, because another request will follow at once.
	SmallSample bool
}

// A Window is a run of cells, each of which stands for PerCell bits.
type Window struct{ First, PerCell, Cells int }

// A Stage is the work that a [Reading] was taken during.
type Stage int

// The stages, in order.
const (
	Adding Stage = iota
	Tracing
	Measuring
	Finished
)

// A Reading is what the filter looked like at one moment. It does not change.
type Reading struct {
	Request Request
	Stage   Stage
	// Progress is the share of the stage that is done.
	Progress float64

	Additions
	// ExpectedUndercount is the share of the added keys that an ideal hash would have made collide.
	ExpectedUndercount float64
	Stats              bloom.Stats
	// Bits and Bytes are the filter's size now.
	Bits, Bytes int
	Parts       []Part
	// Flow is that of the setup's feed, if it has one.
	Flow Flow
	// Measured tries generated keys, and Outsiders those of the [Origin].
	Measured, Outsiders Sample
	// FalseNegatives are all there once the Stage is Finished.
	FalseNegatives FalseNegatives
	// Cells holds the number of set bits in each cell of the window. Where a cell is one bit, it holds its counter.
	Cells []int

	Verdict Verdict
	Probes  []Probe
	// WasRemoved says that the key was added and then removed.
	WasRemoved bool
	// Lookalike is a key in the filter that the examined one, which is not, may be a slip for.
	Lookalike string
	// KeyError says why the key cannot be hashed.
	KeyError error
	// PassesAs lists the other encodings under which the key passes, if it fails under one that is only assumed.
	PassesAs []bloom.Encoding
}

// PassingParts returns the places of the parts that pass the key.
func (r *Reading) PassingParts() (places []int) {
	for i, part := range r.Parts {
		if part.Passes {
			places = append(places, i)
		}
	}
	return places
}

// Theory returns the false-positive rate that an ideal hash gives with so many keys.
func (r *Reading) Theory() float64 { return r.Request.Config.Rate(r.Keys) }

// Passed returns some false positives, those among the outsiders first.
func (r *Reading) Passed() []string { return slices.Concat(r.Outsiders.Examples, r.Measured.Examples) }

// Error returns a measure as it was measured.
func (r *Reading) Error(m Measure) float64 {
	if m == Undercount {
		return r.Undercount()
	}
	return r.Measured.Rate()
}

// Exceeds reports whether a measure is so far above theory that the hash must be to blame.
func (r *Reading) Exceeds(m Measure) bool {
	// With few keys, the luck of the fill alone can multiply the rate, so that is allowed for.
	expected, tried := max(r.Theory(), r.Stats.Rate), r.Measured.Tried
	if m == Undercount {
		expected, tried = r.ExpectedUndercount, r.Added
	}
	return r.Error(m) > 1.25*expected+significantSigmas*math.Sqrt((expected+1/float64(tried))/float64(tried))
}

// AnySet returns the share of absent keys that find at least one of their bits set.
// That many lookups are wasted by a cache guard that skips only when all are clear.
func (r *Reading) AnySet() float64 {
	return 1 - math.Pow(1-r.Stats.Fill, float64(r.Request.Config.Hashes))
}

// A Probe is one bit of the examined key.
type Probe struct {
	bloom.Probe
	Counter int
	// SetBy is the first key that set the bit, or empty while none is known.
	SetBy string
	// ClearedBy is the key whose removal cleared it, if one did.
	ClearedBy string
}

// A Verdict is the truth about a key.
type Verdict int

// The verdicts.
const (
	NoKey Verdict = iota
	// Absent has a clear bit.
	Absent
	// Present was added.
	Present
	// FalsePositive was not added, yet finds all its bits set.
	FalsePositive
	// Maybe finds all its bits set, and is all that can be said while the keys are unknown or being traced.
	Maybe
	// Removed was added and then removed, and has a clear bit.
	Removed
	// FalseNegative was added and not removed, yet has a clear bit.
	FalseNegative
)

func (v Verdict) String() string {
	return [...]string{"no key", "surely absent", "present", "false positive", "may be present", "removed", "false negative"}[v]
}
