//go:build unix

package durability

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

type pair struct{ from, to string }

// statements is what a context should say: the weight of each statement.
type statements map[pair]int

// A change of weight 0 is a withdrawal.
type change struct {
	pair
	weight int
}

func (c change) line() string {
	switch {
	case c.weight > 0:
		return fmt.Sprintf("trust %s %s %d\n", c.from, c.to, c.weight)
	case c.weight < 0:
		return fmt.Sprintf("distrust %s %s %d\n", c.from, c.to, -c.weight)
	}
	return fmt.Sprintf("untrust %s %s\n", c.from, c.to)
}

func lines(changes []change) string {
	var text strings.Builder
	for _, c := range changes {
		text.WriteString(c.line())
	}
	return text.String()
}

// randomChanges favours a few users as targets, so that their changes have many followers to reach.
func randomChanges(random *rand.Rand, users, n int) []change {
	changes := make([]change, 0, n)
	for len(changes) < n {
		from, to := random.IntN(users), random.IntN(1+random.IntN(min(users, 400)))
		if from != to {
			weight := [...]int{1, 1, 1, 0, 0, -1}[random.IntN(6)] * (1 + random.IntN(1e6))
			changes = append(changes, change{pair{"u" + strconv.Itoa(from), "u" + strconv.Itoa(to)}, weight})
		}
	}
	return changes
}

func (s statements) apply(changes ...change) {
	for _, c := range changes {
		if s[c.pair] = c.weight; c.weight == 0 {
			delete(s, c.pair)
		}
	}
}

// catchUp applies changes until s equals stored, and reports whether it ever did.
func (s statements) catchUp(stored statements, changes []change) bool {
	differing := map[pair]bool{}
	compare := func(p pair) {
		if differing[p] = true; s[p] == stored[p] {
			delete(differing, p)
		}
	}
	for _, side := range []statements{s, stored} {
		for p := range side {
			compare(p)
		}
	}
	for ; len(differing) > 0 && len(changes) > 0; changes = changes[1:] {
		s.apply(changes[0])
		compare(changes[0].pair)
	}
	return len(differing) == 0
}

// stored reads a context back. One that does not exist says nothing.
func (d database) stored(context string) statements {
	d.t.Helper()
	s := statements{}
	if !strings.Contains("\n"+d.run("context", "list"), "\n"+context+"\t") {
		return s
	}
	_, rows, _ := strings.Cut(d.run("export", "-c", context), "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(row, "\t")
		weight, err := strconv.Atoi(cells[2])
		testkit.Must(d.t, err)
		s[pair{cells[0], cells[1]}] = weight
	}
	return s
}
