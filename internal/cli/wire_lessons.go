package cli

import "github.com/spf13/cobra"

// wireLessons adds learn.
func (a *app) wireLessons(_ *cobra.Command) {}
