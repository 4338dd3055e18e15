package cli

import "github.com/spf13/cobra"

// wireExplorer adds explore, and makes the bare command open the explorer.
func (a *app) wireExplorer(root *cobra.Command) {
	root.RunE = func(cmd *cobra.Command, _ []string) error { return a.exploreDatabase(cmd.Context()) }
	addTo(root, groupExplore, a.exploreCommand())
}
