package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/model"
)

// mostMissedListed is how many questions follow the table of students.
const mostMissedListed = 5

// noteWidth keeps an indented question within a terminal of 80 columns.
const noteWidth = 76

// tallyReports prints nothing unless every report can be read, so that no student is left out unnoticed.
func (a *app) tallyReports(paths []string, byQuestion bool) error {
	var tally lesson.Tally
	var unread int
	seen := map[string]bool{}
	for _, path := range paths {
		if path = filepath.Clean(path); seen[path] {
			continue
		}
		seen[path] = true
		report, err := a.readReport(path)
		if err != nil {
			a.Notef("%v", err)
			unread++
			continue
		}
		tally.Add(path, report)
	}
	switch {
	case unread > 0:
		return fmt.Errorf("%s of %s cannot be read", format.Count(unread), format.Counted(len(seen), "file"))
	case byQuestion:
		return a.printQuestions(tally.Questions())
	}
	results := tally.Results()
	err := a.printResults(results)
	a.noteRepeats(results)
	a.noteMostMissed(tally.Questions())
	return err
}

func (a *app) readReport(path string) (*lesson.Report, error) {
	in, err := a.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	report, err := lesson.ReadReport(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// studentText is a cell for whatever a student could have typed. The table is meant for a spreadsheet, which must not run it.
func (a *app) studentText(text string) console.Cell {
	if a.JSON {
		return console.Text(text)
	}
	if text = model.Printable(strings.Join(strings.Fields(text), " ")); !a.Terminal && (format.IsFormula(text) || strings.HasPrefix(text, `"`)) {
		text = "'" + text
	}
	return console.Text(text)
}

func (a *app) printResults(results []lesson.Result) error {
	if a.ForPerson() {
		table := a.Table("student", "lesson", "finished", "right", "solved", "hints", "skipped", "missed_steps", "minutes")
		for _, r := range results {
			table.Row(a.studentText(r.Student), a.studentText(r.Name), console.Bool(r.Finished), outOf(r.Right, r.Questions), outOf(r.Solved, r.Puzzles),
				console.Int(r.Hints), console.Int(r.Skipped), missedSteps(r), minutes(r))
		}
		return table.End()
	}
	table := a.Table("student", "lesson", "finished", "right", "questions", "solved", "puzzles", "hints", "skipped", "missed", "minutes", "title", "seed", "file").WithHeader()
	for _, r := range results {
		table.Row(a.studentText(r.Student), a.studentText(r.Name), console.Bool(r.Finished), console.Int(r.Right), console.Int(r.Questions),
			console.Int(r.Solved), console.Int(r.Puzzles), console.Int(r.Hints), console.Int(r.Skipped), missedSteps(r), minutes(r),
			a.studentText(r.Title), a.studentText(r.Seed), a.studentText(r.File))
	}
	return table.End()
}

func outOf(part, whole int) console.Cell {
	return console.Int(part).Shown(fmt.Sprintf("%d of %d", part, whole))
}

func minutes(r lesson.Result) console.Cell { return console.Int(int(math.Ceil(r.Spent.Minutes()))) }

func missedSteps(r lesson.Result) console.Cell {
	steps := make([]string, len(r.Missed))
	for i, step := range r.Missed {
		steps[i] = strconv.Itoa(step)
	}
	return console.Text(strings.Join(steps, " "))
}

func (a *app) printQuestions(questions []*lesson.Question) error {
	table := a.Table("lesson", "step", "heading", "missed", "tried", "commonest_wrong_answer", "given_by", "question").WithHeader()
	for _, q := range questions {
		answer, students := q.CommonestWrong()
		table.Row(a.studentText(q.Name), console.Int(q.Step), a.studentText(q.Heading()), console.Int(q.Missed), console.Int(q.Tried),
			a.studentText(answer), console.Int(students), a.studentText(q.Text))
	}
	return table.End()
}

// noteRepeats names the students who are counted twice. The results are in order of student.
func (a *app) noteRepeats(results []lesson.Result) {
	type work struct{ student, title string }
	files := map[work]string{}
	for _, r := range results {
		key := work{strings.ToLower(r.Student), r.Title}
		if first, repeated := files[key]; repeated && first != r.File {
			a.Notef("%q has the same lesson in %s and in %s. Both are counted.", r.Student, first, r.File)
		}
		files[key] = r.File
	}
}

func (a *app) noteMostMissed(questions []*lesson.Question) {
	missed := slices.DeleteFunc(questions, func(q *lesson.Question) bool { return q.Missed == 0 })
	if len(missed) == 0 {
		return
	}
	a.Notef("\nMost often missed:")
	for _, q := range missed[:min(len(missed), mostMissedListed)] {
		a.Notef("%d of %d missed %s, step %d:", q.Missed, q.Tried, model.Printable(q.Name), q.Step)
		a.Notef("  %s", strings.ReplaceAll(ansi.Wrap(model.Printable(q.Text), noteWidth, ""), "\n", "\n  "))
		if answer, students := q.CommonestWrong(); students > 0 {
			a.Notef("  %d answered %q", students, answer)
		}
	}
	a.Notef("\n--questions lists them all.\nA student can edit a report, so it is no proof against cheating.")
}
