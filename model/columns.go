package model

// columns hold statements as a [RowBlock] does.
type columns struct {
	to      []UserID
	weights []Weight
	times   []Time
}

func (c *columns) at(i int) Statement {
	s := Statement{To: c.to[i], Weight: DefaultWeight}
	if c.weights != nil {
		s.Weight = c.weights[i]
	}
	if c.times != nil {
		s.Time = c.times[i]
	}
	return s
}

func (c *columns) set(i int, s Statement) {
	if c.to[i] = s.To; c.weights != nil {
		c.weights[i] = s.Weight
	}
	if c.times != nil {
		c.times[i] = s.Time
	}
}

func newColumns(n int, weighted, timed bool) columns {
	c := columns{to: make([]UserID, n)}
	if weighted {
		c.weights = make([]Weight, n)
	}
	if timed {
		c.times = make([]Time, n)
	}
	return c
}

func (c *columns) truncate(n int) {
	c.to, c.weights, c.times = c.to[:n], c.weights[:min(n, len(c.weights))], c.times[:min(n, len(c.times))]
}
