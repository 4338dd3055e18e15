package learn

import (
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/bits"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/queue"
	"github.com/bloomvine/bloomvine/tui/internal/rank"
	"github.com/bloomvine/bloomvine/tui/internal/relations"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A sandboxScreen is a sandbox and the real screen that shows it.
type sandboxScreen struct {
	sandbox *lesson.Sandbox
	key     lesson.SandboxKey
	screen  screen.Screen
	// pictures has the one that each of the screen's views was last cut down to.
	pictures map[*pane.Set]lesson.Picture

	// first is the sandbox as the screen first showed it, and used is set by any of its keys or a click.
	first lesson.Snapshot
	used  bool
}

func (s *sandboxScreen) refresh(size canvas.Size) {
	if s.screen.Refresh(size); s.first == (lesson.Snapshot{}) {
		s.first = s.sandbox.Snapshot()
	}
}

func (s *sandboxScreen) use() { s.used = true }

// touched reports whether the learner has done anything to the sandbox, if only through the : line.
func (s *sandboxScreen) touched() bool { return s.used || s.sandbox.Snapshot() != s.first }

// solve makes the sandbox that of the pages after its task, as the learner has left it.
func (s *sandboxScreen) solve(key lesson.SandboxKey) {
	s.key, s.first, s.used = key, s.sandbox.Snapshot(), false
}

// format1Keys gives, for each key that has changed since the first release, the old key that a lesson in format 1 may name.
var format1Keys = map[lesson.Screen]map[string]string{
	lesson.Relations: {"&": "a"},
	lesson.Queue:     {"*": "d"},
	lesson.Rank:      {"A": "a", "m": "x"},
}

func (s *sandboxScreen) keys(step *lesson.Step) []screen.Group {
	groups := s.screen.Keys()
	for _, g := range groups {
		for i, b := range g.Bindings {
			for key, former := range format1Keys[s.sandbox.Screen] {
				if step.InFormat1() {
					b = b.Alias(key, former)
				}
			}
			g.Bindings[i] = b.Also(s.use)
		}
	}
	return groups
}

func newSandboxScreen(env *screen.Env, sandbox *lesson.Sandbox, key lesson.SandboxKey) *sandboxScreen {
	return &sandboxScreen{sandbox: sandbox, key: key, screen: newScreen(env, sandbox), pictures: map[*pane.Set]lesson.Picture{}}
}

func networkScreen(env *screen.Env, sandbox *lesson.Sandbox) screen.Screen {
	s := network.New(env, sandbox.Session)
	if sandbox.Selected != "" || sandbox.Profile != "" {
		s.Refresh(canvas.Size{}) // a screen forgets its selection when it first sees a context
	}
	if sandbox.Selected != "" {
		s.Select(sandbox.Selected)
	}
	if sandbox.Profile != "" {
		s.ShowProfile(sandbox.Profile)
	}
	return s
}

func newScreen(env *screen.Env, sandbox *lesson.Sandbox) screen.Screen {
	switch sandbox.Screen {
	case lesson.Bits:
		return bits.New(env, sandbox.Bench, nil)
	case lesson.Relations:
		return relations.New(env, sandbox.Relations)
	case lesson.Queue:
		return queueScreen(env, sandbox)
	case lesson.Rank:
		return rank.New(env, sandbox.Session, sandbox.Ranks)
	default:
		return networkScreen(env, sandbox)
	}
}

func queueScreen(env *screen.Env, sandbox *lesson.Sandbox) screen.Screen {
	s := queue.New(env, sandbox.Session)
	if sandbox.Lab != nil {
		s.UseLab(sandbox.Lab)
	}
	if panes := s.Panes(); panes != nil {
		panes.Focus([...]pane.Name{
			lesson.JobsPane: queue.JobsPane, lesson.CostsPane: queue.CostsPane, lesson.KeysPane: queue.KeysPane, lesson.GrowthPane: queue.CostsPane,
		}[sandbox.Pane])
	}
	if sandbox.Pane == lesson.GrowthPane {
		s.ShowGrowth()
	}
	return s
}
