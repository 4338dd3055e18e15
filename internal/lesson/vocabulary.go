package lesson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nearest"
)

// A Screen is one of the explorer's screens, by the name that a lesson gives it.
type Screen string

// The screens.
const (
	Network   Screen = "network"
	Bits      Screen = "bits"
	Relations Screen = "relations"
	Queue     Screen = "queue"
	Rank      Screen = "rank"
)

var screens = []Screen{Network, Bits, Relations, Queue, Rank}

// A command changes a sandbox. Its usage is its name and then its arguments, of which those in [] may be left out.
type command struct {
	usage string
	run   func(ctx context.Context, s *Sandbox, args []string) error
}

// A figure reads a value. Its usage is as a command's.
type figure struct {
	usage string
	read  func(e *evaluator, args []string) (Value, error)
}

// A setting is a command of one argument, and the figure that gives that back.
// During a task the learner must leave it alone, unless it is loose or the task's own change names it.
type setting struct {
	name string
	// A loose setting, such as a cursor, may move during any task. A display setting
	// changes only what is shown, and may move during any puzzle.
	loose, display bool
	get            func(snap Snapshot) Value
	set            func(s *Sandbox, text string) error
}

// A vocabulary is what a lesson can say about one screen.
type vocabulary struct {
	settings []setting
	commands []command
	figures  []figure
	// edits count the moves between two snapshots that no setting shows.
	edits []func(start, now Snapshot) int
}

// vocabularyOf returns a screen's own words, and then those about trust, which apply everywhere.
func vocabularyOf(screen Screen) (all vocabulary) {
	own := map[Screen]func() vocabulary{
		Network: networkWords, Bits: bitsWords, Relations: relationWords, Queue: queueWords, Rank: rankWords,
	}
	for _, v := range []vocabulary{own[screen](), trustWords()} {
		for _, s := range v.settings {
			all.commands = append(all.commands, command{s.name + " VALUE", func(_ context.Context, sandbox *Sandbox, args []string) error {
				return s.set(sandbox, args[0])
			}})
			all.figures = append(all.figures, figure{s.name, func(e *evaluator, _ []string) (Value, error) { return s.get(e.Snapshot), nil }})
		}
		all.settings = append(all.settings, v.settings...)
		all.commands = append(all.commands, v.commands...)
		all.figures = append(all.figures, v.figures...)
		all.edits = append(all.edits, v.edits...)
	}
	return all
}

// isFigure reports whether a word is the name of a figure on any screen.
func isFigure(name string) bool {
	return slices.ContainsFunc(screens, func(screen Screen) bool {
		return slices.ContainsFunc(vocabularyOf(screen).figures, func(f figure) bool { return strings.Fields(f.usage)[0] == name })
	})
}

func (s setting) isMove() bool { return !s.loose && !s.display }

func (s setting) form() string { return s.name }
func (c command) form() string { return c.usage }
func (f figure) form() string  { return f.usage }

// lookUp finds the command or figure that words name, and counts its arguments.
func lookUp[T interface{ form() string }](what string, among []T, words []string) (found T, err error) {
	var names []string
	for _, candidate := range among {
		usage := candidate.form()
		form := strings.Fields(usage)
		if names = append(names, form[0]); form[0] != words[0] {
			continue
		}
		if len(words) > len(form) || len(words) < len(form)-strings.Count(usage, "[") {
			return found, fmt.Errorf("write this as %q, with quotes round anything that has a space in it", usage)
		}
		return candidate, nil
	}
	return found, unknown(what, words[0], names)
}

func unknown(what, name string, known []string) error {
	return fmt.Errorf("%.40q is no %s%s", name, what, nearest.Clause(nearest.Names(name, known)))
}

// choose returns the choice that prints as text, with - for any space.
func choose[T any](text string, choices []T) (chosen T, err error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = spell(choice)
	}
	i := slices.Index(names, spell(text))
	if i < 0 {
		return chosen, fmt.Errorf("%.40q is not one of %s", text, strings.Join(names, ", "))
	}
	return choices[i], nil
}

func spell[T any](choice T) string {
	return strings.ReplaceAll(strings.ToLower(fmt.Sprint(choice)), " ", "-")
}

// named returns the value that has this name, where the names are in the order of the values.
func named[T ~int](text string, names []string) (T, error) {
	name, err := choose(text, names)
	return T(slices.Index(names, name)), err
}

// counter makes a setting of a whole number.
func counter(name string, get func(Snapshot) int, set func(*Sandbox, int) error) setting {
	return setting{name: name, get: func(snap Snapshot) Value { return count(get(snap)) }, set: func(s *Sandbox, text string) error {
		n, err := format.ParseCount(text)
		if err != nil {
			return err
		}
		return set(s, n)
	}}
}

// choice makes a setting of one among several things.
func choice[T any](name string, choices []T, get func(Snapshot) T, set func(*Sandbox, T) error) setting {
	return setting{name: name, get: func(snap Snapshot) Value { return word(spell(get(snap))) }, set: func(s *Sandbox, text string) error {
		chosen, err := choose(text, choices)
		if err != nil {
			return err
		}
		return set(s, chosen)
	}}
}

// oneOf makes a setting of a field whose values have names, in their order.
func oneOf[T ~int](name string, names []string, get func(Snapshot) T, field func(*Sandbox) *T) setting {
	return setting{name: name, get: func(snap Snapshot) Value { return word(names[get(snap)]) }, set: func(s *Sandbox, text string) (err error) {
		value, err := named[T](text, names)
		if err == nil {
			*field(s) = value
		}
		return err
	}}
}

// onOff makes a setting that is "off" or "on".
func onOff(name string, get func(Snapshot) bool, set func(*Sandbox, bool) error) setting {
	names := map[bool]string{false: "off", true: "on"}
	return choice(name, []string{"off", "on"}, func(snap Snapshot) string { return names[get(snap)] },
		func(s *Sandbox, text string) error { return set(s, text == "on") })
}

// loosely lets the learner move a setting during any task, as they must a cursor.
func loosely(s setting) setting {
	s.loose = true
	return s
}

// forDisplay marks a setting that changes only what is shown, and so is no move in a puzzle.
func forDisplay(s setting) setting {
	s.display = true
	return s
}

// computed makes a figure that picks its value from the result of some work.
func computed[T any](usage string, work func(e *evaluator, args []string) (T, error), pick func(T) Value) figure {
	return figure{usage, func(e *evaluator, args []string) (Value, error) {
		result, err := work(e, args)
		if err != nil {
			return Value{}, err
		}
		return pick(result), nil
	}}
}
