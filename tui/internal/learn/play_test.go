package learn

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func TestMain(m *testing.M) {
	// The largest cap takes longer to measure than the whole course takes to play.
	lab.GrowthCaps = lab.GrowthCaps[:len(lab.GrowthCaps)-1]
	m.Run()
}

// A learner sits before the Learn screen, at 80 by 24.
type learner struct {
	*tuitest.Driver
	t       *testing.T
	screen  *Screen
	session *session.Session
}

func newLearner(t *testing.T, file lesson.ProgressFile) *learner {
	l := &learner{t: t, session: testkit.Explore(t, badgerstore.OpenMemory, "example")}
	l.Driver = tuitest.NewOn(t, l.session, func(env *screen.Env) screen.Screen {
		l.screen = New(env, l.session, Options{Progress: file})
		return l.screen
	})
	return l
}

func (l *learner) rendered() lesson.RenderedPage { return l.screen.player.shown.rendered }

var keyNames = map[string]string{"↑": "up", "↓": "down", "←": "left", "→": "right", "enter": "enter", "tab": "tab", "space": "space", "esc": "esc"}

// follow presses just the keys that the task's text shows, in their order, and repeats the last until the task is done.
// A puzzle names no key, so those of its last hint are pressed. One that takes a number is given the right one.
func (l *learner) follow() {
	l.t.Helper()
	page := l.rendered()
	directions := page.Text
	for _, hint := range page.Hints {
		l.Press("H")
		if l.look(); page.Step.Puzzle {
			directions = hint
		}
	}
	if page.Step.Puzzle && page.Step.TakesNumber() {
		for i := range slices.Backward(page.Answers) {
			if l.answer(i); i > 0 {
				l.Want("✗ Not")
				l.look()
			}
		}
		return
	}
	task, last := l.screen.player.at, ""
	press := func(key string) {
		if l.screen.player.at != task {
			l.t.Fatalf("the task was done before its %q:\n%s", key, l.View())
		}
		if name, named := keyNames[key]; named {
			l.Press(name)
		} else {
			l.Type(key)
		}
	}
	for _, last = range keysIn(directions) {
		press(last)
	}
	for presses := 0; l.screen.player.at == task; presses++ {
		if presses == 60 {
			l.t.Fatalf("the task's own keys do not do it:\n%s", l.View())
		}
		press(last)
	}
}

// keysIn returns the keys and the texts to type. A run of arrows is so many keys.
func keysIn(prose lesson.Prose) (keys []string) {
	for _, piece := range prose {
		switch {
		case piece.Mark != lesson.Key:
		case strings.Trim(piece.Text, "←→↑↓") == "":
			keys = append(keys, strings.Split(piece.Text, "")...)
		default:
			keys = append(keys, piece.Text)
		}
	}
	return keys
}

// answer gives one of the step's answers. A number is typed as the lesson writes it.
func (l *learner) answer(i int) {
	if page := l.rendered(); page.Step.TakesNumber() {
		l.Type("=" + written(page.Answers[i][0].Value)).Press("enter")
	} else {
		l.Press(answerKeys[i : i+1])
	}
}

// answerEveryWay gives each answer, reads its reply, and comes back to the question.
func (l *learner) answerEveryWay() {
	question, step := l.screen.player.at, l.rendered().Step
	replies := map[string]bool{}
	for i := range step.Answers() {
		l.answer(i)
		if l.rendered().Kind == lesson.Task {
			l.look()
			l.follow()
		}
		if i == step.Right() {
			l.Want("✓ You were right").WantNo("✗ You guessed")
		} else {
			l.Want("✗ You guessed", "✓ The answer")
		}
		l.look()
		replies[plain(l.rendered().Text)] = true
		for i < step.Answers()-1 && l.screen.player.at > question {
			l.Press("<")
		}
	}
	if len(replies) != step.Answers() {
		l.t.Errorf("two answers of %q have the same reply", step.Heading)
	}
}

// look fails on a page that shows an error, takes rows from the screen, or points at words that are not there.
func (l *learner) look() {
	l.t.Helper()
	if shown := l.screen.player.current; shown != nil && shown.sandbox.Screen == lesson.Network {
		for !l.Idle() { // a change is shown in stages
			l.Tick(1)
		}
	}
	if err := cmp.Or(l.screen.player.shown.err, CheckFit(l.rendered())); err != nil || l.Env.Notice.Failed {
		l.t.Errorf("%v\n%s", err, l.View())
	}
	if missing := l.screen.player.missing; len(missing) > 0 && l.screen.player.lesson.Name != "" {
		l.t.Errorf("the screen lacks %q:\n%s", missing, l.View())
	}
	l.t.Logf("\n%s", l.View())
}

// play takes the open lesson to its end.
func (l *learner) play() {
	for l.screen.player != nil {
		l.look()
		switch page := l.rendered(); page.Kind {
		case lesson.Ask:
			l.answerEveryWay()
			l.Press("enter")
		case lesson.Task:
			l.follow()
			l.Want(map[bool]string{false: "✓ Done", true: "✓ Solved"}[page.Step.Puzzle])
		case lesson.Play:
			l.Press(">")
		default:
			l.Press("enter")
		}
	}
}

// lightest are lessons that show all five screens between them.
var lightest = []string{"collisions", "vouchers", "celebrity", "fakes"}

// With -v, this prints every page of the course as a learner sees it.
func TestEveryLessonPlaysToItsEnd(t *testing.T) {
	for i, built := range lesson.BuiltIn() {
		t.Run(built.Name, func(t *testing.T) {
			if testing.Short() && !slices.Contains(lightest, built.Name) {
				t.Skip("too slow for a short run")
			}
			t.Parallel()
			l := newLearner(t, "")
			l.Press(strings.Repeat("down ", i) + "enter")
			l.play()
			l.Want(built.Title+" ✓ finished", fmt.Sprintf("1 of %d finished", len(lesson.BuiltIn())))
		})
	}
}

// A large terminal has other panes, and a key may then go to another of them. The test above plays the first
// choice of every pick, so this one plays the others, where a puzzle is solved on the screen.
func TestEveryTaskCanBeDoneOnALargeScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for _, built := range lesson.BuiltIn() {
		t.Run(built.Name, func(t *testing.T) {
			t.Parallel()
			if !built.Steps[len(built.Steps)-1].Puzzle || len(built.Variants()) < 2 {
				t.Error("it should end with a puzzle, and vary")
			}
			l := newLearner(t, "")
			l.Resize(160, 45)
			for at, page := range built.Pages {
				switch {
				case page.Kind != lesson.Task:
				case !page.Step.Puzzle:
					l.doTask(built, at, l.wander)
				case !page.Step.TakesNumber():
					for _, variant := range built.Variants()[1:] {
						l.doTask(variant, at, func() {})
					}
				}
			}
		})
	}
}

func (l *learner) doTask(in *lesson.Lesson, page int, first func()) {
	l.screen.openAt(in, page)
	l.Settle()
	first()
	l.follow()
	l.Press("q")
}

// wander presses keys that the task does not ask for, and starts over. A page that is cut down may have no use for them.
func (l *learner) wander() {
	task := l.screen.player.at
	if l.Press("down down left tab"); l.screen.player.current.touched() || l.screen.player.at != task {
		l.Press("<")
	}
	l.Want("Your turn")
}

// The files are built-in lessons of the first release. Their keys must still work, though screens may have other words.
func TestLessonsInFormat1PlayToTheirEnds(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	paths, err := filepath.Glob("../../../internal/lesson/testdata/format1/*.lesson")
	if err != nil || len(paths) == 0 {
		t.Fatal("there are none:", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			testkit.Must(t, err)
			l := open(t, string(source))
			for l.screen.player != nil {
				switch l.look(); l.rendered().Kind {
				case lesson.Ask:
					l.answer(l.rendered().Step.Right())
				case lesson.Task:
					l.follow()
				default:
					l.Press(">")
				}
			}
			l.Want("Lesson finished")
		})
	}
}
