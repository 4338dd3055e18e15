package cli

import (
	"context"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/view/profile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

type userFlags struct {
	order  profile.Order
	limit  int
	by     bool
	viewer string
}

func (a *app) userCommand() *cobra.Command {
	var f userFlags
	cmd := &cobra.Command{
		Use:   "user NAME",
		Short: "Show everything said about a user, and by them",
		Long: `Show a user's profile: what they say, what everyone says about them, and a chart
of that trust and distrust over time.

A pipe and --json get what everyone says about them: from, weight and time.
With --by, they get what the user says: to, weight and time.`,
		Example: `  bloomvine user erin
  bloomvine user erin --sort lowest --limit 10
  bloomvine user erin --viewer alice`,
		ValidArgsFunction: a.completeUsers(1),
		RunE: func(cmd *cobra.Command, users []string) error {
			if cmd.Flags().Changed("viewer") {
				users = append(users, f.viewer)
			}
			return a.showUser(cmd.Context(), users, f)
		},
	}
	choiceFlag(cmd, &f.order, "sort", "what comes first, by time, weight or name", profile.Newest, profile.Oldest, profile.Lowest, profile.Highest, profile.ByName)
	addRowLimitFlag(cmd, &f.limit, "list at most `N` statements (default all)")
	cmd.Flags().BoolVar(&f.by, "by", false, "list and chart what the user says, and not what is said about them")
	cmd.Flags().StringVar(&f.viewer, "viewer", "", "also predict whether this `USER` would trust them")
	completeFlag(cmd, "viewer", a.completeUsers(2))
	return cmd
}

// showUser takes the user, and then perhaps a viewer.
func (a *app) showUser(ctx context.Context, users []string, f userFlags) error {
	var (
		p        *profile.Profile
		names    *naming.Directory
		question *predictQuestion
	)
	err := a.ask(ctx, users, func(v *trust.View, ids []model.StoredID) (err error) {
		if p, err = profile.Read(ctx, v, ids[0], f.order); err != nil {
			return err
		}
		if names, err = a.readNames(v, p.Users()); err == nil && len(ids) > 1 {
			question, err = readQuestion(v, ids[1], p.User)
		}
		return err
	})
	if err != nil {
		return err
	}
	switch {
	case a.ForPerson():
		err = a.showProfile(p, names, f)
	case f.by:
		err = a.printStatements("to", p.By, names, f.limit)
	default:
		err = a.printStatements("from", p.About, names, f.limit)
	}
	if err != nil || question == nil {
		return err
	}
	return a.addPrediction(ctx, question)
}

func (a *app) printStatements(column string, side profile.Side, names *naming.Directory, limit int) error {
	table := labelled(a.Table(column, "weight", "time"), names, column)
	for _, row := range firstN(side.Rows, limit) {
		var when console.Cell
		if row.Time.Known() {
			when = console.Float(row.Time.Seconds()).Shown(side.Calendar.Date(row.Time))
		}
		if err := table.Row(userCell(names, row.User), console.Float(row.Weight), when); err != nil {
			return err
		}
	}
	return table.End()
}

// showProfile ends with the chart and the summary, which long lists would otherwise push out of sight.
func (a *app) showProfile(p *profile.Profile, names *naming.Directory, f userFlags) error {
	user := names.Show(p.User)
	type part struct {
		side            profile.Side
		heading, column string
	}
	parts := []part{{p.By, "What " + user + " says", "to"}}
	if !f.by {
		parts = append(parts, part{p.About, "What others say about " + user, "from"})
	}
	for _, part := range parts {
		if rows := len(part.side.Rows); rows == 0 {
			continue
		} else if 0 < f.limit && f.limit < rows {
			part.heading += " (" + format.Count(f.limit) + " of " + format.Count(rows) + ")"
		}
		a.Printf("%s:\n\n", part.heading)
		if err := a.printStatements(part.column, part.side, names, f.limit); err != nil {
			return err
		}
		a.Printf("\n")
	}
	last := parts[len(parts)-1]
	a.showTimeline(last.heading, last.side)
	a.Printf("%s %s.\n", names.WithName(p.User), p.Summary())
	return nil
}

func (a *app) showTimeline(heading string, side profile.Side) {
	const mostPeriods, barCells, labelCells = 16, 14, 11
	periods := side.Timeline(mostPeriods)
	if len(periods) == 0 {
		return
	}
	most, dates := max(profile.Busiest(periods), barCells), 0
	for _, period := range periods {
		dates = max(dates, ansi.StringWidth(period.String()))
	}
	bar := func(w profile.Weights) string { return strings.Repeat("■", (w.Count*barCells+most-1)/most) }
	row := func(when, distrust, trust string) {
		a.Printf("%-*s %*s│%s\n", dates, when, labelCells+barCells, distrust, strings.TrimRight(trust, " "))
	}
	a.Printf("%s over time (statements × weight):\n\n", heading)
	row("days", "distrust ", " trust")
	for _, p := range periods {
		row(p.String(), p.Distrust.String()+" "+bar(p.Distrust), bar(p.Trust)+" "+p.Trust.String())
	}
	if undated := side.Undated(); undated > 0 {
		a.Printf("Not shown: %s without a time.\n", format.Counted(undated, "statement"))
	}
	a.Printf("\n")
}
