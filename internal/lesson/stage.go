package lesson

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/model"
)

// A Stage is the state behind the screens of a lesson. It lives in memory, and
// must be closed. Like the states in it, it is for one goroutine.
type Stage struct {
	Screen Screen
	// Session is the lab's, once there is one.
	Session   *workspace.Session
	Bench     *workbench.Workbench
	Relations *workspace.Relations
	Ranks     *workspace.Ranks
	Lab       *workspace.FaultLab
	// The Network screen opens with Selected chosen in the map, if anybody, and the Queue screen on Pane.
	Selected model.Name
	Pane     Pane

	fork   *workspace.Session
	folder string
	pairs  [][2]string // event and member
	*opening
}

// An opening is what was true as a step began. It does not change after that.
type opening struct {
	notes map[string]Value
	// labels are the answers as they were offered.
	labels []Prose
	held   map[string]Value
}

func (l *Lesson) newStage(session *workspace.Session) *Stage {
	fork := session.Fork()
	return &Stage{
		Screen: Network, Session: fork, Bench: workbench.New(workbench.Starter()),
		Relations: workspace.NewRelations(fork), Ranks: workspace.NewRanks(),
		fork: fork, folder: l.Folder, opening: &opening{notes: map[string]Value{}},
	}
}

// Stage builds the stage for a cue, on a fork of the session, by playing the lesson up to there.
func (l *Lesson) Stage(ctx context.Context, session *workspace.Session, cue Cue) (*Stage, error) {
	s := l.newStage(session)
	for _, step := range l.Steps[:cue.step.Number] {
		err := s.open(ctx, step)
		if err == nil && (step != cue.step || cue.changed) {
			err = s.obey(ctx, step.change)
		}
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Close discards the stage. Nothing may still be reading it.
func (s *Stage) Close() error { return s.fork.Close() }

// open sets the stage for a step.
func (s *Stage) open(ctx context.Context, step *Step) error {
	if err := s.obey(ctx, step.setup); err != nil {
		return err
	}
	s.opening = &opening{notes: maps.Clone(s.notes), held: map[string]Value{}}
	p := s.Moment().probe(ctx)
	for _, n := range step.notes {
		if isFigure(n.name) {
			return Mistake{n.line, fmt.Sprintf("%q is a figure already; give the note another name", n.name)}
		}
		value, err := p.compute(n.formula)
		if err != nil {
			return err
		}
		s.notes[n.name] = value
	}
	for _, a := range step.answers {
		label, err := p.fill(a.label)
		if err != nil {
			return err
		}
		s.labels = append(s.labels, label)
	}
	s.hold(p, step)
	return nil
}

// hold records the settings that are no part of the step's task.
func (s *Stage) hold(p *probe, step *Step) {
	for _, setting := range p.words.settings {
		if !setting.loose && !slices.ContainsFunc(step.change, func(o order) bool { return o.moves(setting.name) }) {
			s.held[setting.name] = setting.get(p.Moment)
		}
	}
}

// sideEffects lists the settings that a command moves, where it is not named after them.
var sideEffects = map[string][]string{
	"add": {"keys"}, "next": {"keys"}, "empty": {"keys"}, "plan": {"bits", "hashes", "keys"}, "map": {"bits", "hashes", "keys"},
	"network": {"context", "viewer"},
}

func (o order) moves(setting string) bool {
	return o.words[0] == setting || slices.Contains(sideEffects[o.words[0]], setting)
}

func (s *Stage) obey(ctx context.Context, orders []order) error {
	for _, o := range orders {
		c, err := lookUp(fmt.Sprintf("command of the %s screen", s.Screen), vocabularyOf(s.Screen).commands, o.words)
		if err == nil {
			err = c.run(ctx, s, o.words[1:])
		}
		if err != nil {
			return atLine(o.line, err)
		}
	}
	return ctx.Err()
}
