package lesson

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bloomvine/bloomvine/internal/shellwords"
)

const maxChoices = 12

// A pick is a note whose value depends on the seed. The picks of one step take
// the same position among their choices, so that they can belong together.
type pick struct {
	line    int
	name    string
	choices []Value
}

func parsePick(line int, source string) (pick, error) {
	name, rest, named := cutName(source)
	words, err := shellwords.Split(rest)
	if !named || err == nil && (len(words) < 2 || len(words) > maxChoices) {
		err = fmt.Errorf(`a pick is one word, " = " and 2 to %d choices, as in "pick: crowd = 20 30 40"`, maxChoices)
	}
	p := pick{line: line, name: name}
	for _, text := range words {
		value, numeric := parseNumber(text)
		if !numeric {
			value = word(text)
		}
		p.choices = append(p.choices, value)
	}
	return p, err
}

func (s *Step) choices() int {
	if len(s.picks) == 0 {
		return 1
	}
	return len(s.picks[0].choices)
}

// Seeded returns the lesson with the picks that a seed makes. Capitals and spacing
// in the seed make no difference, since it is often a name. An empty one takes the first choices.
func (l *Lesson) Seeded(seed string) *Lesson {
	if seed = fold(seed); seed == "" {
		return l
	}
	return l.picking(func(step *Step) int {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", step.Number, seed))
		return int(binary.BigEndian.Uint16(sum[:]))
	})
}

// fold makes a name the same however it was typed.
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(name))), " ")
}

// Variants returns the lesson with its first choices, then its second, and so on until each has been taken.
func (l *Lesson) Variants() (variants []*Lesson) {
	most := 1
	for _, step := range l.Steps {
		most = max(most, step.choices())
	}
	for i := range most {
		variants = append(variants, l.picking(func(*Step) int { return i }))
	}
	return variants
}

func (l *Lesson) picking(position func(*Step) int) *Lesson {
	varied := *l
	varied.picked = map[*Step]int{}
	for _, step := range l.Steps {
		varied.picked[step] = position(step) % step.choices()
	}
	return &varied
}
