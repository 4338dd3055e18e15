package cli

import "github.com/spf13/cobra"

// wireRelations adds the relation commands.
func (a *app) wireRelations(root *cobra.Command) { addTo(root, groupBits, a.relationCommand()) }
