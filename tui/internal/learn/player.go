package learn

import (
	"cmp"
	"context"
	"time"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

const longestOutgoing = 200 * time.Millisecond

// A player takes the learner through one lesson. Keys only move it to another
// page; refresh then builds the sandbox that the page needs, and renders the page.
type player struct {
	*Screen
	lesson *lesson.Lesson
	at     int
	// choice is the answer under the cursor.
	choice   int
	attempts map[*lesson.Step]*attempt
	number   widget.Prompt
	// solved is the last page that the learner reached by doing a task.
	solved int

	building *screen.Task
	reading  *screen.Query
	closed   bool
	// empty stands in for the sandbox's session until there is one.
	empty   *session.Session
	current *sandboxScreen
	// outgoing is drawn until the sandbox has read what it shows, or outgoingTimer fires, so that nothing flickers.
	outgoing      *sandboxScreen
	outgoingTimer *screen.Timer
	// rebuild asks for a new sandbox, though its key is the same.
	rebuild bool

	shown result
	// missing is what the page points at, and the last frame did not show.
	missing []string
}

// A result is what was worked out for one page.
type result struct {
	at       int
	rendered lesson.RenderedPage
	task     lesson.TaskResult
	err      error
}

func newPlayer(s *Screen, l *lesson.Lesson) *player {
	return &player{
		Screen: s, lesson: l, choice: lesson.NoAnswer, attempts: map[*lesson.Step]*attempt{}, solved: -1,
		building: s.env.Task(), reading: s.env.Query(), outgoingTimer: s.env.Timer(),
		empty: s.session.Fork(), shown: result{at: -1},
	}
}

func (p *player) page() lesson.Page { return p.lesson.Pages[p.at] }

func (p *player) session() *session.Session {
	if p.current == nil {
		return p.empty
	}
	return p.current.sandbox.Session
}

// sandboxFits reports whether the sandbox is the one that the page needs.
func (p *player) sandboxFits() bool {
	return p.current != nil && p.current.key == p.page().SandboxKey() && !p.rebuild
}

// ready reports whether what is on screen belongs to the page.
func (p *player) ready() bool { return p.shown.at == p.at && (p.sandboxFits() || p.shown.err != nil) }

// interactive reports whether the keys and the mouse go to the sandbox's screen.
func (p *player) interactive() bool {
	kind := p.page().Kind
	return (kind == lesson.Task || kind == lesson.Play) && p.sandboxFits() && p.ready()
}

// turn goes to a page, or past the last one to the list.
func (p *player) turn(to int) {
	if to == len(p.lesson.Pages) {
		p.finish()
		return
	}
	p.at, p.choice = to, lesson.NoAnswer
	p.number.Close()
	p.attempt(p.page().Step).hint = 0
	p.record(lesson.Event{Action: lesson.Reached, Page: to + 1})
	if to == len(p.lesson.Pages)-1 {
		p.record(lesson.Event{Action: lesson.Finished})
		p.keep(p.lesson, lesson.Record{Finished: true})
	} else {
		p.keep(p.lesson, lesson.Record{Step: p.page().Step.Number, Edition: p.lesson.Edition})
	}
}

func (p *player) refresh(size canvas.Size) {
	if p.sandboxFits() {
		p.current.arrange(p.page().Picture)
	}
	if p.current != nil {
		size.H = max(size.H-p.panelRows(size), 0)
		p.current.refresh(size)
	}
	if !p.sandboxFits() {
		p.build()
		return
	}
	if p.read(); !p.env.Busy() {
		p.discard()
	}
	// A line that is still being typed may meet the goal by chance, and would be left open.
	if p.interactive() && !p.reading.Running() && p.shown.task.Status == lesson.Done && p.current.screen.Input() == nil {
		p.solve()
		p.current.solve(p.page().SandboxKey())
		p.current.arrange(p.page().Picture)
		p.current.refresh(size)
		p.read()
	}
}

// build is never cancelled, since a sandbox that nobody receives would not be closed.
func (p *player) build() {
	if p.building.Running() || p.shown.at == p.at && p.shown.err != nil && !p.rebuild {
		return
	}
	p.reading.Reset()
	l, at, key, sess := p.lesson.Seeded(p.seed), p.at, p.page().SandboxKey(), p.Screen.session
	type built struct {
		sandbox *lesson.Sandbox
		err     error
	}
	screen.Run(p.building, func(ctx context.Context) (built, error) {
		sandbox, err := l.Sandbox(ctx, sess, key)
		return built{sandbox, err}, nil
	}, func(b built) {
		switch p.rebuild = false; {
		case b.err != nil:
			p.setAside()
			p.shown = result{at: at, rendered: lesson.RenderedPage{Page: l.Pages[at], Guess: lesson.NoGuess}, err: b.err}
		case p.closed:
			p.env.Release(b.sandbox.Close)
		default:
			p.setAside()
			p.current = newSandboxScreen(p.env, b.sandbox, key)
		}
	})
	p.building.HoldKeys()
}

// read renders the page, and checks the task, whenever the page or the state has moved.
func (p *player) read() {
	type pageKey struct {
		at    int
		guess lesson.Guess
		lesson.Snapshot
	}
	snapshot := p.current.sandbox.Snapshot()
	r, page, guess := result{at: p.at}, p.page(), p.attempt(p.page().Step).guess
	screen.Read(p.reading, pageKey{p.at, guess, snapshot}, screen.NoRevision, func(ctx context.Context) (result, error) {
		if page.Kind == lesson.Task {
			r.task, r.err = snapshot.CheckTask(ctx, page.Step)
		}
		rendered, err := snapshot.Render(ctx, page, guess)
		r.rendered, r.err = rendered, cmp.Or(r.err, err)
		return r, nil
	}, func(r result) { p.shown = r })
	if page.Kind != lesson.Play {
		p.reading.HoldKeys()
	}
}

func (p *player) hide() {
	if p.current != nil {
		p.current.screen.Hide()
	}
}

// setAside keeps drawing the old screen until the new one has loaded.
func (p *player) setAside() {
	p.hide()
	p.discard()
	p.outgoing, p.current = p.current, nil
	p.outgoingTimer.After(longestOutgoing, p.discard)
}

func (p *player) discard() {
	if p.outgoingTimer.Stop(); p.outgoing != nil {
		p.env.Release(p.outgoing.sandbox.Close)
		p.outgoing = nil
	}
}

func (p *player) close() {
	p.closed = true
	p.reading.Reset()
	p.setAside()
	p.discard()
	p.env.Release(p.empty.Close)
}
