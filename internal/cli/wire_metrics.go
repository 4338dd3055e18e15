package cli

import "github.com/spf13/cobra"

// wireMetrics adds why and rank.
func (a *app) wireMetrics(root *cobra.Command) {
	addTo(root, groupAsk, a.whyCommand(), a.rankCommand())
}
