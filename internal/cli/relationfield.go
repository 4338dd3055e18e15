package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/cli/console"
	"github.com/bloomvine/bloomvine/internal/netfile"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func addAsFlag(cmd *cobra.Command) *relation.Form {
	form := relation.Indexed
	choiceFlag(cmd, &form, "as", "the form", relation.Indexed, relation.Hashed, relation.Bloom)
	return &form
}

// checkFormFlags refuses a flag that the form would ignore, since that is likely a forgotten --as.
func checkFormFlags(cmd *cobra.Command, form relation.Form) error {
	ignored := map[relation.Form][]string{relation.Indexed: {"bits", "hash", "hashes"}, relation.Hashed: {"hashes"}}
	for _, flag := range ignored[form] {
		if cmd.Flags().Changed(flag) {
			return usagef("--%s does not apply to the %s; choose another form with --as", flag, form.Title())
		}
	}
	return nil
}

func (a *app) relationFieldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "field NAME EVENT",
		Short: "Print an event's members as a text field, ready to paste",
		Long: `Print an event's members as the text of one field. Text that the field would cut
short is refused. With --as hashed --hash java --encoding binary, there is a 1 at
abs(hashCode) mod 32768 for each member, as Apex or Java would put it.` + queryHelp,
		Example: `  bloomvine relation field spring webinar-attended
  bloomvine relation field spring webinar-attended --as hashed --hash java --encoding binary
  bloomvine relation field spring webinar-opened --as bloom --bits 65536 --encoding wide`,
	}
	form := addAsFlag(cmd)
	settings := addFormFlags(cmd, "the encoding (default the first that fits)")
	addFieldCharsFlag(cmd, settings)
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
		return a.printField(*settings, *form, roster, row)
	}
	return cmd
}

func (a *app) printField(settings relation.Settings, form relation.Form, roster relation.Roster, row relation.Row) error {
	text, fit, err := settings.Field(form, roster, row)
	switch {
	case errors.Is(err, bitset.ErrTooLong) && fit.Encoding != bitset.Wide:
		return fmt.Errorf("%w; choose a denser --encoding, or a longer field with --field-chars", err)
	case errors.Is(err, bitset.ErrTooLong):
		return fmt.Errorf("%w; choose another form with --as, or a longer field with --field-chars", err)
	case err != nil:
		return err
	case a.JSON:
		return a.Record(console.Named("form", console.Text(form)), console.Named("encoding", console.Text(fit.Encoding.String())),
			console.Named("chars", console.Int(fit.Chars)), console.Named("field", console.Text(text)))
	case fit.Encoding != settings.Encoding:
		a.Notef("The field is in %s, since it does not fit in %s.", fit.Encoding, settings.Encoding)
	}
	a.Printf("%s\n", text)
	return nil
}

func (a *app) relationDecodeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decode NAME [FILE]",
		Short: "Turn a text field back into members",
		Long: `Read a field from FILE or standard input, and print its members in byte order,
each marked certain or probable. Give the flags that the field was written with.

An indexed field is certain. A hashed bitset or a Bloom filter can only be asked
about the relation's members, and every yes from one is only probable.`,
		Example: `  bloomvine relation decode spring field.txt
  bloomvine relation decode spring --as hashed --hash java < field.txt`,
	}
	form := addAsFlag(cmd)
	settings := addFormFlags(cmd, "the encoding (default the one that the text is in)")
	cmd.ValidArgsFunction = a.completeRelationAndFile
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkFormFlags(cmd, *form); err != nil {
			return err
		}
		decoded, roster, err := a.decodeField(cmd.Context(), args, *settings, *form)
		if err != nil {
			return err
		}
		if decoded.Uncovered > 0 && !cmd.Flags().Changed("as") {
			return fmt.Errorf("the field is %s short of an indexed one: it is older than some members, cut short, or in another form; say which form with --as",
				counted(decoded.Uncovered, "bit"))
		}
		return a.printDecoded(decoded, roster, *form)
	}
	return cmd
}

// decodeField reads the text before it opens the database, which the other end of a pipe may need.
func (a *app) decodeField(ctx context.Context, args []string, settings relation.Settings, form relation.Form) (decoded relation.Decoded, roster relation.Roster, err error) {
	in, err := a.Open(append(args, "-")[1])
	if err != nil {
		return decoded, nil, err
	}
	defer in.Close()
	text, err := netfile.ReadText(ctx, in, relation.MaxFieldBytes)
	if err != nil {
		return decoded, nil, fmt.Errorf("%s: %w", in.Name, err)
	}
	err = a.askRelation(ctx, args[0], func(catalog *relation.Catalog, name model.Name) (err error) {
		roster, err = catalog.Roster(name)
		return err
	})
	if err != nil {
		return decoded, nil, err
	}
	if decoded, err = settings.Decode(form, roster, text); err != nil {
		err = fmt.Errorf("%s: %w", in.Name, err)
	}
	return decoded, roster, err
}

func (a *app) printDecoded(decoded relation.Decoded, roster relation.Roster, form relation.Form) error {
	certainty, unclaimed := console.Text("certain"), "they are those of removed members"
	if !form.Exact() {
		certainty, unclaimed = console.Text("probable"), "the field has others in it, or was written with other flags"
	}
	table := a.Table("member", "certainty")
	for _, name := range roster.Names(decoded.Row) {
		table.Row(console.Text(name), certainty)
	}
	err := table.End()
	if decoded.Unclaimed > 0 {
		a.Notef("No member accounts for %s: %s.", counted(decoded.Unclaimed, "set bit"), unclaimed)
	}
	if decoded.Uncovered > 0 {
		a.Notef("The field ends %s before the last member, and says nothing about those.", counted(decoded.Uncovered, "index"))
	}
	return err
}
