package cli

import "github.com/spf13/cobra"

// wireFiles adds load and export.
func (a *app) wireFiles(_ *cobra.Command) {}
