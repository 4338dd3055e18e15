// Package importview is the state of the import dialog: how a file is being read, and what the user has chosen about that.
package importview

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// A State is the dialog's state for one file. After each change to its Options, read the file again and call [State.Show].
type State struct {
	Options netfile.Options
	// Table is nil unless the file is one.
	Table *model.Table
	// Problem is why the file cannot be read so, or nil.
	Problem error
	// Column is the one whose role the user can change.
	Column int

	earlier []netfile.Options
	// roles are as they were when this column was selected. Stepping through the roles
	// starts from these each time, so another column gets its role back once this one moves on.
	roles []string
}

// Show takes the result of a reading. A failed one has its table in the error.
func (s *State) Show(table *model.Table, err error) {
	if failed, ok := errors.AsType[*model.TableError](err); ok && !isInOtherFile(err) {
		table = failed.Table
	}
	if s.Problem = err; table != nil || err == nil {
		s.Table = table
	}
	s.Select(s.Column)
}

func isInOtherFile(err error) bool {
	_, other := errors.AsType[source.OtherFileError](err)
	return other
}

// HasRoles reports whether the file has columns that can be given roles.
func (s *State) HasRoles() bool { return s.Table != nil && !s.Table.Matrix && len(s.Table.Roles) > 0 }

// Select moves to a column, or the nearest that there is.
func (s *State) Select(column int) {
	if s.Table != nil {
		column = min(column, len(s.Table.Roles)-1)
	}
	if column = max(column, 0); column != s.Column {
		s.Column, s.roles = column, nil
	}
}

func (s *State) change(edit func(o *netfile.Options)) {
	s.earlier, s.roles = append(s.earlier, s.Options), nil
	edit(&s.Options)
}

// CanUndo reports whether anything has been chosen.
func (s *State) CanUndo() bool { return len(s.earlier) > 0 }

// Undo takes back the last choice.
func (s *State) Undo() {
	last := len(s.earlier) - 1
	s.Options, s.earlier, s.roles = s.earlier[last], s.earlier[:last], nil
}

// forgetColumns is for a change after which the columns are others.
func forgetColumns(o *netfile.Options) { o.Columns, o.Weight, o.Time, o.Levels = nil, "", "", nil }

// NextSeparator splits the rows at the next one.
func (s *State) NextSeparator() {
	now := netfile.Separator(s.Table.Separator)
	s.change(func(o *netfile.Options) {
		o.Separator = netfile.Separators[(slices.Index(netfile.Separators, cmp.Or(o.Separator, now))+1)%len(netfile.Separators)]
		forgetColumns(o)
	})
}

// ToggleHeader makes the first row a header, or data.
func (s *State) ToggleHeader() {
	s.change(func(o *netfile.Options) {
		if o.Header == netfile.WithHeader || o.Header == netfile.GuessHeader && s.Table.Headings != nil {
			o.Header = netfile.NoHeader
			forgetColumns(o) // they may go by headings
		} else {
			o.Header = netfile.WithHeader
		}
	})
}

// ToggleMatrix reads the table as a matrix, or as a list whose first two columns have the first two roles.
func (s *State) ToggleMatrix() {
	s.change(func(o *netfile.Options) {
		if forgetColumns(o); s.Table.Matrix || o.Format == netfile.Matrix {
			o.Format, o.Columns = "", s.Table.Fields[:2]
		} else {
			o.Format = netfile.Matrix
		}
	})
}

// For a column that has a role, being ignored comes after the usualRoles, and before the rare ones.
const usualRoles = 4

// NextRole gives the selected column the next role, or the one before. The column that had it gets this one's in exchange.
func (s *State) NextRole(delta int) {
	before := s.roles
	if before == nil {
		before = slices.Clone(s.Table.Roles)
	}
	all := append(slices.Clone(s.Table.Fields), "")
	if before[s.Column] != "" {
		all = slices.Insert(slices.Clone(s.Table.Fields), min(len(s.Table.Fields), usualRoles), "")
	}
	role := all[(slices.Index(all, s.Table.Roles[s.Column])+delta+len(all))%len(all)]
	roles := slices.Clone(before)
	if other := slices.Index(roles, role); other >= 0 && role != "" {
		roles[other] = before[s.Column]
	}
	roles[s.Column] = role
	s.change(func(o *netfile.Options) {
		o.Columns, o.Weight, o.Time = listOf(roles), "", ""
		if !slices.Contains(roles, string(model.OptionWeight)) {
			o.Levels = nil
		}
	})
	table := *s.Table
	table.Roles = roles
	s.Table, s.roles = &table, before
}

// listOf writes roles as [netfile.Options.Columns].
func listOf(roles []string) (list []string) {
	for _, role := range roles {
		list = append(list, cmp.Or(role, "-"))
	}
	for len(list) > 1 && list[len(list)-1] == "-" {
		list = list[:len(list)-1]
	}
	return list
}

// An Answer is a way to settle the problem that can be taken in the dialog.
type Answer struct {
	model.Choice
	// Asks is the setting that needs a value from the user, or nil.
	Asks *model.Setting
}

// Answers divides the choices that the problem offers into those that can be taken here, and the others.
func (s *State) Answers() (answers []Answer, others []model.Choice) {
	problem, ok := errors.AsType[*model.ChoiceError](s.Problem)
	if !ok || isInOtherFile(s.Problem) {
		return nil, nil
	}
	for _, choice := range problem.Choices {
		answer, possible := Answer{Choice: choice}, len(choice.Settings) > 0
		for i, setting := range choice.Settings {
			byRoles := setting.Option == model.OptionColumns && setting.Action == model.AskOption
			possible = possible && !byRoles && new(netfile.Options).Apply(setting.Option.Unset()) == nil
			if setting.Action == model.AskOption && answer.Asks == nil {
				answer.Asks = &choice.Settings[i]
			}
		}
		if possible {
			answers = append(answers, answer)
		} else {
			others = append(others, choice)
		}
	}
	return answers, others
}

// CanSettle reports whether an error is one that the dialog may settle.
func CanSettle(err error) bool {
	s := State{Problem: err}
	answers, others := s.Answers()
	return len(answers) > 0 || slices.ContainsFunc(others, IsByRoles)
}

// IsByRoles reports whether a choice is made by giving the columns their roles.
func IsByRoles(choice model.Choice) bool {
	return len(choice.Settings) > 0 && choice.Settings[0].Option == model.OptionColumns
}

// Take makes an answer's settings, with what the user typed for the one that asks.
func (s *State) Take(answer Answer, typed string) error {
	options := s.Options
	for _, setting := range answer.Settings {
		if setting.Action == model.AskOption && setting.Option != answer.Asks.Option {
			continue
		} else if setting.Action == model.AskOption {
			setting.Value = strings.TrimSpace(typed)
		}
		if err := options.Apply(setting); err != nil {
			return err
		}
	}
	s.change(func(o *netfile.Options) { *o = options })
	return nil
}

// Command returns a line for a shell that reads the file in the same way. It starts with some words, such as the subcommand and the path.
func (s *State) Command(words ...string) string {
	words = append([]string{"bloomvine"}, words...)
	for _, setting := range s.Options.Settings() {
		if words = append(words, "--"+string(setting.Option)); setting.Value != "" {
			words = append(words, setting.Value)
		}
	}
	for i, word := range words {
		words[i] = shellwords.QuoteForShell(model.Printable(word))
	}
	return strings.Join(words, " ")
}
