package bloom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func dedupe(d *Deduper, text io.Reader) (kept []string, err error) {
	r := NewKeyReader(text, UTF8)
	r.KeepBlank = true
	err = d.Run(r, func(lines [][]byte) error {
		for _, line := range lines {
			kept = append(kept, string(line))
		}
		return nil
	})
	return kept, err
}

func TestDedupeKeepsTheFirstOfEachLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[ab ]{0,5}`), 0, 400).Draw(t, "lines")
		var want []string
		var text strings.Builder
		for _, line := range lines {
			if text.WriteString(line + "\n"); !slices.Contains(want, line) {
				want = append(want, line)
			}
		}
		var source io.Reader = strings.NewReader(text.String())
		if rapid.Bool().Draw(t, "slowly") {
			source = iotest.OneByteReader(source)
		}
		d := NewDeduper(must(New(Config{Kind: Scalable, Bits: 256, Hashes: 40})))
		if got, err := dedupe(d, source); err != nil || !slices.Equal(got, want) || d.Lines != len(lines) || d.Kept != len(want) {
			t.Fatalf("kept %q of %d, want %q: %v", got, d.Lines, want, err)
		}
	})
}

func numbers(n int) io.Reader {
	var text bytes.Buffer
	for i := range n {
		fmt.Fprintln(&text, i)
	}
	return &text
}

func TestLostBoundsTheNewLinesThatWereDropped(t *testing.T) {
	const lines = 200_000
	d := NewDeduper(must(NewScalable(0.01)))
	kept := must(dedupe(d, io.MultiReader(numbers(lines), numbers(lines))))
	if dropped := float64(lines - len(kept)); d.Lost() < dropped || d.Lost() > 2*dropped {
		t.Errorf("%v dropped, and it says %v", dropped, d.Lost())
	}
}

func TestALineThatCouldNotBeWrittenIsNotSeen(t *testing.T) {
	f, broken := must(NewScalable(1e-9)), errors.New("broken pipe")
	err := NewDeduper(f).Run(NewKeyReader(numbers(10), UTF8), func([][]byte) error { return broken })
	if !errors.Is(err, broken) || f.Stats().Set != 0 {
		t.Errorf("%v, %+v", err, f.Stats())
	}
}

func TestDedupeStopsBeforeAFixedFilterIsOverfull(t *testing.T) {
	f := must(NewFor(1000, 1e-6))
	kept, err := dedupe(NewDeduper(f), numbers(5000))
	if !errors.Is(err, ErrOverfull) || len(kept) != tolerated(1000) || !f.TestString(kept[len(kept)-1]) {
		t.Errorf("%d kept: %v", len(kept), err)
	}
}
