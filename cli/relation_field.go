package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
)

// addWritingFlags adds the flags that say how a field is written. Its encoding never changes by itself, since some program must read it.
func addWritingFlags(cmd *cobra.Command) (*relation.Form, *relation.Settings) {
	form := addAsFlag(cmd)
	settings := addFormFlags(cmd, "the encoding (default binary)")
	settings.Denser = false
	addFieldCharsFlag(cmd, settings)
	return form, settings
}

func (a *app) relationFieldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "field NAME EVENT",
		Short: "Print an event's members as a text field, ready to paste",
		Long: `Print an event's members as the text of one field. Text that the field would cut
short is refused. With --as hashed --hash java, there is a 1 at abs(hashCode) mod
32768 for each member, as Apex or Java would put it.` + queryHelp,
		Example: `  bloomvine relation field spring webinar-attended --encoding base64
  bloomvine relation field spring webinar-attended --as list
  bloomvine relation field spring webinar-attended --as hashed --hash java
  bloomvine relation field spring webinar-opened --as bloom --bits 65536 --encoding wide`,
	}
	form, settings := addWritingFlags(cmd)
	var query queryFlags
	a.addQueryFlags(cmd, &query)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkFormFlags(cmd, *form); err != nil {
			return err
		}
		row, roster, err := a.selectMembers(cmd.Context(), args, &query)
		if err != nil {
			return err
		}
		codec := settings.Codec(*form, roster)
		text, err := codec.Encode(row)
		if err != nil {
			return explainTooLong(err)
		}
		if fit := codec.Fit(row); a.JSON {
			return a.Record(console.Named("form", console.Text(*form)), console.Named("encoding", console.Text(fit.Notation())),
				console.Named("chars", console.Int(fit.Chars)), console.Named("field", console.Text(text)))
		}
		a.Printf("%s\n", text)
		return nil
	}
	return cmd
}

func explainTooLong(err error) error {
	long, ok := errors.AsType[*relation.TooLongError](err)
	if !ok {
		return err
	}
	advice := "Choose another form with --as"
	if long.CanBeDenser {
		advice = "It fits with --encoding " + long.Denser.String()
	}
	if long.Fit.Chars <= relation.LongestField {
		return fmt.Errorf("%w.\n%s, or raise the field to %s characters and pass --field-chars %d", err, advice, format.Count(relation.LongestField), relation.LongestField)
	}
	return fmt.Errorf("%w.\n%s", err, advice)
}

func addColumnsFlag(cmd *cobra.Command, usage string) *relation.FieldColumns {
	columns := relation.DefaultFieldColumns()
	cmd.Flags().Var(parsedFlag[relation.FieldColumns]{&columns, "EVENT,FIELD", relation.ParseFieldColumns}, "columns", usage)
	return &columns
}

func (a *app) relationFieldsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fields NAME",
		Short: "Write every event's field, as CSV for Salesforce's Data Loader",
		Long: `Write CSV with a header, and a row for each event: its name and its field. All
have the same form and encoding. If any would be cut short, nothing is written.

The fields are written exactly as they are to be stored. Do not save the file from
a spreadsheet, which takes 0011 for a number. 'relation decode' reads it back.`,
		Example: `  bloomvine relation fields spring --encoding base64 --columns Id,Members__c -o fields.csv
  bloomvine relation fields club --as list`,
		ValidArgsFunction: a.completeRelation(),
	}
	form, settings := addWritingFlags(cmd)
	columns := addColumnsFlag(cmd, "the headings of the two columns")
	output := cmd.Flags().StringP("output", "o", "-", "write to `FILE`, whole or not at all")
	a.addForceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.JSON && *output != "-" {
			return usagef("fields are written as CSV, or with --json to standard output")
		}
		if err := cmp.Or(checkFormFlags(cmd, *form), a.checkExport(*output)); err != nil {
			return err
		}
		r, err := a.readRelation(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		codec := settings.Codec(*form, r.Roster)
		if err := codec.CheckAll(r.Events); err != nil {
			return explainTooLong(err)
		}
		if a.JSON {
			return a.printFields(codec, r.Events)
		}
		return a.writeFields(*output, codec, *columns, r.Events)
	}
	return cmd
}

func (a *app) printFields(codec *relation.Codec, events []relation.Event) error {
	table := a.Table("event", "field")
	for _, event := range events {
		text, err := codec.Encode(event.Row)
		if err = cmp.Or(err, table.Row(console.Text(event.Name), console.Text(text))); err != nil {
			return err
		}
	}
	return table.End()
}

func (a *app) writeFields(output string, codec *relation.Codec, columns relation.FieldColumns, events []relation.Event) error {
	bar := a.Progress("Writing")
	err := a.writeExport(output, func(w io.Writer) error { return codec.WriteTable(w, columns, events, bar.Show) })
	if bar.Stop(); err != nil {
		return err
	}
	if i := slices.IndexFunc(events, func(e relation.Event) bool { return format.IsFormula(string(e.Name)) }); i >= 0 {
		a.Notef("Events such as %q have an apostrophe before them, so that no spreadsheet runs them. Take it off before they are matched by name.", events[i].Name)
	}
	if output != "-" {
		a.Notef("Wrote %s: %s.", output, format.Counted(len(events), "field"))
	}
	return nil
}
