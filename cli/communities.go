package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/community"
)

const (
	// A terminal gets so many communities, and so many closed groups, unless it asks for more.
	groupsShown = 15
	// leadersWidth leaves room for the other columns in 80.
	leadersWidth = 22
)

type communityFlags struct {
	seed            uint64
	summary, closed bool
	limit           int
}

func (a *app) communitiesCommand() *cobra.Command {
	var f communityFlags
	cmd := &cobra.Command{
		Use:   "communities",
		Short: "Divide the users into communities, and point out closed groups",
		Long: `Divide the users into communities that trust each other more than chance would have it.
They are numbered from 1, largest first. A pipe gets each user and their community.

A terminal gets a row for each community, and then the closed groups: users who vouch
for each other, while outsiders distrust them or hardly know them.`,
		Example: `  bloomvine communities
  bloomvine communities --seed 7 > communities.tsv
  bloomvine communities --closed --json`,
		PreRunE: chooseOne("summary", "closed"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.ForPerson() && !cmd.Flags().Changed("limit") {
				f.limit = groupsShown
			}
			return a.showCommunities(cmd.Context(), f)
		},
	}
	addSeedFlag(cmd, &f.seed)
	cmd.Flags().BoolVar(&f.summary, "summary", false, "print a row for each community, in a pipe too")
	cmd.Flags().BoolVar(&f.closed, "closed", false, "print the users of the closed groups: user, group, reason")
	addRowLimitFlag(cmd, &f.limit, "print only the first `N` communities or groups; 0 is all (default 15 on a terminal)")
	return cmd
}

func addSeedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", community.DefaultSeed, "make the random choices from the seed `N`")
}

// A communityReport is what the command has found.
type communityReport struct {
	*app
	links               *model.Links
	names               *naming.Directory
	communities, closed []community.Group
	modularity          float64
	limit               int
}

func (a *app) showCommunities(ctx context.Context, f communityFlags) error {
	overview := a.ForPerson() && !f.summary && !f.closed
	r, err := a.findCommunities(ctx, f.seed, overview || f.closed)
	if err != nil {
		return err
	}
	switch r.limit = f.limit; {
	case overview:
		return r.printAll()
	case f.summary:
		return r.printGroups("community", r.communities)
	case f.closed:
		return r.printClosedUsers()
	}
	return r.printUsers()
}

func (a *app) findCommunities(ctx context.Context, seed uint64, closedToo bool) (*communityReport, error) {
	r := &communityReport{app: a}
	bar := a.Progress("Reading the network")
	defer bar.Stop()
	err := a.ask(ctx, nil, func(v *trust.View, _ []model.StoredID) (err error) {
		if r.links, err = v.Links(ctx); err == nil && !a.Piped() {
			r.names, err = naming.Read(ctx, v)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	bar.Stage("Finding communities")
	ties := r.links.Trusts.Undirected()
	partition, err := community.Find(ctx, ties, seed)
	if err != nil {
		return nil, err
	}
	r.communities, r.modularity = community.Describe(r.links, partition), community.Modularity(ties, partition)
	if closedToo {
		bar.Stage("Looking for closed groups")
		r.closed, err = community.ClosedGroups(ctx, r.links, ties, partition)
	}
	return r, err
}

func (r *communityReport) printUsers() error {
	table := labelled(r.Table("user", "community"), r.names, "user")
	for i, g := range firstN(r.communities, r.limit) {
		for _, user := range g.Users {
			if err := table.Row(userCell(r.names, r.links.Users[user]), console.Int(i+1)); err != nil {
				return err
			}
		}
	}
	return table.End()
}

func (r *communityReport) printClosedUsers() error {
	if len(r.closed) == 0 && r.Terminal {
		r.Notef("There is no closed group.")
	}
	table := labelled(r.Table("user", "group", "reason"), r.names, "user")
	for i, g := range firstN(r.closed, r.limit) {
		for _, user := range g.Users {
			table.Row(userCell(r.names, r.links.Users[user]), console.Int(i+1), console.Text(g.Reason()))
		}
	}
	return table.End()
}

func (r *communityReport) printAll() error {
	if r.links.Trusts.Entries() == 0 {
		r.Notef("Nobody trusts anybody, so there are no communities.")
		return nil
	}
	several := r.communities
	if alone := slices.IndexFunc(several, func(g community.Group) bool { return len(g.Users) == 1 }); alone >= 0 {
		several = several[:alone]
	}
	r.Printf("%s, with a modularity of %.3f.", format.Counted(len(several), "community"), r.modularity)
	if r.modularity < community.WeakModularity {
		r.Printf(" That is little better than chance.")
	}
	if alone := len(r.communities) - len(several); alone > 0 {
		r.Printf("\nUsers who neither give nor get trust, and so stand alone: %s.", format.Count(alone))
	}
	r.Printf("\n\n")
	if err := r.printGroups("community", several); err != nil {
		return err
	}
	if len(r.closed) == 0 {
		r.Printf("\nNo group vouches for itself while outsiders distrust it or hardly know it.\n")
		return nil
	}
	r.Printf("\n%s, whose users vouch for each other while outsiders distrust them\nor hardly know them. --closed lists their users.\n\n", format.Counted(len(r.closed), "closed group"))
	return r.printGroups("group", r.closed)
}

// printGroups names one leader in a pipe, where the names of a list could not be told apart.
func (r *communityReport) printGroups(kind string, groups []community.Group) error {
	last := "leader"
	if r.ForPerson() {
		last = "leaders"
	}
	table := r.Table(kind, "users", "own_trust", "outside_trust", "outside_distrust", last)
	for i, g := range firstN(groups, r.limit) {
		leaders := r.links.Names(g.Leaders)
		table.Row(console.Int(i+1), console.Int(len(g.Users)), console.Int(g.Inside), console.Int(g.Trust), console.Int(g.Distrust),
			console.Text(leaders[0]).Shown(r.names.WholeList(leaders, leadersWidth)))
	}
	err := table.End()
	if more := len(groups) - len(firstN(groups, r.limit)); more > 0 && r.ForPerson() {
		r.Printf("and %s more; --limit 0 lists all\n", format.Count(more))
	}
	return err
}
