package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// done ends a command whose work is its result: it says what was done, and with --json gives the figures.
func (a *app) done(message string, figures ...console.Field) error {
	if a.Notef("%s", message); a.JSON {
		return a.Record(figures...)
	}
	return nil
}

// advice returns what to type next, for the errors of packages that know nothing of flags.
func advice(err error) string {
	if problem, ok := errors.AsType[*model.ChoiceError](err); ok {
		return strings.TrimSuffix("; "+wordChoices(problem.Choices), "; ") + firstRows(err)
	}
	if _, ok := errors.AsType[*session.AmbiguousContextError](err); ok {
		return "; pick one with -c NAME"
	}
	if full, ok := errors.AsType[*trust.CapError](err); ok {
		return fmt.Sprintf("\n'bloomvine context cap %s %d' makes room.", shellwords.QuoteForShell(string(full.Context)), full.Size)
	}
	if doubt, ok := errors.AsType[*naming.LabelError](err); ok {
		text := "\nAnyone can copy a label, so give the name that stands at the start of the line."
		if _, creatable := errors.AsType[creatableError](err); creatable {
			text += fmt.Sprintf("\nTo make %q a new user, add --create.", doubt.Typed)
		}
		return text
	}
	if _, ok := errors.AsType[*trust.TooManyEntriesError](err); ok {
		return "; without --build all, each map is built when it is needed"
	}
	if errors.Is(err, trust.ErrOccupied) {
		return "; add to it with --merge, start it afresh with --replace, or pick another with -c NAME"
	}
	if errors.Is(err, badgerstore.ErrNotEmpty) {
		return "; restore into a new folder with --db, or discard what it holds with --replace"
	}
	if _, ok := errors.AsType[*badgerstore.IncompleteError](err); ok {
		return ".\n'bloomvine backup --salvage FILE' saves all that can be read and lists the rest; 'bloomvine restore FILE --replace' then goes on from there, or from an earlier backup."
	}
	if errors.Is(err, trust.ErrDamaged) {
		return ".\n'bloomvine verify --repair' mends it if nothing is lost by that, and keeps the damaged files."
	}
	return ""
}

// firstRows shows how a table was split, if that is what err is about.
func firstRows(err error) string {
	const rows, columns, cellWidth = 4, 8, 20
	problem, ok := errors.AsType[*model.TableError](err)
	if !ok {
		return ""
	}
	table := problem.Table
	lines := table.Rows[:min(len(table.Rows), rows)]
	if table.Headings != nil {
		lines = append([][]string{table.Headings}, lines...)
	}
	widths := make([]int, min(len(table.Roles), columns))
	for _, cells := range lines {
		for i, cell := range cells[:min(len(cells), len(widths))] {
			widths[i] = min(max(widths[i], ansi.StringWidth(cell)), cellWidth)
		}
	}
	var text strings.Builder
	text.WriteString("\nThe first rows, as they were split:")
	for _, cells := range lines {
		shown := make([]string, len(widths))
		for i, cell := range cells[:min(len(cells), len(widths))] {
			shown[i] = ansi.Truncate(cell, cellWidth, "…")
		}
		for i, width := range widths {
			shown[i] += strings.Repeat(" ", width-ansi.StringWidth(shown[i]))
		}
		if len(table.Roles) > columns {
			shown = append(shown, "…")
		}
		text.WriteString("\n  " + strings.TrimRight(strings.Join(shown, " │ "), " "))
	}
	return text.String()
}

// commands carry out the options that are no flags. Every other option has the flag of its name.
var commands = map[model.Option]string{
	model.OptionApplyChanges: "apply", model.OptionListFixtures: "fixtures",
	model.OptionLoadRelation: "relation load NAME", model.OptionResetProgress: "learn --reset",
}

// wordChoices gives, for example: use "sign" with --weight sign, or use "rating" with --weight rating.
func wordChoices(choices []model.Choice) string {
	var phrases []string
	for _, choice := range choices {
		phrase, link := choice.Effect, " with "
		var unset []string
		for _, setting := range choice.Settings {
			if setting.Action == model.UnsetOption {
				unset = append(unset, "--"+string(setting.Option))
			} else {
				phrase, link = phrase+link+wordSetting(setting), " and "
			}
		}
		if unset != nil {
			if phrase != choice.Effect {
				phrase += ", and"
			}
			phrase += " without " + strings.Join(unset, " or ")
		}
		phrases = append(phrases, phrase)
	}
	return strings.Join(phrases, ", or ")
}

func wordSetting(s model.Setting) string {
	flag, value := "--"+string(s.Option), ""
	if s.Value != "" {
		value = " " + shellwords.QuoteForShell(model.Printable(fmt.Sprintf("%.200s", s.Value)))
	}
	if command, ok := commands[s.Option]; ok {
		return "'bloomvine " + command + value + "'"
	} else if s.Action == model.AskOption && s.Value != "" {
		return fmt.Sprintf("%s, such as %[1]s%s", flag, value)
	}
	return flag + value
}
