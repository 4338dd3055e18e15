// Package learn is the Learn screen: the list of lessons, and a lesson's text
// above the real screen that it is about.
package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A Screen is the Learn screen.
type Screen struct {
	env     *screen.Env
	session *session.Session

	course []*lesson.Lesson
	list   widget.List
	// player is nil while the list is shown.
	player *player

	// seed varies the numbers of every lesson.
	seed     string
	report   lesson.ReportFile
	file     lesson.ProgressFile
	progress map[*lesson.Lesson]lesson.Record
}

// Options say who is learning. The zero Options keep nothing, and vary nothing.
type Options struct {
	// Progress is where progress is kept.
	Progress lesson.ProgressFile
	// Seed varies the numbers.
	Seed string
	// Report is where all that the learner does is recorded. It must have been begun.
	Report lesson.ReportFile
}

// New returns the screen, on its list. Lessons run on forks of the session.
func New(env *screen.Env, sess *session.Session, options Options) *Screen {
	file := options.Progress
	s := &Screen{env: env, session: sess, course: lesson.BuiltIn(), seed: options.Seed, report: options.Report, file: file, progress: map[*lesson.Lesson]lesson.Record{}}
	s.list.SetLen(len(s.course))
	s.list.OnOpen = s.resume
	if file != "" {
		reading := env.Task()
		screen.Run(reading, func(context.Context) (lesson.Progress, error) {
			kept, err := file.Read()
			return kept, adviseReset(err)
		}, s.useProgress)
		reading.HoldKeys()
	}
	return s
}

// adviseReset says how to clear a file of progress that cannot be read.
func adviseReset(err error) error {
	if _, ok := errors.AsType[*model.ChoiceError](err); ok {
		return fmt.Errorf("%w; 'bloomvine learn --reset' clears it", err)
	}
	return err
}

// useProgress takes in what earlier runs have kept, and selects the first lesson that is not finished.
func (s *Screen) useProgress(kept lesson.Progress) {
	for _, l := range s.course {
		if _, newer := s.progress[l]; !newer {
			s.progress[l] = kept[l.Name].For(l)
		}
	}
	if s.player == nil {
		s.list.Select(slices.IndexFunc(s.course, func(l *lesson.Lesson) bool { return !s.progress[l].Finished }))
	}
}

func (s *Screen) keep(l *lesson.Lesson, record lesson.Record) {
	if record.Finished = record.Finished || s.progress[l].Finished; record == s.progress[l] {
		return
	}
	s.progress[l] = record
	if s.file != "" && l.Name != "" {
		s.env.Mutate(func(context.Context) error { return adviseReset(s.file.Keep(l.Name, record)) }, func() {})
	}
}

// Open begins a lesson. One that is not built in joins the end of the list.
func (s *Screen) Open(l *lesson.Lesson) { s.openAt(l, 0) }

func (s *Screen) openAt(l *lesson.Lesson, page int) {
	if !slices.Contains(s.course, l) {
		s.course = append(slices.Clip(s.course), l)
		s.list.SetLen(len(s.course))
	}
	s.list.Select(slices.Index(s.course, l))
	s.player = newPlayer(s, l)
	s.player.at = page
	s.player.record(lesson.Event{Action: lesson.Reached, Page: page + 1})
}

func (s *Screen) selected() *lesson.Lesson { return s.course[s.list.Cursor()] }

func (s *Screen) resume() {
	l := s.selected()
	s.openAt(l, l.FirstPage(s.progress[l].Step))
}

func (s *Screen) leave() {
	s.player.close()
	s.player = nil
}

func (s *Screen) finish() {
	p := s.player
	s.leave()
	var results []string
	score := p.score()
	if score.guesses > 0 {
		results = append(results, fmt.Sprintf("%d of %s right", score.right, format.Counted(score.guesses, "prediction")))
	}
	if score.puzzles > 0 {
		results = append(results, fmt.Sprintf("%d of %s solved", score.solved, format.Counted(score.puzzles, "puzzle")))
	}
	message := "Lesson finished."
	if len(results) > 0 {
		message = "Lesson finished, with " + strings.Join(results, " and ") + "."
	}
	if s.report != "" {
		message += " Your work is in " + string(s.report) + "."
	}
	s.env.Say("%s", message)
	s.list.Move(1)
}

// Session returns the open lesson's session, so that the : line cannot reach the user's own from there.
func (s *Screen) Session() *session.Session {
	if s.player == nil {
		return nil
	}
	return s.player.session()
}

// Refresh implements [screen.Screen].
func (s *Screen) Refresh(size canvas.Size) {
	if s.player != nil {
		s.player.refresh(size)
	}
}

// Hide implements [screen.Screen].
func (s *Screen) Hide() {
	if s.player != nil {
		s.player.hide()
		s.env.Say("This screen is outside the lesson. Press 6 to go back to it.")
	}
}

// Draw implements [screen.Screen].
func (s *Screen) Draw(c canvas.Canvas) {
	if s.player != nil {
		s.player.draw(c)
	} else {
		s.drawCourse(c)
	}
}

// Panes implements [pane.Owner]: the lesson's screen can be arranged while it has the keys.
func (s *Screen) Panes() *pane.Set {
	if s.player == nil || !s.player.interactive() {
		return nil
	}
	return s.player.current.panes()
}

// Input implements [screen.Screen].
func (s *Screen) Input() screen.Input {
	if s.player != nil && s.player.number.Open() {
		return s.player.number.Input()
	}
	if s.player == nil || !s.player.interactive() {
		return nil
	}
	return s.player.current.screen.Input()
}
