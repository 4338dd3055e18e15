package cli

import (
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// queryFlags hold the events of --and, --or and --not.
type queryFlags [relation.Not + 1][]string

const queryHelp = "\n\nEach of --and, --or and --not may be repeated. They apply in that order,\nwherever they stand."

func (a *app) addQueryFlags(cmd *cobra.Command, flags *queryFlags) {
	for operator, usage := range map[relation.Operator]string{
		relation.And: "keep only those who also took part in `EVENT`",
		relation.Or:  "add those who took part in `EVENT`",
		relation.Not: "leave out those who took part in `EVENT`",
	} {
		cmd.Flags().StringArrayVar(&flags[operator], operator.String(), nil, usage)
		completeFlag(cmd, operator.String(), a.completePart((*relation.Relation).EventNames))
	}
	cmd.ValidArgsFunction = a.completeRelation((*relation.Relation).EventNames)
}

func (flags *queryFlags) query(event string) (q relation.Query, err error) {
	for operator, events := range flags {
		for _, typed := range events {
			name, err := model.ParseName(typed)
			if err != nil {
				return q, usagef("--%s: %w", relation.Operator(operator), err)
			}
			q.Terms = append(q.Terms, relation.Term{Operator: relation.Operator(operator), Event: name})
		}
	}
	q.Event, err = model.ParseName(event)
	return q, err
}

func addAsFlag(cmd *cobra.Command) *relation.Form {
	form := relation.Indexed
	choiceFlag(cmd, &form, "as", "the form", relation.FieldForms()...)
	return &form
}

// addFormFlags adds the flags that compare, field, fields and decode share. They are checked before the command runs.
func addFormFlags(cmd *cobra.Command, encodingUsage string) *relation.Settings {
	s := relation.DefaultSettings()
	cmd.Flags().SortFlags = false
	choiceFlag(cmd, &s.Encoding, "encoding", encodingUsage, bitset.Encodings()...)
	hideDefault(cmd, "encoding")
	addFilterFlags(cmd, &s.Bits, &s.Hashes, &s.Hash)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		s.Denser = s.Denser && !cmd.Flags().Changed("encoding")
		return s.Validate()
	}
	return &s
}

func addFieldCharsFlag(cmd *cobra.Command, s *relation.Settings) {
	amountFlag(cmd, &s.FieldChars, "field-chars", "the characters that the text field holds")
}

// checkFormFlags refuses a flag that the form would ignore, since that is likely a forgotten --as.
func checkFormFlags(cmd *cobra.Command, form relation.Form) error {
	ignored := map[relation.Form][]string{
		relation.Indexed: {"bits", "hash", "hashes"}, relation.Hashed: {"hashes"}, relation.List: {"bits", "hash", "hashes", "encoding"},
	}
	for _, flag := range ignored[form] {
		if cmd.Flags().Changed(flag) {
			return usagef("--%s does not apply to the %s; choose another form with --as", flag, form.Title())
		}
	}
	return nil
}
