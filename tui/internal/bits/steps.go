package bits

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

func (s *Screen) stepCharacter(delta int) {
	key, err := s.bench.Setup().Hashed(s.bench.Key)
	if !s.try(err) {
		return
	}
	total, least := len(key.Working().Steps), 0
	if s.bench.View == workbench.AvalancheView {
		total, least = len(key.Avalanche().Bytes), 1
	}
	s.bench.SetStep(min(max(s.bench.Step(total)+delta, least), total))
}

// drawHashedKey heads a view of one key, and reports whether that key can be hashed.
func (s *Screen) drawHashedKey(c canvas.Canvas, view workbench.View) (workbench.HashedKey, bool) {
	key, err := s.bench.Setup().Hashed(s.bench.Key)
	s.drawKeyLine(c.Line(0).Right(canvas.Muted, " by the "+key.Config.Hash.String()+" hash"), viewPanes[view], key.Key)
	if err != nil {
		c.Below(1).Paragraph(canvas.Bad.Span(err.Error()))
	}
	return key, err == nil
}

func (s *Screen) drawSteps(c canvas.Canvas) (caption string) {
	key, ok := s.drawHashedKey(c, workbench.StepsView)
	if !ok {
		return ""
	}
	working := key.Working()
	shown, toBit := s.bench.Step(len(working.Steps)), hashToBit(key, working)
	below := c.Below(2)
	if len(working.Steps) == 0 {
		below.Paragraph(slices.Concat([]canvas.Span{
			canvas.Muted.Span("This hash multiplies and shifts the key's bytes, too often to follow here. It gives\n"),
			canvas.Bold.Span(format.Count(working.Hash) + "\n\n"),
		}, toBit)...)
		return "the toy and java hashes show each step"
	}
	rows := min(len(working.Steps), max(below.H-len(canvas.Wrap(c.W, toBit...))-2, 1))
	first := max(shown-rows, 0)
	overflowed := drawStepRows(below, working, first, first+rows, shown)
	if shown == len(working.Steps) {
		below.Below(rows + 2).Paragraph(toBit...)
	}
	if overflowed {
		caption = "* cut to 32 bits; "
	}
	return caption + fmt.Sprintf("step %d of %d", shown, len(working.Steps))
}

// drawStepRows draws a heading and some of the steps, with the sums of those that are shown.
func drawStepRows(c canvas.Canvas, w bloom.Working, first, end, shown int) (overflowed bool) {
	char, code, sum, times := "letter", "place", "sum so far + place", ""
	if w.Multiplier != 1 {
		times = fmt.Sprintf(" × %d", w.Multiplier)
		char, code, sum = "char", "code", "hash so far"+times+" + code"
	}
	hashWidth, codeWidth := 0, 0
	for _, step := range w.Steps[first:end] {
		hashWidth, codeWidth = max(hashWidth, len(strconv.FormatInt(step.After, 10))), max(codeWidth, len(strconv.Itoa(step.Code)))
	}
	hashWidth = max(hashWidth, len(strconv.FormatInt(w.Steps[first].Before, 10)))
	charWidth, codeColumn := len(char)+1, max(len(code), codeWidth)+2
	if sumWidth := 2*hashWidth + canvas.Width(times+" +  = *") + codeWidth; charWidth+codeColumn+sumWidth > c.W {
		char, code, charWidth, codeColumn = "", "", 3, 0 // the code is in the sum too
	}
	c.Line(0).Cell(charWidth, canvas.Muted, char).Cell(codeColumn, canvas.Muted, code).Put(canvas.Muted, sum)
	for i := first; i < end; i++ {
		step, pen := w.Steps[i], c.Line(1+i-first)
		if i >= shown {
			pen.Put(canvas.Muted, step.Char)
			continue
		}
		result := canvas.Plain
		if i == shown-1 {
			result = canvas.Accent | canvas.Bold
		}
		pen.Cell(charWidth, canvas.Bold, step.Char).Cell(codeColumn, canvas.Plain, fmt.Sprintf("%*d", codeWidth, step.Code)).
			Putf(canvas.Plain, "%*d%s + %*d = ", hashWidth, step.Before, times, codeWidth, step.Code).Putf(result, "%*d", hashWidth, step.After)
		if step.After != step.Before*int64(w.Multiplier)+int64(step.Code) {
			pen.Put(canvas.Warn, "*")
			overflowed = true
		}
	}
	return overflowed
}

// hashToBit says the rule, and then does the sum.
func hashToBit(key workbench.HashedKey, w bloom.Working) []canvas.Span {
	c, slots, slot, unit := key.Config, key.Config.Bits, key.Bit(), "bit"
	if c.Kind == bloom.SplitBlock {
		slots, slot, unit = slots/bloom.BlockBits, slot/bloom.BlockBits, "block"
	}
	var rule, sum string
	if dividend, divided := c.Dividend(w.Hash); divided {
		if rule = "Divide"; dividend != w.Hash || c.Hash == bloom.Java && int32(w.Hash) < 0 {
			rule = "Drop the sign, divide"
		}
		rule += fmt.Sprintf(" by the %s, and keep the remainder:", format.Counted(slots, unit))
		sum = fmt.Sprintf("%d = %d × %d + %d", dividend, dividend/uint64(slots), slots, slot)
	} else {
		share := shareOfRange(c, w.Hash, slots, slot)
		rounded, _ := strconv.ParseFloat(share, 64)
		rule = fmt.Sprintf("That is %s of the way from 0 to 2^%d. Go as far through the %s:", share, c.HashWidth(), format.Counted(slots, unit))
		sum = fmt.Sprintf("%s × %d = %.2f", share, slots, math.Floor(rounded*float64(slots)*100+1e-6)/100)
	}
	return []canvas.Span{
		canvas.Muted.Span(rule + "\n"), canvas.Plain.Span(sum + ", so "), (canvas.Accent | canvas.Bold).Span(unit + " " + format.Count(slot)),
	}
}
