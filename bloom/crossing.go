package bloom

import "slices"

// A crossing finds the keys at which each figure of a summary first passes a limit.
type crossing struct {
	limit  float64
	result *Capacity

	keys   int     // at the last observation
	last   summary // likewise
	within [len(summary{})]int
	passed [len(summary{})]bool
}

// observe shows every crossing the errors at so many keys, and returns those that need more.
func observe(crossings []*crossing, keys int, now summary, final bool) []*crossing {
	return slices.DeleteFunc(crossings, func(c *crossing) bool {
		c.advance(keys, now)
		if !final && slices.Contains(c.passed[:], false) {
			return false
		}
		found := c.within[mean]
		*c.result = Capacity{
			Theory: c.result.Theory, Keys: found, Low: min(c.within[unlucky], found), High: max(c.within[lucky], found),
			Done: true, AtLeast: !c.passed[mean],
		}
		return true
	})
}

func (c *crossing) advance(keys int, now summary) {
	for i := range now {
		switch {
		case c.passed[i]:
		case now[i] <= c.limit:
			c.within[i] = keys
		default:
			along := (c.limit - c.last[i]) / (now[i] - c.last[i])
			c.within[i], c.passed[i] = c.keys+int(along*float64(keys-c.keys)), true
		}
	}
	c.keys, c.last = keys, now
}
