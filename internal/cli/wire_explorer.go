package cli

import "github.com/spf13/cobra"

// wireExplorer adds explore, and makes the bare command open the explorer.
func (a *app) wireExplorer(_ *cobra.Command) {}
