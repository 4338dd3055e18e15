package lesson

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
)

// longestPause is the most of a gap between two events that counts as time spent.
const longestPause = 5 * time.Minute

// A Result is how one student did in one lesson. Only the first answer to a
// question counts, and a puzzle only if it was solved before it was given up.
type Result struct {
	Outline
	Student, Seed, File string
	Finished            bool

	Right, Questions, Solved, Puzzles int
	// Hints counts each hint once, and Skipped each task that was left to the lesson or puzzle that was given up.
	Hints, Skipped int
	// Missed lists the steps whose first answer was wrong, or whose puzzle was given up.
	Missed []int
	Spent  time.Duration
}

// A Question is how a class did on one question or puzzle.
type Question struct {
	Outline
	Step int
	// Text is the question as one student saw it. Its numbers vary, so that is a student who gave the commonest wrong answer, if any did.
	Text string
	// Tried counts the students who answered it, solved it or gave it up.
	Tried, Missed int

	wrong map[string]wrongAnswer
}

// A wrongAnswer counts the students who gave it, and has the question as the first of them saw it.
type wrongAnswer struct {
	students int
	question string
}

// Heading returns the heading of the question's step.
func (q *Question) Heading() string { return q.Steps[q.Step-1].Heading }

// CommonestWrong returns the wrong first answer that most students gave, and how many did.
func (q *Question) CommonestWrong() (answer string, students int) {
	for _, given := range slices.Sorted(maps.Keys(q.wrong)) {
		if q.wrong[given].students > students {
			answer, students = given, q.wrong[given].students
		}
	}
	return answer, students
}

func (q *Question) addWrong(e Event) {
	given := q.wrong[e.Answer]
	q.wrong[e.Answer] = wrongAnswer{given.students + 1, cmp.Or(given.question, e.Question)}
}

// A Tally sums up reports. The zero Tally is empty.
type Tally struct {
	results   []Result
	questions map[questionKey]*Question
}

type questionKey struct {
	title, edition, heading string
	step                    int
}

// Add counts a report. A student without a name goes by that of the file.
func (t *Tally) Add(file string, report *Report) {
	student := Result{Student: cmp.Or(report.Student, file), Seed: report.Seed, File: file}
	if len(report.Lessons) == 0 {
		t.results = append(t.results, student)
	}
	for _, work := range report.Lessons {
		t.results = append(t.results, t.count(student, work))
	}
}

func (t *Tally) count(r Result, work Work) Result {
	r.Outline = work.Outline
	steps := make([]stepResult, len(work.Steps))
	for i, e := range work.Events {
		steps[e.Step-1].take(e)
		r.Finished = r.Finished || e.Action == Finished
		if i > 0 {
			r.Spent += min(max(e.Time.Sub(work.Events[i-1].Time), 0), longestPause)
		}
	}
	for i, step := range steps {
		asked := work.Steps[i]
		r.Questions, r.Right = r.Questions+one(asked.Question), r.Right+one(asked.Question && step.answer.Right)
		r.Puzzles, r.Solved = r.Puzzles+one(asked.Puzzle), r.Solved+one(asked.Puzzle && step.end.Action == Solved)
		r.Hints, r.Skipped = r.Hints+step.hints, r.Skipped+one(step.end.Action == Skipped)
		wrong := step.answer.Action == Answered && !step.answer.Right
		missed := wrong || asked.Puzzle && step.end.Action == Skipped
		if missed {
			r.Missed = append(r.Missed, i+1)
		}
		if step.answer.Action == Answered || asked.Puzzle && step.end.Action != "" {
			q := t.question(work.Outline, i+1, cmp.Or(step.answer.Question, step.end.Question))
			if q.Tried, q.Missed = q.Tried+1, q.Missed+one(missed); wrong {
				q.addWrong(step.answer)
			}
		}
	}
	return r
}

func one(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// A stepResult has the first answer in a step, and the first way in which its task ended.
type stepResult struct {
	answer, end Event
	// hints come in order, so the highest is also how many were seen.
	hints int
}

func (s *stepResult) take(e Event) {
	switch e.Action {
	case Answered:
		s.answer = cmp.Or(s.answer, e)
	case Skipped, Completed, Solved:
		s.end = cmp.Or(s.end, e)
	case Hinted:
		s.hints = max(s.hints, e.Hint)
	default:
	}
}

func (t *Tally) question(lesson Outline, step int, text string) *Question {
	key := questionKey{lesson.Title, lesson.Edition, lesson.Steps[step-1].Heading, step}
	if t.questions == nil {
		t.questions = map[questionKey]*Question{}
	}
	if t.questions[key] == nil {
		t.questions[key] = &Question{Outline: lesson, Step: step, Text: text, wrong: map[string]wrongAnswer{}}
	}
	return t.questions[key]
}

// Results returns a row for each student and lesson, by student. A report with no lesson in it has one too.
func (t *Tally) Results() []Result {
	return slices.SortedStableFunc(slices.Values(t.results), func(a, b Result) int { return cmp.Compare(fold(a.Student), fold(b.Student)) })
}

// Questions returns those that anybody tried, the most often missed first.
func (t *Tally) Questions() []*Question {
	for _, q := range t.questions {
		answer, _ := q.CommonestWrong()
		q.Text = cmp.Or(q.wrong[answer].question, q.Text)
	}
	return slices.SortedFunc(maps.Values(t.questions), func(a, b *Question) int {
		return cmp.Or(b.Missed-a.Missed, cmp.Compare(format.Share(b.Missed, b.Tried), format.Share(a.Missed, a.Tried)),
			cmp.Compare(a.Title, b.Title), cmp.Compare(a.Edition, b.Edition), a.Step-b.Step, cmp.Compare(a.Heading(), b.Heading()))
	})
}
