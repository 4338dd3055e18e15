package cli

import "github.com/spf13/cobra"

// wireLessons adds learn.
func (a *app) wireLessons(root *cobra.Command) { addTo(root, groupExplore, a.learnCommand()) }
