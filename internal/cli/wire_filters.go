package cli

import "github.com/spf13/cobra"

// wireFilters adds the bloom commands.
func (a *app) wireFilters(_ *cobra.Command) {}
