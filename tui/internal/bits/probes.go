package bits

import (
	"fmt"
	"math"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// setterWidth is kept for a bit's mark and who set it.
const setterWidth = 16

// drawProbes gives each hash of the key a line: the hash, its bit, and who set that.
func (s *Screen) drawProbes(c canvas.Canvas, r *workbench.Reading) {
	probes := r.Probes
	if len(probes) > c.H && c.H > 0 {
		probes = probes[:c.H-1]
		pen := c.Line(c.H-1).Putf(canvas.Muted, "%d more ", len(r.Probes)-len(probes))
		for _, p := range r.Probes[len(probes):] {
			pen.Spans(glyphOf(widget.Probed(0, p.Set)))
		}
	}
	config := r.Request.Config
	indexWidth := max(len(format.Count(r.Bits-1)), len("bit"))
	sums, sumWidth := hashSums(config, probes, c.W-indexWidth-len(" > ")-setterWidth)
	if !s.panes.Shows(keyPane, hashPart) {
		sumWidth = 0
	}
	if len(probes) < c.H {
		c.Line(0).Cell(sumWidth, canvas.Muted, "hash").Number(indexWidth, canvas.Muted, "bit")
		c = c.Below(1)
	}
	for y, p := range probes {
		pen := c.Line(y)
		if sumWidth > 0 {
			pen.Number(sumWidth, canvas.Plain, sums[y]+" → ")
		}
		pen.Number(indexWidth, canvas.Bold, format.Count(p.Index)).Skip(1).Spans(glyphOf(widget.Probed(0, p.Set))).Skip(1)
		if config.Kind == bloom.Counting && p.Set {
			pen.Putf(canvas.Plain, "×%d ", p.Counter)
		}
		c.Row(y).OnClick(func(int, int) { s.showBit(p.Index) })
		s.drawSetter(pen, p, r.Request.Key)
	}
}

func (s *Screen) drawSetter(pen *canvas.Pen, p workbench.Probe, key string) {
	link := func(other string) {
		name := pen.Take(pen.Room())
		name.Text(0, 0, canvas.Plain, tail(other, name.W))
		name.OnClick(func(int, int) { s.bench.Key = other })
	}
	switch {
	case p.ClearedBy != "" && p.ClearedBy != key:
		pen.Put(canvas.Bad, "cleared with ")
		link(p.ClearedBy)
	case !p.Set:
		pen.Put(canvas.Bad, "clear")
	case p.SetBy == "":
		pen.Put(canvas.Muted, "set")
	case p.SetBy == key:
		pen.Put(canvas.Good, fitting(pen.Room(), "set by this key", "by this key"))
	default:
		pen.Put(canvas.Muted, fitting(pen.Room()-canvas.Width(p.SetBy), "set by ", "by "))
		link(p.SetBy)
	}
}

// hashSums writes how each hash selects its bit or, without the room, the hash alone. The width has room for an arrow, and is 0 if nothing fits.
func hashSums(c bloom.Config, probes []workbench.Probe, room int) (sums []string, width int) {
	for _, write := range []func(bloom.Config, bloom.Probe) string{hashSum, bareHash} {
		sums, width = nil, 0
		for _, p := range probes {
			sums = append(sums, write(c, p.Probe))
			width = max(width, canvas.Width(sums[len(sums)-1]))
		}
		if width <= room {
			return sums, width + canvas.Width(" → ")
		}
	}
	return nil, 0
}

func hashSum(c bloom.Config, p bloom.Probe) string {
	const laneBits = bloom.BlockBits / bloom.BlockHashes
	dividend, divided := c.Dividend(p.Hash)
	switch {
	case divided:
		return fmt.Sprintf("%d mod %d", dividend, c.Bits)
	case c.Kind == bloom.SplitBlock:
		return fmt.Sprintf("%d + %s × %d", p.Index/laneBits*laneBits, shareOfRange(c, p.Hash, laneBits, p.Index%laneBits), laneBits)
	case c.Kind == bloom.Scalable:
		return bareHash(c, p)
	}
	return fmt.Sprintf("%s × %d", shareOfRange(c, p.Hash, c.Bits, p.Index), c.Bits)
}

func bareHash(c bloom.Config, p bloom.Probe) string {
	if dividend, divided := c.Dividend(p.Hash); divided {
		return strconv.FormatUint(dividend, 10)
	}
	return shareOfRange(c, p.Hash, 1, 0)
}

// shareOfRange writes how far a hash is through its range, in enough digits for that share of so many slots to fall in the right one.
func shareOfRange(c bloom.Config, hash uint64, slots, slot int) (text string) {
	share := math.Ldexp(float64(hash), -c.HashWidth())
	for digits := max(len(strconv.Itoa(slots)), 3); digits <= 15; digits++ {
		text = strconv.FormatFloat(share, 'f', digits, 64)
		if rounded, _ := strconv.ParseFloat(text, 64); int(rounded*float64(slots)) == slot {
			break
		}
	}
	return text
}
