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

// A TaskResult is a status and, unless that is [Done], the figure that is not yet as the task needs it.
type TaskResult struct {
	Status Status
	Figure string
	// Was is the value of a setting before the learner moved it, or the word that was mistyped.
	Is, Was Value
	// Moves is how many have been made and not taken back.
	Moves int
}

// CheckTask checks a step's task against the real state. One that takes a typed number is never [Done] here.
func (snap Snapshot) CheckTask(ctx context.Context, step *Step) (TaskResult, error) {
	e := snap.evaluator(ctx)
	result, err := e.checkTask(step)
	result.Moves = e.moves()
	return result, err
}

func (e *evaluator) checkTask(step *Step) (TaskResult, error) {
	for _, setting := range e.words.settings {
		was, held := e.held[setting.name]
		if is := setting.get(e.Snapshot); held && is != was {
			return TaskResult{Status: SettingMoved, Figure: setting.name, Is: is, Was: was}, nil
		}
	}
	switch {
	case step.Budget > 0 && e.moves() > step.Budget:
		return TaskResult{Status: OverBudget}, nil
	case len(step.goals) == 0:
		return TaskResult{}, nil
	}
	result, err := e.checkConditions(step.goals, Unfinished)
	if result.Status != Done {
		return result, err
	}
	return e.checkConditions(step.claims, ClaimFailed)
}

func (e *evaluator) checkConditions(conditions []formula, otherwise Status) (TaskResult, error) {
	for _, c := range conditions {
		if holds, is, err := e.holds(c); !holds {
			figure := strings.Join(e.withNotes(c.left.words), " ")
			if wanted := e.wordOf(*c.right); otherwise == Unfinished && c.operator == "=" && is.Unit == Word && strings.EqualFold(strings.TrimSpace(is.Word), wanted.Word) {
				return TaskResult{Status: Mistyped, Figure: figure, Is: is, Was: wanted}, err
			}
			return TaskResult{Status: otherwise, Figure: figure, Is: is}, err
		}
	}
	return TaskResult{Status: Done}, nil
}

// moves counts the settings that differ from the step's start, however far, and the edits that stand.
func (e *evaluator) moves() (moves int) {
	for _, setting := range e.words.settings {
		if setting.isMove() && setting.get(e.Snapshot) != setting.get(e.start) {
			moves++
		}
	}
	for _, edits := range e.words.edits {
		moves += edits(e.start, e.Snapshot)
	}
	return moves
}

// hold records the settings that are no part of the step's task.
func (s *Sandbox) hold(e *evaluator, step *Step) error {
	for _, name := range step.free.words {
		if _, err := lookUp("setting of the "+string(s.Screen)+" screen", e.words.settings, []string{name}); err != nil {
			return atLine(step.free.line, err)
		}
	}
	for _, setting := range e.words.settings {
		free := setting.loose || step.Puzzle && setting.display || slices.Contains(step.free.words, setting.name)
		if !free && !slices.ContainsFunc(step.change, func(c call) bool { return c.moves(setting.name) }) {
			s.held[setting.name] = setting.get(e.Snapshot)
		}
	}
	return nil
}

// sideEffects lists the settings that a command moves, where it is not named after them.
var sideEffects = map[string][]string{
	"add": {"keys"}, "next": {"keys"}, "remove": {"keys"}, "trial": {"keys"}, "empty": {"keys"}, "plan": {"bits", "hashes", "keys"}, "map": {"bits", "hashes", "keys"},
	"network": {"context", "viewer"},
}

func (c call) moves(setting string) bool {
	return c.words[0] == setting || slices.Contains(sideEffects[c.words[0]], setting)
}
