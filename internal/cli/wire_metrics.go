package cli

import "github.com/spf13/cobra"

// wireMetrics adds why and rank.
func (a *app) wireMetrics(_ *cobra.Command) {}
