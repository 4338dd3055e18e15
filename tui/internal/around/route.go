package around

import "slices"

// A channel is the rows between two layers. A segment runs from each end to its track, and along that.
type channel struct {
	segments []*segment
	tracks   int
	// above and below are the rows on each side of the tracks, which hold the heads.
	above, below int
}

func (c *channel) height() int { return c.above + c.tracks + c.below }

func (s *segment) span() (low, high int) {
	return min(s.from.column, s.to.column), max(s.from.column, s.to.column)
}

func (s *segment) ends() [2]*end { return [...]*end{&s.from, &s.to} }

// upper reports whether an end of the segment touches the layer above its channel.
func (s *segment) upper(e *end) bool { return e.layer == s.channel }

// route gives each segment a track, and reports whether it could.
func (l *Layout) route() bool {
	for i := range l.layers {
		c := &l.layers[i].below
		for tries := 0; !c.assignTracks(); tries++ {
			if tries == len(c.segments) || !c.nudge() {
				return false
			}
		}
		c.above, c.below = 0, 0
		for _, s := range c.segments {
			if s.last && s.upper(&s.to) {
				c.above = 1
			} else if s.last {
				c.below = 1
			}
		}
		// A cross alone has no direction, and a line that passes needs a cell.
		least := min(len(c.segments), 1)
		if slices.ContainsFunc(c.segments, func(s *segment) bool { return s.distrust }) {
			least = 2
		}
		c.above += max(least-c.height(), 0)
	}
	return true
}

const unassigned = -1

// assignTracks fills the channel from the top, each time with the segment that has least reason to lie lower.
// It fails if some segments would each have to lie above the next.
func (c *channel) assignTracks() bool {
	var waiting, placed []*segment
	for _, s := range c.segments {
		s.track = 0
		if s.from.column != s.to.column {
			s.track, waiting = unassigned, append(waiting, s)
		}
	}
	for c.tracks = 0; len(waiting) > 0; {
		i := highest(waiting)
		if i < 0 {
			return false
		}
		s := waiting[i]
		s.track = 0
		low, high := s.span()
		for _, other := range placed {
			if otherLow, otherHigh := other.span(); low <= otherHigh+1 && otherLow <= high+1 {
				s.track = max(s.track, other.track+1)
			}
		}
		c.tracks = max(c.tracks, s.track+1)
		waiting, placed = slices.Delete(waiting, i, i+1), append(placed, s)
	}
	return true
}

// highest returns the position of the segment that should lie above the others, or -1 if none may.
func highest(segments []*segment) int {
	best, least := -1, 0
	for i, s := range segments {
		regret := 0
		for _, other := range segments {
			regret += max(s.crossingsAbove(other)-other.crossingsAbove(s), 0)
		}
		if (best < 0 || regret < least) && !slices.ContainsFunc(segments, func(other *segment) bool { return other.endAbove(s) != nil }) {
			best, least = i, regret
		}
	}
	return best
}

// crossingsAbove counts the crossings of two segments if the track of s is the higher.
func (s *segment) crossingsAbove(other *segment) (n int) {
	within := func(e *end, s *segment) bool {
		low, high := s.span()
		return low < e.column && e.column < high
	}
	for i := range 2 {
		if e := s.ends()[i]; !s.upper(e) && within(e, other) {
			n++
		}
		if e := other.ends()[i]; other.upper(e) && within(e, s) {
			n++
		}
	}
	return n
}

// endAbove returns an upper end of s that is in the column of a lower end of other, if there is one.
// The two would then run together, unless s had the higher track.
func (s *segment) endAbove(other *segment) *end {
	for _, e := range s.ends() {
		for _, below := range other.ends() {
			if s.upper(e) && !other.upper(below) && e.column == below.column {
				return e
			}
		}
	}
	return nil
}

// nudge moves one end that kept a segment from a track to a column beside it, and reports whether it could.
func (c *channel) nudge() bool {
	taken := func(column int) bool {
		return slices.ContainsFunc(c.segments, func(s *segment) bool { return s.from.column == column || s.to.column == column })
	}
	for _, s := range c.segments {
		for _, other := range c.segments {
			e := s.endAbove(other)
			if e == nil || s.track != unassigned || other.track != unassigned {
				continue
			}
			for _, column := range [...]int{e.column - 1, e.column + 1} {
				if e.x <= column && column < e.x+e.width && !taken(column) {
					e.column = column
					return true
				}
			}
		}
	}
	return false
}

// stack gives each layer its row, and reports whether they fit a height. Spare rows make the lines longer.
func (l *Layout) stack(height int) bool {
	lengthen := func(rows func(*channel) *int, to int) {
		var short []*int
		for i := range l.layers {
			if c := &l.layers[i].below; len(c.segments) > 0 && *rows(c) < to {
				short = append(short, rows(c))
			}
		}
		for i := 0; i < len(short) && l.H+len(short) <= height; i++ {
			*short[i]++
		}
		l.setRows()
	}
	above, below := func(c *channel) *int { return &c.above }, func(c *channel) *int { return &c.below }
	l.setRows()
	lengthen(above, 1)
	lengthen(below, 2)
	if l.form.boxed {
		lengthen(above, 2)
	}
	return l.H <= height
}

func (l *Layout) setRows() {
	l.H = 0
	for i := range l.layers {
		r := &l.layers[i]
		r.y = l.H + l.form.border()
		l.H = r.y + 1 + l.form.border() + r.below.height()
		if r.hasNotesBelow() || r.below.height() == 0 && i < len(l.layers)-1 {
			l.H++
		}
	}
}
