package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// These keep a shell quick on a large network, and while the database is locked.
const (
	mostCompletions   = 1000
	completionTimeout = 500 * time.Millisecond
)

// completeUsers completes the first n arguments with the users of -c, or of every context. Labels describe them.
func (a *app) completeUsers(n int) cobra.CompletionFunc {
	names := a.completeNames(func(ctx context.Context, _ []string) (names []model.Name) {
		_ = a.eachContext(ctx, func(engine *trust.Engine, c model.Context) error {
			return engine.View(c, func(v *trust.View) error {
				users, err := v.Users()
				names = append(names, users...)
				return err
			})
		})
		return names
	})
	return firstArguments(n, func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		offers, directive := names(cmd, args, typed)
		if len(offers) > 0 { // and so the database is open
			_ = a.eachContext(cmd.Context(), func(engine *trust.Engine, c model.Context) error {
				return engine.View(c, func(v *trust.View) error { return describeByLabels(v, offers) })
			})
		}
		return offers, directive
	})
}

func describeByLabels(v *trust.View, offers []cobra.Completion) error {
	for i, offer := range offers {
		label, err := v.Label(model.Name(offer))
		if err != nil {
			return err
		}
		if label != "" {
			offers[i] = cobra.CompletionWithDesc(offer, label)
		}
	}
	return nil
}

func (a *app) completeContexts() cobra.CompletionFunc {
	return a.completeNames(func(ctx context.Context, _ []string) (names []model.Name) {
		if engine, err := a.openEngine(ctx); err == nil {
			for _, stats := range engine.Contexts() {
				names = append(names, model.Name(stats.Context))
			}
		}
		return names
	})
}

// completeNames offers what list finds in the database, which is nothing if that cannot be had at once.
func (a *app) completeNames(list func(ctx context.Context, args []string) []model.Name) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		a.access = toCopy
		offered := map[model.Name]bool{"": true} // a removed member leaves an empty name
		for _, name := range list(ctx, args) {
			if len(offers) < mostCompletions && strings.HasPrefix(string(name), typed) && !offered[name] {
				offers, offered[name] = append(offers, string(name)), true
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

func firstArguments(n int, complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= n {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

// A completedValue carries a flag's completion along with its value, until [finishFlags] takes it off.
type completedValue struct {
	pflag.Value
	complete cobra.CompletionFunc
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	flag := cmd.Flag(name)
	flag.Value = completedValue{flag.Value, complete}
}

// finishFlags gives cobra the flags' completions only if they are needed. Cobra keeps them in a
// global, with all that they refer to, so a holder would leak memory with each command that it ran.
func finishFlags(cmd *cobra.Command, completing bool) {
	finish := func(flag *pflag.Flag) {
		if value, ok := flag.Value.(completedValue); ok {
			if flag.Value = value.Value; completing {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, value.complete) // the flag exists, and has no other
			}
		}
	}
	cmd.PersistentFlags().VisitAll(finish)
	cmd.Flags().VisitAll(finish)
	for _, sub := range cmd.Commands() {
		finishFlags(sub, completing)
	}
}

// completeNetworks offers the fixtures that fit. Where none does, the shell offers files.
func completeNetworks(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, fixture := range fixtures.All() {
		if typed != "" && strings.HasPrefix(fixture.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(fixture.Name, fixture.Description))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
