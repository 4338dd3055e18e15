package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// The columns of users. Those from the third on are counts.
var userColumns = []string{"user", "label", "trusts", "followers", "distrusts", "distrusted_by"}

const firstCountColumn = 2

type userRow struct {
	name   model.Name
	label  string
	counts [4]int32
}

func (a *app) usersCommand() *cobra.Command {
	column, limit := userColumns[0], 0
	cmd := &cobra.Command{
		Use:   "users",
		Short: "List everyone, with how much trust and distrust they give and get",
		Long: `List every user: their name and label, how many they trust, how many trust them
(followers), how many they distrust, and how many distrust them.

Names and labels sort in rising order, and counts largest first. Ties go by name.`,
		Example: `  bloomvine users
  bloomvine users --sort distrusted_by --limit 10`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.showUsers(cmd.Context(), slices.Index(userColumns, column), limit)
		},
	}
	choiceFlag(cmd, &column, "sort", "the column to sort by", userColumns...)
	addRowLimitFlag(cmd, &limit, "list at most `N` users (default all)")
	return cmd
}

func (a *app) showUsers(ctx context.Context, column, limit int) error {
	var (
		rows  []userRow
		names *naming.Directory
	)
	err := a.ask(ctx, nil, func(v *trust.View, _ []model.StoredID) (err error) {
		if rows, err = readUsers(ctx, v); err != nil {
			return err
		}
		if sortUsers(rows, column); a.Terminal {
			names, err = naming.Read(ctx, v)
		}
		return err
	})
	if err != nil {
		return err
	}
	total := len(rows)
	rows = firstN(rows, limit)
	// A terminal has no use for a column of no labels, and shows a long one shortened.
	table := a.Table(userColumns...)
	if a.ForPerson() {
		table = labelled(a.Table(slices.Delete(slices.Clone(userColumns), 1, 2)...), names, "user")
	}
	var cells []console.Cell
	for _, row := range rows {
		switch cells = append(cells[:0], userCell(names, row.name)); {
		case a.ForPerson():
		case row.label == "":
			cells = append(cells, console.Cell{})
		default:
			cells = append(cells, console.Text(row.label))
		}
		for _, count := range row.counts {
			cells = append(cells, console.Int(count))
		}
		if err := table.Row(cells...); err != nil {
			return err
		}
	}
	if err = table.End(); err == nil && a.ForPerson() && (len(rows) < total || total == 0) {
		a.Notef("%s of %s", format.Count(len(rows)), format.Counted(total, "user"))
	}
	return err
}

// readUsers returns everyone, in order of name.
func readUsers(ctx context.Context, v *trust.View) ([]userRow, error) {
	degrees, degreesErr := v.Degrees(ctx)
	names, namesErr := v.Users()
	labels, labelsErr := v.Labels()
	ids, err := v.UsersByName()
	if err = cmp.Or(degreesErr, namesErr, labelsErr, err); err != nil {
		return nil, err
	}
	rows := make([]userRow, len(ids))
	for i, id := range ids {
		d := degrees[id]
		rows[i] = userRow{names[id], labels[names[id]].Text, [...]int32{d.Trusts, d.Followers, d.Distrusts, d.DistrustedBy}}
	}
	return rows, nil
}

func sortUsers(rows []userRow, column int) {
	if column == 0 {
		return
	}
	slices.SortFunc(rows, func(a, b userRow) (order int) {
		if column >= firstCountColumn {
			order = cmp.Compare(b.counts[column-firstCountColumn], a.counts[column-firstCountColumn])
		} else if order = cmp.Compare(a.label, b.label); a.label == "" || b.label == "" {
			order = -order // those without a label come last
		}
		if order != 0 {
			return order
		}
		return cmp.Compare(a.name, b.name)
	})
}
