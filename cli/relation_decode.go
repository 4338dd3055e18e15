package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// A decoding is one run of decode, and what it has met so far.
type decoding struct {
	form      relation.Form
	formGiven bool
	settings  relation.Settings
	columns   relation.FieldColumns

	roster               relation.Roster
	unclaimed, uncovered int
}

func (a *app) relationDecodeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decode NAME [FILE]",
		Short: "Turn a text field, or a CSV of them, back into members",
		Long: `Read a field from FILE or standard input, and print its members in byte order,
each marked certain or probable. Give the flags that the field was written with.
From a CSV with a header, as 'relation fields' writes, each row starts with the event.

An indexed field or a list is certain. A hashed bitset or a Bloom filter can only be
asked about the relation's members, and every yes from one is only probable.`,
		Example: `  bloomvine relation decode spring field.txt
  bloomvine relation decode spring --as hashed --hash java < field.txt
  bloomvine relation decode spring campaigns.csv --columns Name,Members__c`,
	}
	form := addAsFlag(cmd)
	settings := addFormFlags(cmd, "the encoding (default the one that the text is in)")
	columns := addColumnsFlag(cmd, "the headings to read, in a CSV of more than two columns")
	cmd.ValidArgsFunction = a.completeRelationAndFile
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkFormFlags(cmd, *form); err != nil {
			return err
		}
		in, err := a.Open(append(args, "-")[1])
		if err != nil {
			return err
		}
		defer in.Close()
		return a.decode(cmd.Context(), args[0], in, &decoding{form: *form, formGiven: cmd.Flags().Changed("as"), settings: *settings, columns: *columns})
	}
	return cmd
}

// decode waits for the text before it opens the database, which the other end of a pipe may need.
func (a *app) decode(ctx context.Context, typed string, in *caller.Input, d *decoding) error {
	unpacked, err := netfile.OpenText(ctx, in)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	defer unpacked.Close()
	text := bufio.NewReaderSize(unpacked, 64<<10)
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	err = a.askRelation(ctx, typed, func(catalog *relation.Catalog, name model.Name) (err error) {
		d.roster, err = catalog.Roster(name)
		return err
	})
	if err != nil {
		return err
	}
	if layout, isTable := relation.FindTable(start, d.columns); isTable {
		err = d.printTable(a.Table("event", "member", "certainty"), text, layout)
	} else {
		err = d.printField(a.Table("member", "certainty"), text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	d.noteDoubts(a.Console)
	return nil
}

func (d *decoding) printField(table *console.Table, source io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(source, relation.MaxFieldBytes+1))
	if err != nil {
		return err
	} else if len(text) > relation.MaxFieldBytes {
		return fmt.Errorf("the text is longer than %s", format.Bytes(relation.MaxFieldBytes))
	}
	decoded, err := d.settings.Codec(d.form, d.roster).Decode(string(text))
	if err == nil {
		err = d.printMembers(table, decoded)
	}
	if err != nil {
		return d.explain(err)
	}
	return table.End()
}

func (d *decoding) printTable(table *console.Table, source io.Reader, layout relation.TableLayout) error {
	err := d.settings.Codec(d.form, d.roster).ReadTable(source, layout, func(event model.Name, decoded relation.Decoded) error {
		return d.printMembers(table, decoded, console.Text(event))
	})
	if err != nil {
		return d.explain(err)
	}
	return table.End()
}

func (d *decoding) explain(err error) error {
	switch {
	case errors.Is(err, relation.ErrWhichColumns):
		return fmt.Errorf("%w; say which hold the event and the field with --columns", err)
	case errors.Is(err, bitset.ErrMalformed) && !d.formGiven:
		return fmt.Errorf("%w; if it is not an indexed field, say which form with --as", err)
	}
	return err
}

// printMembers starts each row with the cells given.
func (d *decoding) printMembers(table *console.Table, decoded relation.Decoded, row ...console.Cell) error {
	if decoded.Uncovered > 0 && !d.formGiven {
		return fmt.Errorf("the field is %s short of an indexed one: it is older than some members, cut short, or in another form; say which form with --as",
			format.Counted(decoded.Uncovered, "bit"))
	}
	d.unclaimed, d.uncovered = d.unclaimed+decoded.Unclaimed, max(d.uncovered, decoded.Uncovered)
	row = append(row, console.Cell{}, console.Text("probable"))
	if d.form.Exact() {
		row[len(row)-1] = console.Text("certain")
	}
	for _, name := range d.roster.Names(decoded.Row) {
		row[len(row)-2] = console.Text(name)
		if err := table.Row(row...); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoding) noteDoubts(messages *console.Console) {
	unit, cause := "set bit", "the field has others in it, or was written with other flags"
	switch d.form {
	case relation.Indexed:
		cause = "they are those of removed members"
	case relation.List:
		unit, cause = "id", "they have been removed, or the field is in another form"
	default:
	}
	if d.unclaimed > 0 {
		messages.Notef("No member accounts for %s: %s.", format.Counted(d.unclaimed, unit), cause)
	}
	if d.uncovered > 0 {
		messages.Notef("The field ends %s before the last member, and says nothing about those.", format.Counted(d.uncovered, "index"))
	}
}
