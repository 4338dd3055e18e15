package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/model"
)

// version is set by the linker in a release. Other builds report their module version.
var version string

// Commands returns the tree of commands, from which manual pages and completions are made.
func Commands() *cobra.Command {
	root := newApp(context.Background(), caller.NewLocal(os.Stdin, os.Stdout, os.Stderr)).rootCommand()
	finishFlags(root, true)
	return root
}

func init() { cobra.EnableCommandSorting = false }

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
		RunE:          func(cmd *cobra.Command, _ []string) error { return a.exploreDatabase(cmd.Context()) },
	}
	root.SetOut(a.Out())
	root.SetErr(io.Discard) // only for notes to whoever debugs a completion
	root.SetVersionTemplate("bloomvine {{.Version}}\n")
	a.addCommonFlags(root)

	addGroup(root, "Explore:", a.exploreCommand(), a.learnCommand(), a.fixturesCommand())
	addGroup(root, "Change a network:",
		a.loadCommand(), a.trustCommand(), a.distrustCommand(), a.untrustCommand(), a.applyCommand(), a.contextCommand())
	addGroup(root, "Ask about a network:",
		a.mapCommand(), a.whyCommand(), a.checkCommand(), a.predictCommand(), a.rankCommand(), a.evaluateCommand(),
		a.usersCommand(), a.userCommand(), a.communitiesCommand(), a.statsCommand(), a.costsCommand(), a.exportCommand())
	addGroup(root, "Filters and relations:", a.bloomCommand(), a.relationCommand())
	addGroup(root, "Look after the database:",
		a.queueCommand(), a.verifyCommand(), a.backupCommand(), a.restoreCommand(), a.compactCommand())
	addBuiltins(root)

	a.enforceUsage(root)
	return root
}

// addGroup lists commands under one heading of the root's help.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
		root.AddCommand(cmd)
	}
}

func (a *app) addCommonFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.Var(parsedFlag[string]{&a.dir, "NAME", parseDir}, "db", "keep the database in `DIR` (default $BLOOMVINE_DB, else your data folder)")
	flags.BoolVar(&a.memory, "memory", false, "use an empty database in memory, and save nothing")
	flags.VarP(parsedFlag[model.Context]{&a.context, "NAME", model.ParseContext}, "context", "c", "the context to work in")
	flags.BoolVar(&a.JSON, "json", false, "print results as JSON")
	root.PersistentPreRunE = chooseOne("db", "memory")
	completeFlag(root, "db", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	completeFlag(root, "context", a.completeContexts())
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
