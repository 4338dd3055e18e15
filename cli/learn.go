package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/tui"
)

func progressFile() lesson.ProgressFile {
	return lesson.ProgressFile(statePath("lessons.json"))
}

type learnFlags struct {
	list, check, reset, tally, questions bool
	name, seed, report                   string
}

func (a *app) learnCommand() *cobra.Command {
	var f learnFlags
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: "Take a short lesson on the real screens",
		Long: `Take a lesson of about five minutes: predict, try it on the real screen, see why.

A LESSON is a name from --list, or its number. A FILE is a lesson of your own.
Lessons run in memory, and the database stays untouched.

For homework, --report records what a student does, and --tally makes one table
of many such reports. A student can edit a report, so it is no proof against cheating.`,
		Example: `  bloomvine learn
  bloomvine learn 3
  bloomvine learn bloom --name "Ada Example" --report ada.json
  bloomvine learn --tally reports/*.json
  bloomvine learn --check mine.lesson`,
		ValidArgsFunction: completeLessons,
		Args:              cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.validate(args); err != nil {
				return err
			}
			switch {
			case f.list:
				return a.listLessons()
			case f.reset:
				if err := progressFile().Reset(); err != nil {
					return err
				}
				return a.done("Your progress is cleared.")
			case f.tally:
				return a.tallyReports(args, f.questions)
			case f.check:
				return a.reportOnLesson(cmd.Context(), args[0], cmp.Or(f.seed, f.name))
			}
			return a.learn(cmd.Context(), args, f)
		},
	}
	cmd.Flags().BoolVar(&f.list, "list", false, "list the built-in lessons")
	cmd.Flags().BoolVar(&f.check, "check", false, "play the lesson with every answer, and list its mistakes by line")
	cmd.Flags().BoolVar(&f.reset, "reset", false, "forget which lessons you have taken")
	cmd.Flags().StringVar(&f.report, "report", "", "record each answer, hint, skipped task and solved puzzle in this `file`")
	cmd.Flags().StringVar(&f.name, "name", "", "the student's `name`, which goes in the report and varies the numbers")
	cmd.Flags().StringVar(&f.seed, "seed", "", "vary the numbers by this `text`, in place of the name")
	cmd.Flags().BoolVar(&f.tally, "tally", false, "make one table of the reports that follow")
	cmd.Flags().BoolVar(&f.questions, "questions", false, "with --tally, give a row to each question, the most often missed first")
	cmd.PreRunE = chooseOne("list", "check", "reset", "tally", "report")
	return cmd
}

func (f learnFlags) validate(args []string) error {
	switch {
	case (f.list || f.reset) && len(args) > 0:
		return usagef("--list and --reset take no lesson")
	case (f.list || f.reset || f.tally) && f.name+f.seed != "":
		return usagef("--name and --seed are for taking or checking a lesson")
	case f.check && len(args) == 0:
		return usagef("--check needs the file to check")
	case f.tally && len(args) == 0:
		return usagef("--tally needs the reports, as in 'bloomvine learn --tally reports/*.json'")
	case !f.tally && len(args) > 1:
		return usagef("learn takes one lesson, not %d; put quotes round a name with spaces in it", len(args))
	case f.questions && !f.tally:
		return usagef("--questions needs --tally")
	case f.report == "-":
		return usagef("--report needs a file, since the lesson has the screen")
	}
	return nil
}

func completeLessons(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, l := range lesson.BuiltIn() {
		names = append(names, cobra.CompletionWithDesc(l.Name, l.Title))
	}
	return names, cobra.ShellCompDirectiveDefault
}

func (a *app) listLessons() error {
	table := a.Table("name", "title")
	for i, l := range lesson.BuiltIn() {
		table.Row(console.Text(l.Name).Shown(fmt.Sprintf("%2d %s", i+1, l.Name)), console.Text(l.Title))
	}
	return table.End()
}

func (a *app) learn(ctx context.Context, args []string, f learnFlags) error {
	options := tui.LearnStart{Progress: progressFile(), Seed: cmp.Or(f.seed, f.name), Report: lesson.ReportFile(f.report)}
	if len(args) > 0 {
		l, err := a.openLesson(args[0])
		if err == nil && l.Name == "" {
			// A page that is too long only takes rows from the screen, so it does not keep a lesson from opening.
			err = checkLesson(ctx, l.Seeded(options.Seed), tui.CheckPicture)
		}
		if options.Lesson = l; err != nil {
			return a.listMistakes(args[0], err)
		}
	}
	if err := a.checkOutput(f.report, textFile); err != nil {
		return err
	}
	a.memory = true
	return a.runExplorer(ctx, func(start *tui.Start) error {
		if options.Report != "" {
			report, err := options.Report.Begin(strings.TrimSpace(f.name), f.seed)
			if err != nil {
				return err
			}
			options.Seed, start.Greeting = report.Seed, "Your answers are recorded in "+f.report+". First answers count."
		}
		start.Tab, start.Learn = tui.LearnTab, options
		return start.Session.Explore(ctx, fixtures.Example().Settle())
	})
}

func (a *app) reportOnLesson(ctx context.Context, name, seed string) error {
	l, err := a.openLesson(name)
	if err == nil {
		err = checkVariants(ctx, l, seed)
	}
	if err != nil {
		return a.listMistakes(name, err)
	}
	return a.done(fmt.Sprintf("No mistakes in %s and %s.", format.Counted(len(l.Steps), "step"), format.Counted(len(l.Pages), "page")),
		console.Named("title", console.Text(l.Title)), console.Named("steps", console.Int(len(l.Steps))), console.Named("pages", console.Int(len(l.Pages))))
}

// openLesson puts a built-in lesson before a file of the same name.
func (a *app) openLesson(name string) (*lesson.Lesson, error) {
	if l, found := lesson.Find(name); found {
		return l, nil
	}
	if _, err := os.Stat(name); name != "-" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a lesson; 'bloomvine learn --list' lists those", name)
	}
	in, err := a.Open(name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	l, err := lesson.Parse(in)
	if err == nil {
		l.Folder, l.File = filepath.Dir(name), strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	return l, err
}

func checkLesson(ctx context.Context, l *lesson.Lesson, review lesson.Reviewer) error {
	return l.Check(ctx, session.NewSession(session.Stores{Scratch: openScratch}), review)
}

// checkVariants checks the lesson that a seed gives or, without one, every choice of its picks.
func checkVariants(ctx context.Context, l *lesson.Lesson, seed string) error {
	variants := l.Variants()
	if seed != "" {
		variants = []*lesson.Lesson{l.Seeded(seed)}
	}
	for i, variant := range variants {
		err := checkLesson(ctx, variant, func(sandbox *lesson.Sandbox, page lesson.RenderedPage) error {
			return cmp.Or(tui.CheckPicture(sandbox, page), tui.CheckFit(page))
		})
		if mistakes, ok := errors.AsType[lesson.Mistakes](err); ok && i > 0 {
			for m := range mistakes {
				mistakes[m].Text += fmt.Sprintf(" (with choice %d of the picks)", i+1)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// listMistakes prints any that err holds, as editors expect them, and returns the error to end with.
func (a *app) listMistakes(file string, err error) error {
	mistakes, ok := errors.AsType[lesson.Mistakes](err)
	if !ok {
		return err
	}
	const mostListed = 30 // a file that is no lesson has one on every line
	for _, m := range mistakes[:min(len(mistakes), mostListed)] {
		a.Notef("%s:%d: %s", file, m.Line, m.Text)
	}
	return fmt.Errorf("%s has %s", file, format.Counted(len(mistakes), "mistake"))
}
