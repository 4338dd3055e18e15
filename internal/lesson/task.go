package lesson

import (
	"context"
	"slices"
	"strings"
)

// A Status is how far the learner is with a task.
type Status int

// The statuses.
const (
	Unfinished Status = iota
	// SettingMoved means that a setting is not as the task needs it.
	SettingMoved
	// Mistyped means that a goal wants a word, and has been given it with other capitals or with spaces around it.
	Mistyped
	// OverBudget means that the learner has made more moves than a puzzle allows.
	OverBudget
	// ClaimFailed means that the goals are met, but in a way that makes a claim of the text untrue.
	ClaimFailed
	Done
)

// A TaskResult is a status and, short of [Done], the figure that stands in the way.
type TaskResult struct {
	Status Status
	Figure string
	// Was is the value of a setting before the learner moved it, or the word that was mistyped.
	Is, Was Value
	// Moves is how many have been made and not taken back.
	Moves int
}

// CheckTask checks a step's task against the real state. One that takes a typed number is never [Done] here.
func (m Snapshot) CheckTask(ctx context.Context, step *Step) (TaskResult, error) {
	p := m.evaluator(ctx)
	result, err := p.checkTask(step)
	result.Moves = p.moves()
	return result, err
}

func (p *evaluator) checkTask(step *Step) (TaskResult, error) {
	for _, setting := range p.words.settings {
		was, held := p.held[setting.name]
		if is := setting.get(p.Snapshot); held && is != was {
			return TaskResult{Status: SettingMoved, Figure: setting.name, Is: is, Was: was}, nil
		}
	}
	switch {
	case step.Budget > 0 && p.moves() > step.Budget:
		return TaskResult{Status: OverBudget}, nil
	case len(step.goals) == 0:
		return TaskResult{}, nil
	}
	result, err := p.checkConditions(step.goals, Unfinished)
	if result.Status != Done {
		return result, err
	}
	return p.checkConditions(step.claims, ClaimFailed)
}

func (p *evaluator) checkConditions(conditions []formula, otherwise Status) (TaskResult, error) {
	for _, c := range conditions {
		if holds, is, err := p.holds(c); !holds {
			figure := strings.Join(p.withNotes(c.left.words), " ")
			if wanted := p.wordOf(*c.right); otherwise == Unfinished && c.operator == "=" && is.Unit == Word && strings.EqualFold(strings.TrimSpace(is.Word), wanted.Word) {
				return TaskResult{Status: Mistyped, Figure: figure, Is: is, Was: wanted}, err
			}
			return TaskResult{Status: otherwise, Figure: figure, Is: is}, err
		}
	}
	return TaskResult{Status: Done}, nil
}

// moves counts the settings that differ from the step's start, however far, and the edits that stand.
func (p *evaluator) moves() (moves int) {
	for _, setting := range p.words.settings {
		if setting.isMove() && setting.get(p.Snapshot) != setting.get(p.start) {
			moves++
		}
	}
	for _, edits := range p.words.edits {
		moves += edits(p.start, p.Snapshot)
	}
	return moves
}

// hold records the settings that are no part of the step's task.
func (s *Sandbox) hold(p *evaluator, step *Step) error {
	for _, name := range step.free.words {
		if _, err := lookUp("setting of the "+string(s.Screen)+" screen", p.words.settings, []string{name}); err != nil {
			return atLine(step.free.line, err)
		}
	}
	for _, setting := range p.words.settings {
		free := setting.loose || step.Puzzle && setting.display || slices.Contains(step.free.words, setting.name)
		if !free && !slices.ContainsFunc(step.change, func(o call) bool { return o.moves(setting.name) }) {
			s.held[setting.name] = setting.get(p.Snapshot)
		}
	}
	return nil
}

// sideEffects lists the settings that a command moves, where it is not named after them.
var sideEffects = map[string][]string{
	"add": {"keys"}, "next": {"keys"}, "remove": {"keys"}, "trial": {"keys"}, "empty": {"keys"}, "plan": {"bits", "hashes", "keys"}, "map": {"bits", "hashes", "keys"},
	"network": {"context", "viewer"},
}

func (o call) moves(setting string) bool {
	return o.words[0] == setting || slices.Contains(sideEffects[o.words[0]], setting)
}
