package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/model"
)

// A Sandbox is the state behind the screens of a lesson. It lives in memory, and
// must be closed. Like the states in it, it is for one goroutine.
type Sandbox struct {
	Screen Screen
	// Session is the lab's, once there is one.
	Session   *session.Session
	Bench     *workbench.Workbench
	Relations *relationsview.State
	Ranks     *rankview.State
	Lab       *lab.FaultLab
	// The Network screen opens with Selected chosen in the map, or on the Profile of a user, and the Queue screen on Pane.
	Selected, Profile model.Name
	Pane              Pane

	fork   *session.Session
	folder string
	picked map[*Step]int
	pairs  [][2]string // event and member
	*stepStart
}

// A stepStart is what was true as a step began. It does not change after that.
type stepStart struct {
	notes map[string]Value
	// labels are the answers as they were offered, and targets their numbers, if they are typed.
	labels, hints []Prose
	targets       []target
	// start is what moves are counted from.
	start Snapshot
	// held has the settings that the learner must leave alone.
	held    map[string]Value
	format2 bool
}

func (l *Lesson) newSandbox(sess *session.Session) *Sandbox {
	fork := sess.Fork()
	return &Sandbox{
		Screen: Network, Session: fork, Bench: workbench.New(workbench.Starter()),
		Relations: relationsview.New(fork), Ranks: rankview.New(),
		fork: fork, folder: l.Folder, picked: l.picked, stepStart: &stepStart{notes: map[string]Value{}},
	}
}

// Sandbox builds the sandbox for a key, on a fork of the session, by playing the lesson up to there.
func (l *Lesson) Sandbox(ctx context.Context, sess *session.Session, key SandboxKey) (*Sandbox, error) {
	s := l.newSandbox(sess)
	for _, step := range l.Steps[:key.step.Number] {
		err := s.open(ctx, step)
		if err == nil && (step != key.step || key.changed) {
			err = s.run(ctx, step.change)
		}
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Close discards the sandbox. Nothing may still be reading it.
func (s *Sandbox) Close() error { return s.fork.Close() }

// open prepares the sandbox for a step.
func (s *Sandbox) open(ctx context.Context, step *Step) error {
	s.stepStart = &stepStart{notes: maps.Clone(s.notes), held: map[string]Value{}, format2: step.format2}
	for _, p := range step.picks {
		s.notes[p.name] = p.choices[s.picked[step]]
	}
	if err := s.run(ctx, step.setup); err != nil {
		return err
	}
	s.start = s.Snapshot()
	e := s.start.evaluator(ctx)
	for _, n := range step.notes {
		if err := s.keep(e, n); err != nil {
			return err
		}
	}
	return cmp.Or(s.offer(e, step), s.hold(e, step))
}

// keep makes a note. A note hides any figure of the same name, so that adding a figure breaks no lesson.
// But "rate = rate" is refused, since its author would expect {rate} to go on changing.
func (s *Sandbox) keep(e *evaluator, n note) error {
	if _, noted := s.notes[n.name]; !noted && slices.Contains(n.words, n.name) && isFigure(n.name) {
		return Mistake{n.line, fmt.Sprintf("%q is a figure already; give the note another name", n.name)}
	}
	value, err := e.compute(n.formula)
	s.notes[n.name] = value
	return err
}

// offer computes the answers and hints, which stay as they are whatever the learner does.
func (s *Sandbox) offer(e *evaluator, step *Step) (err error) {
	for _, a := range step.answers {
		label, err := e.fill(a.label)
		if err != nil {
			return err
		}
		s.labels = append(s.labels, label)
	}
	for _, t := range step.hints {
		hint, err := e.fill(t)
		if err != nil {
			return err
		}
		s.hints = append(s.hints, hint)
	}
	if step.TakesNumber() {
		s.targets, err = e.computeTargets(step)
	}
	return err
}

func (s *Sandbox) run(ctx context.Context, calls []call) error {
	for _, c := range calls {
		if err := s.runOne(ctx, c); err != nil {
			return atLine(c.line, err)
		}
	}
	return ctx.Err()
}

func (s *Sandbox) runOne(ctx context.Context, c call) error {
	if c.source != "" {
		e := s.Snapshot().evaluator(ctx)
		source, err := expand(c.line, c.source, func(f formula) (string, error) {
			typed, err := e.typed(f)
			return shellwords.Quote(typed), err
		})
		if err != nil {
			return err
		}
		if c.words, err = shellwords.Split(source); err != nil {
			return err
		}
	}
	found, err := lookUp(fmt.Sprintf("command of the %s screen", s.Screen), vocabularyOf(s.Screen).commands, c.words)
	if err != nil {
		return err
	}
	return found.run(ctx, s, c.words[1:])
}
