package lesson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/wholefile"
)

const (
	reportVersion  = 1
	maxReportBytes = 16 << 20
)

// A Report is what one student did in one or more lessons. It is plain JSON, which anyone can edit.
type Report struct {
	Version int    `json:"bloomvine_report"`
	Student string `json:"student,omitempty"`
	Seed    string `json:"seed,omitempty"`
	// Lessons are in the order in which they were begun.
	Lessons []Work `json:"lessons"`
}

// Work is all that a student did in one lesson, at any number of sittings.
type Work struct {
	Outline
	Events []Event `json:"events"`
}

// An Outline says enough about a lesson for its reports to be read without it.
type Outline struct {
	Name    string        `json:"name"`
	Title   string        `json:"title"`
	Edition string        `json:"edition"`
	Steps   []StepOutline `json:"steps"`
}

// A StepOutline is a step's heading, and what it asks for.
type StepOutline struct {
	Heading  string `json:"heading"`
	Question bool   `json:"question,omitempty"`
	Puzzle   bool   `json:"puzzle,omitempty"`
}

// Outline returns the lesson's outline.
func (l *Lesson) Outline() Outline {
	o := Outline{Name: cmp.Or(l.Name, l.File), Title: l.Title, Edition: l.Edition}
	for _, step := range l.Steps {
		o.Steps = append(o.Steps, StepOutline{step.Heading, step.Answers() > 0 && !step.Puzzle, step.Puzzle})
	}
	return o
}

// sameLesson leaves out the name, since a student may have saved the lesson's file under another.
func (o Outline) sameLesson(other Outline) bool {
	return o.Title == other.Title && o.Edition == other.Edition && slices.Equal(o.Steps, other.Steps)
}

// An Action is something that a learner does.
type Action string

// The actions.
const (
	// Reached is a turn to any page.
	Reached  Action = "page"
	Answered Action = "answer"
	Hinted   Action = "hint"
	// Skipped is a task that was left to the lesson, or a puzzle that was given up.
	Skipped Action = "skipped"
	// Completed is a task that was done, and Solved a puzzle.
	Completed Action = "done"
	Solved    Action = "solved"
	Finished  Action = "finished"
)

var actions = []Action{Reached, Answered, Hinted, Skipped, Completed, Solved, Finished}

// An Event is one action. Steps, pages and hints count from 1.
type Event struct {
	Time   time.Time `json:"time"`
	Action Action    `json:"action"`
	Step   int       `json:"step"`
	Page   int       `json:"page,omitempty"`
	// Question is the question or puzzle with the student's own numbers in it.
	Question string `json:"question,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Right    bool   `json:"right,omitempty"`
	Hint     int    `json:"hint,omitempty"`
	Moves    int    `json:"moves,omitempty"`
}

// ReadReport reads a report, as it was written or as an editor or a mail program has saved it.
func ReadReport(r io.Reader) (*Report, error) {
	source, err := readText(r, "report", maxReportBytes)
	if err != nil {
		return nil, err
	}
	var report Report
	err = json.Unmarshal(source, &report)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && bytes.Contains(source, []byte(`"bloomvine_report"`)) {
		return nil, fmt.Errorf("line %d: the report is damaged or cut off: %w", 1+bytes.Count(source[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case report.Version == 0:
		return nil, errors.New("this is no report from 'bloomvine learn --report'")
	case report.Version != reportVersion:
		return nil, fmt.Errorf("the report is in version %d, and this bloomvine reads version %d", report.Version, reportVersion)
	case err != nil:
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	return &report, report.validate()
}

func (r *Report) validate() error {
	for _, work := range r.Lessons {
		for i, e := range work.Events {
			if e.Step < 1 || e.Step > len(work.Steps) || !slices.Contains(actions, e.Action) {
				return fmt.Errorf("the report is damaged: event %d of %.60q is %.20q in step %d of %d", i+1, work.Title, e.Action, e.Step, len(work.Steps))
			}
		}
	}
	return nil
}

// A ReportFile is the path at which a report is kept.
type ReportFile string

// Begin creates the report, or goes on with one that is there, and returns it. The seed is the student's
// name unless one is given. A report keeps its student and its seed, so they need be given only once.
func (f ReportFile) Begin(student, seed string) (*Report, error) {
	report, err := f.read()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		report = &Report{Version: reportVersion, Student: student, Seed: cmp.Or(seed, student), Lessons: []Work{}}
	case err != nil:
		return nil, fmt.Errorf("%w; name another file", err)
	case student != "" && fold(student) != fold(report.Student):
		return nil, fmt.Errorf("%s was begun with the name %.80q; give the same, or name another file", f, report.Student)
	case seed != "" && fold(seed) != fold(report.Seed):
		return nil, fmt.Errorf("%s was begun with the seed %.80q; give the same, or name another file", f, report.Seed)
	}
	return report, f.write(report)
}

// Add appends events. It reads the file afresh, since another explorer may have written to it.
func (f ReportFile) Add(lesson Outline, events ...Event) error {
	report, err := f.read()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(report.Lessons, func(w Work) bool { return w.sameLesson(lesson) })
	if i < 0 {
		i, report.Lessons = len(report.Lessons), append(report.Lessons, Work{Outline: lesson})
	}
	report.Lessons[i].Events = append(report.Lessons[i].Events, events...)
	return f.write(report)
}

// read takes an empty file for none.
func (f ReportFile) read() (*Report, error) {
	info, err := os.Stat(string(f))
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", f)
	case info.Size() == 0:
		return nil, fmt.Errorf("%s is empty: %w", f, fs.ErrNotExist)
	}
	file, err := os.Open(string(f))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	report, err := ReadReport(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, err)
	}
	return report, nil
}

func (f ReportFile) write(report *Report) error {
	return wholefile.Write(string(f), wholefile.Private, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", " ")
		return encoder.Encode(report)
	})
}
