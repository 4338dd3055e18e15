package around

import (
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A form is one way to draw the nodes.
type form struct {
	// boxed nodes have a border, and take three rows. The others are one row in reverse.
	boxed bool
	// wide stretches a node that is alone in its layer, so that its lines need no rows to bend in.
	wide bool
	// labelled keeps a column free for the layers' labels.
	labelled bool
}

// forms are tried in order.
var forms = []form{
	{boxed: true, labelled: true}, {boxed: true, wide: true, labelled: true},
	{labelled: true}, {wide: true, labelled: true},
	{}, {wide: true},
}

func (f form) border() int {
	if f.boxed {
		return 1
	}
	return 0
}

func (f form) margin() int {
	if f.labelled {
		return labelWidth
	}
	return 0
}

const (
	labelWidth  = 10
	longestName = 32
	// widestGap keeps a few nodes together in a wide pane, and directGap holds a line and its head.
	widestGap, directGap = 9, 4
	portPitch            = 2
)

// shortestName is how far a name may be cut. A label may need part of the name after it.
func shortestName(names *naming.Directory) int {
	if names.HasLabels() {
		return 13
	}
	return 10
}

// mayFit is a quick test that spares the search for an order.
func (l *Layout) mayFit(names *naming.Directory, size canvas.Size) bool {
	return 2*len(l.layers)-1 <= size.H && l.measure(names, size.W, shortestName(names))
}

// measure gives each item its width. Each layer takes the first length for its names with which it fits a room, and it reports whether all do.
func (l *Layout) measure(names *naming.Directory, room int, lengths ...int) bool {
	for _, r := range l.layers {
		if !slices.ContainsFunc(lengths, func(length int) bool {
			for _, it := range r.items {
				it.measure(l.form, names, length)
			}
			_, width := r.offsets(1)
			return width <= room
		}) {
			return false
		}
	}
	return true
}

func (it *item) measure(f form, names *naming.Directory, length int) {
	if it.passage() {
		it.width = 1
		return
	}
	it.text = names.Fit(it.Name, length)
	if it.Note != "" && f.boxed {
		it.text += " " + it.Note
	}
	it.width = max(canvas.Width(it.text)+2, portPitch*max(len(it.ports[top]), len(it.ports[bottom]))-1)
	it.setMargins(f)
}

// setMargins makes room beside a node for its border, its note and what is written below it.
func (it *item) setMargins(f form) {
	overhang, note := canvas.SpansWidth(it.Below)-it.width, canvas.Width(it.Note)
	if f.boxed {
		note = f.border()
	}
	it.left, it.right = max(f.border(), overhang/2), max(note, overhang-overhang/2)
}

// offsets returns the x of each item when the layer is packed with a gap, and the width that it then takes.
func (r *layer) offsets(gap int) (offsets []int, width int) {
	for i, it := range r.items {
		switch {
		case i == 0:
		case r.items[i-1].joined:
			width += max(gap, directGap)
		case it.passage() || r.items[i-1].passage():
			width += min(gap, directGap)
		case len(it.Below) > 0:
			width += max(gap, 2)
		default:
			width += gap
		}
		offsets = append(offsets, width+it.left)
		width += it.left + it.width + it.right
	}
	return offsets, width
}

func (l *Layout) widest(gap int) (widest int) {
	for _, r := range l.layers {
		_, width := r.offsets(gap)
		widest = max(widest, width)
	}
	return widest
}

// place gives each item and each port its column, and reports whether they fit a width.
func (l *Layout) place(names *naming.Directory, width int) bool {
	room := width - l.form.margin()
	// Boxes are not worth cutting a name for.
	lengths := []int{longestName, 24, 20, 16, shortestName(names)}
	if l.form.boxed {
		lengths = lengths[:2]
	}
	if !l.measure(names, room, lengths...) {
		return false
	}
	gap := widestGap
	for gap > 1 && l.widest(gap) > width-labelWidth {
		gap--
	}
	l.balance(gap, room)
	l.setPorts()
	l.W = width
	return l.centre()
}

func (it *item) middle() float64 { return float64(it.x) + float64(it.width)/2 }

// balance moves each item towards the middle of its neighbours.
func (l *Layout) balance(gap, room int) {
	// A layer of few items spreads out as far as the widest does.
	gaps, widest := make([]int, len(l.layers)), l.widest(gap)
	for n, r := range l.layers {
		for gaps[n] = gap; gaps[n] < widestGap; gaps[n]++ {
			if _, width := r.offsets(gaps[n] + 1); width > widest*3/4 {
				break
			}
		}
		offsets, width := r.offsets(gaps[n])
		for i, it := range r.items {
			it.x = (room-width)/2 + offsets[i]
		}
	}
	for range 3 {
		for n, r := range slices.Backward(l.layers) {
			r.approachNeighbours(gaps[n], room)
		}
	}
}

// approachNeighbours is isotonic regression: items that would overlap move as one run, to the mean of what they want.
func (r *layer) approachNeighbours(gap, room int) {
	type run struct{ items, shifts float64 }
	var runs []run
	offsets, width := r.offsets(gap)
	for i, it := range r.items {
		wanted := 0.0
		for _, other := range it.neighbours {
			wanted += (other.middle() - it.middle()) / float64(len(it.neighbours))
		}
		next := run{1, wanted + float64(it.x-offsets[i])}
		for n := len(runs) - 1; n >= 0 && runs[n].shifts/runs[n].items > next.shifts/next.items; n-- {
			next, runs = run{next.items + runs[n].items, next.shifts + runs[n].shifts}, runs[:n]
		}
		runs = append(runs, next)
	}
	i := 0
	for _, one := range runs {
		for range int(one.items) {
			r.items[i].x = offsets[i] + min(max(int(math.Round(one.shifts/one.items)), 0), room-width)
			i++
		}
	}
}

// setPorts centres the ends on each item, and then moves those whose segment can run straight.
func (l *Layout) setPorts() {
	for _, r := range l.layers {
		for _, it := range r.items {
			for _, ports := range it.ports {
				for i, e := range ports {
					e.column = it.x + (it.width-1-portPitch*(len(ports)-1))/2 + portPitch*i
				}
			}
		}
	}
	for _, r := range l.layers {
		if l.form.wide && len(r.items) == 1 && !r.items[0].passage() {
			r.items[0].stretch(l.form)
		}
	}
	for range 2 { // one that has moved may have made room for another
		for _, s := range l.segments() {
			if !s.level() {
				s.straighten()
			}
		}
	}
}

// stretch widens an item until each of its ends faces the other end of its segment.
func (it *item) stretch(f form) {
	first, end := it.x, it.x+it.width
	for _, e := range slices.Concat(it.ports[:]...) {
		e.column = e.other.column
		first, end = min(first, e.column-1), max(end, e.column+2)
	}
	it.x, it.width = first, end-first
	it.setMargins(f)
}

// leeway returns the columns between which an end can move.
func (e *end) leeway() (low, high int) {
	low, high = e.x, e.x+e.width-1
	for _, ports := range e.ports {
		i := slices.Index(ports, e)
		if i > 0 {
			low = ports[i-1].column + portPitch
		}
		if i >= 0 && i+1 < len(ports) {
			high = ports[i+1].column - portPitch
		}
	}
	return low, high
}

func (s *segment) straighten() {
	low, high := s.from.leeway()
	otherLow, otherHigh := s.to.leeway()
	if low, high = max(low, otherLow), min(high, otherHigh); low <= high {
		s.from.column = min(max(s.to.column, low), high)
		s.to.column = s.from.column
	}
}

// centre moves everything to the middle of the width, or as near as the labels allow, and reports whether it fits.
func (l *Layout) centre() bool {
	first, end := math.MaxInt, 0
	for _, r := range l.layers {
		last := r.items[len(r.items)-1]
		first, end = min(first, r.items[0].x-r.items[0].left), max(end, last.x+last.width+last.right)
	}
	spare := l.W - (end - first)
	shift := min(max(spare/2, labelWidth), spare) - first
	for _, r := range l.layers {
		for _, it := range r.items {
			it.x += shift
			for _, e := range slices.Concat(it.ports[:]...) {
				e.column += shift
			}
		}
	}
	return spare >= l.form.margin()
}
