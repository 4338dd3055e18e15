package learn

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

const trial = `title: Trial
step: Hashes
set: screen bits
say: It has {hashes} hashes.
ask: More?
right: Yes
reply: Now {hashes}, of {bits} bits.
wrong: No
reply: But it is {hashes}.
do: Take four.
until: hashes = 4
change: hashes 4
step: Trust
set: screen network
set: network example
do: Trust D.
until: ring D = direct
change: trust A D
check: statements = 9
then: A trusts {direct}.
step: End
say: The context has {statements} statements.`

func open(t *testing.T, source string) *learner {
	t.Helper()
	parsed, err := lesson.Parse(strings.NewReader(source))
	testkit.Must(t, err)
	l := newLearner(t, "")
	l.screen.Open(parsed)
	l.Settle()
	return l
}

func TestViews(t *testing.T) {
	l := open(t, trial)
	l.AnySize().Press("enter").AnySize().Press("down down").Want("▸ b No")
	if !l.Press("enter").AnySize().Idle() {
		t.Error("a lesson that waits has a timer running")
	}
	l.Press("q").AnySize()
}

func TestTheListShowsTheWholeCourse(t *testing.T) {
	l := newLearner(t, "")
	for i, built := range lesson.BuiltIn() {
		l.Want(fmt.Sprint(i+1, " ", built.Title))
	}
	for _, built := range lesson.BuiltIn() {
		words := strings.Fields(built.About)
		l.Want(words[len(words)-1]).Press("down")
	}
}

func TestTheScreenIsLockedWhileReading(t *testing.T) {
	l := open(t, trial)
	l.Press("right").Want(notYet, "256").Click("Chart").Want(notYet, "[Grid]")
	l.Press("<").Want("This is the first page.")
}

func TestAQuestionWaitsForAGuess(t *testing.T) {
	l := open(t, trial)
	l.Click("It has").Want("Predict: More?").Press("enter").Want("Make a guess first").Press("> c").Want("Predict")
	l.Click("No").Want("Your turn: Take four.").Press("down right").Want("You guessed: No", "But it is 4.")
}

func TestKeysPastTheGoalDoNotOvershoot(t *testing.T) {
	l := open(t, trial)
	l.Press("enter a down")
	l.NoWait = true
	l.Press("right right right").Settle().Want("Now 4, of 256 bits.")
}

func TestALearnerWhoStraysIsToldAndCanStartOver(t *testing.T) {
	l := open(t, trial)
	l.Press("enter a right down right").Want("Your turn", `this step needs "bits" to stay 256`)
	l.Press("up left").Want("Now 4, of 256 bits.")
	l.Press("< right").Want(`needs "bits"`).Press("<").Want("Your turn", "stuck?").Press("<").Want("Predict")
}

func TestAStuckLearnerIsShown(t *testing.T) {
	l := open(t, trial)
	l.Press("enter b v space >").Want("But it is 4.", "[Grid]").Press("enter >").Want("A trusts 3.").WantNo("✓ Done")
	l.Press("enter enter").Want("Lesson finished, with 0 of 1 prediction right.", "Trial ✓ finished")
}

func TestAGoalMetTheWrongWayDoesNotCount(t *testing.T) {
	l := open(t, trial)
	l.Press("enter a > enter t H enter t D enter").Want("Your turn", `"statements" is 10`)
	l.Press("< t D enter").Want("✓ Done. A trusts 3.")
}

func TestALessonLeavesTheUsersWorkAlone(t *testing.T) {
	l := open(t, trial)
	l.Type(":trust A H").Press("enter").Want("no network here").Press("esc")
	l.Press("enter a > enter >").Type(":trust A H").Press("enter").Want("A trusts 4.")
	l.Press("enter").Want("has 9 statements").Press("esc").Want("Trial")
	if stats := l.session.State().Stats(); stats.Trusts != 8 {
		t.Errorf("the user's context has %d statements", stats.Trusts)
	}
}

func TestAPageThatFailsSaysSoAndCanBeLeft(t *testing.T) {
	l := open(t, "title: T\nstep: A\nset: screen bits\nsay: First {nope}\nstep: B\nset: network gone.csv\nsay: Second")
	l.Want(`line 4: "nope" is no figure`).Press("enter").Want(`line 6: "gone.csv" is neither`).AnySize()
	l.Press("<").Want("line 4").Press("esc").Want("Lessons")
}

func TestALongPageIsShownWhole(t *testing.T) {
	l := open(t, "title: T\nstep: A\nset: screen bits\nsay: "+strings.Repeat("word ", 100)+"last")
	if l.Want("last"); CheckFit(l.rendered()) == nil {
		t.Error("the check lets it pass")
	}
}

func TestProgressOutlastsTheExplorer(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	file := lesson.ProgressFile(filepath.Join(t.TempDir(), "lessons.json"))
	course, first := lesson.BuiltIn(), newLearner(t, file)
	skip := func() {
		if first.rendered().Kind == lesson.Ask {
			first.answer(0)
		} else {
			first.Press(">")
		}
	}
	for first.Press("enter"); first.screen.player != nil; {
		skip()
	}
	for first.Press("enter"); first.rendered().Step.Number == 1; {
		skip()
	}
	first.Press("ctrl+l")

	steps := course[1].Steps
	second := newLearner(t, file)
	second.Want(course[0].Title+" ✓ finished", fmt.Sprintf("▸ 2 %s step 2 of %d", course[1].Title, len(steps)))
	second.Press("enter").Want(steps[1].Heading).Press("<").Want(steps[0].Heading).Press("q r").Want(steps[0].Heading)
}

func TestProgressFromTheFirstReleaseKeepsWhatWasFinished(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.json")
	testkit.Must(t, os.WriteFile(path, []byte(`{"version":1,"lessons":{"checkboxes":{"finished":true},"spam":{"step":4}}}`), 0o600))
	finished, _ := lesson.Find("checkboxes")
	begun, _ := lesson.Find("spam")
	newLearner(t, lesson.ProgressFile(path)).Want(finished.Title + " ✓ finished").WantNo("step 4").Press("enter").Want(begun.Steps[0].Heading)
}

func TestDamagedProgressDoesNotStopALesson(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.json")
	testkit.Must(t, os.WriteFile(path, []byte("{"), 0o600))
	newLearner(t, lesson.ProgressFile(path)).Want("--reset").Press("enter").Want(lesson.BuiltIn()[0].Steps[0].Heading)
}

func TestANameInTheWrongCaseIsQueriedAndCreatesNobody(t *testing.T) {
	l := open(t, trial)
	l.Press("enter a > enter t d enter").Want("There is no d, and capitals matter. Did you mean: D", "8 users")
	l.Press("enter").Want("✓ Done. A trusts 3.", "8 users")
	l.Press("<").Type(":trust a e").Press("enter").Want("There is no a").Press("enter").Want("There is no e")
	l.Press("tab tab").Want("create e").Press("enter").Want("Created the user e", "9 users")
}
