package cli

import (
	"context"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/model"
)

// The headings under which --help lists the commands.
const (
	groupExplore  = "explore"
	groupChange   = "change"
	groupAsk      = "ask"
	groupBits     = "bits"
	groupDatabase = "database"
)

// version is set by the linker in a release. Other builds report their module version.
var version string

// Commands returns the tree of commands, from which manual pages and completions are made.
func Commands() *cobra.Command { return newApp(context.Background()).rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "bloomvine",
		Short: "Explore webs of trust, bitsets and Bloom filters",
		Long: `Explore webs of trust, and the bitsets and Bloom filters that store them.

Without a command, bloomvine opens the explorer on your database. Commands print
tables on a terminal, tab-separated rows into a pipe, and JSON with --json.`,
		Example: `  bloomvine
  bloomvine load ratings.csv
  bloomvine trust alice bob
  bloomvine map alice --limit 20`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.SetOut(a.Out())
	root.SetVersionTemplate("bloomvine {{.Version}}\n")
	root.AddGroup(
		&cobra.Group{ID: groupExplore, Title: "Explore:"},
		&cobra.Group{ID: groupChange, Title: "Change a network:"},
		&cobra.Group{ID: groupAsk, Title: "Ask about a network:"},
		&cobra.Group{ID: groupBits, Title: "Filters and relations:"},
		&cobra.Group{ID: groupDatabase, Title: "Look after the database:"},
	)
	a.addCommonFlags(root)

	a.wireExplorer(root)
	a.wireLessons(root)
	addTo(root, groupExplore, a.fixturesCommand())
	a.wireFiles(root)
	addTo(root, groupChange, a.trustCommand(), a.distrustCommand(), a.untrustCommand(), a.applyCommand(), a.contextCommand())
	addTo(root, groupAsk, a.mapCommand(), a.statsCommand(), a.costsCommand())
	a.wireMetrics(root)
	a.wireFilters(root)
	a.wireRelations(root)
	addTo(root, groupDatabase, a.queueCommand(), a.verifyCommand(), a.backupCommand(), a.restoreCommand(), a.compactCommand())
	addBuiltins(root)

	a.enforceUsage(root)
	return root
}

// addTo lists commands under one heading of the root's help.
func addTo(root *cobra.Command, group string, commands ...*cobra.Command) {
	for _, cmd := range commands {
		cmd.GroupID = group
		root.AddCommand(cmd)
	}
}

func (a *app) addCommonFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.Var(parsedFlag[string]{&a.dir, parseDir}, "db", "keep the database in `DIR` (default $BLOOMVINE_DB, else your data folder)")
	flags.BoolVar(&a.memory, "memory", false, "use an empty database in memory, and save nothing")
	flags.VarP(parsedFlag[model.Context]{&a.context, model.ParseContext}, "context", "c", "the context to work in")
	flags.BoolVar(&a.JSON, "json", false, "print results as JSON")
	root.MarkFlagsMutuallyExclusive("db", "memory")
	completeFlag(root, "db", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	completeFlag(root, "context", a.completeContexts)
}

// parseDir keeps --db "$UNSET" from reaching the user's own database.
func parseDir(dir string) (string, error) {
	if dir == "" {
		return "", errors.New("the folder's name is empty")
	}
	return dir, nil
}

// addBuiltins adds cobra's help and completion commands, held to the same rules as ours.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultCompletionCmd("completion")
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Example, cmd.Args = "  source <(bloomvine completion bash)", nil
			for _, shell := range cmd.Commands() {
				shell.Example = "  bloomvine completion " + shell.Name() + " > bloomvine." + shell.Name()
			}
		case "help":
			cmd.Example, cmd.Args, cmd.RunE = "  bloomvine help queue drain", cobra.ArbitraryArgs, showHelp
		}
	}
}

func showHelp(help *cobra.Command, path []string) error {
	cmd, rest, err := help.Root().Find(path)
	if err != nil {
		return usageError{err}
	}
	if len(rest) > 0 {
		return usageError{unknownCommand(cmd, rest[0])}
	}
	cmd.InitDefaultHelpFlag()
	return cmd.Help()
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	if version == "" {
		return "(devel)"
	}
	return version
}
