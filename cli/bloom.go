package cli

import "github.com/spf13/cobra"

func (a *app) bloomCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bloom",
		Short: "Size, build, change, question and inspect Bloom filters",
		Example: `  bloomvine bloom plan --items 50M --rate 0.1%
  bloomvine bloom build -o seen.bloom seen.txt
  bloomvine bloom test -v seen.bloom today.txt
  bloomvine bloom dedupe access.log
  tail -f keys.txt | bloomvine bloom view`,
	}
	cmd.AddCommand(
		a.bloomPlanCommand(),
		a.bloomBuildCommand(),
		a.bloomTestCommand(),
		a.bloomInfoCommand(),
		a.bloomAddCommand(),
		a.bloomRemoveCommand(),
		a.bloomDedupeCommand(),
		a.bloomMergeCommand(),
		a.bloomSimulateCommand(),
		a.bloomScenarioCommand(),
		a.bloomViewCommand(),
	)
	return cmd
}
