package cli

import "github.com/spf13/cobra"

// wireFiles adds load and export.
func (a *app) wireFiles(root *cobra.Command) {
	addTo(root, groupChange, a.loadCommand())
	addTo(root, groupAsk, a.exportCommand())
}
