package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check VIEWER [FILE]",
		Short: "Say how far VIEWER trusts each user in a stream",
		Long: `Read a user a line, from a file or standard input, and answer each as it arrives,
from the network as it is at that moment: user, standing, vouchers and warnings.

The standing is self, direct, indirect, distrusted or none. Vouchers and warnings
count the members of VIEWER's trustmap who trust the user, and who distrust them.
Every line gets one answer, which for an unknown user or a malformed line is none.
With --json, each answer is an object on a line of its own.

Other commands, and the explorer, can use the database while it runs.`,
		Example: `  bloomvine check alice names.txt
  tail -f authors.log | bloomvine check alice`,
		ValidArgsFunction: a.completeUsers(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			viewer, err := model.ParseName(args[0])
			if err != nil {
				return err
			}
			return (&checker{app: a, typed: viewer}).run(cmd.Context(), cmd.CommandPath(), linesPath(args[1:]))
		},
	}
}

// A checker answers one stream of names.
type checker struct {
	*app
	typed  model.Name
	engine *trust.Engine
	state  struct {
		Context   model.Context
		Viewer    model.Name
		Malformed int
		// Gone is set while the viewer, or their context, no longer exists.
		Gone bool
	}
}

func (c *checker) run(ctx context.Context, command, path string) error {
	c.access = toAsk
	db, input, err := c.openForStream(ctx, command, path)
	if err != nil {
		return err
	}
	c.engine = db.Engine
	err = console.AnswerLines(ctx, c.Console, path, &c.state, func() error { return c.begin(input) }, c.answer)
	if n := c.state.Malformed; err == nil && n > 0 {
		c.Notef(`%s held no valid name, and got the answer "none".`, format.Counted(n, "line"))
	}
	return err
}

func (c *checker) begin(input caller.Info) (err error) {
	if c.state.Context, err = session.ContextToRead(c.engine, c.context, c.typed); err != nil {
		return err
	}
	err = c.engine.View(c.state.Context, func(v *trust.View) error {
		viewer, err := naming.Lookup(v, c.typed)
		if err == nil {
			c.state.Viewer, err = v.Name(viewer)
		}
		return err
	})
	if errors.Is(err, trust.ErrNoContext) && c.context == "" {
		return &trust.UnknownUserError{Context: c.state.Context, Name: c.typed}
	} else if err != nil {
		return err
	}
	if input.Terminal {
		c.Notef("Type a user's name, to see how far %s trusts them in %s. Ctrl-D ends.", c.show(c.state.Viewer), c.state.Context)
	}
	if c.ForPerson() {
		c.Printf(checkRow, "standing", "vouchers", "warnings", "user")
		c.Printf(checkRow, "────────", "────────", "────────", "────")
	}
	return nil
}

// checkRow is for a terminal. The user comes last, since nothing tells how long the names will be.
const checkRow = "%-10v  %8v  %8v  %v\n"

func (c *checker) answer(lines caller.Lines) error {
	answered := false
	err := session.UnlessDropped(c.engine.View(c.state.Context, func(v *trust.View) error {
		viewer, found, err := v.Find(c.state.Viewer)
		if !found {
			return err
		}
		assess, err := v.Assessor(viewer, lines.Count)
		if answered = true; err != nil {
			return err
		}
		return c.answerWith(lines, func(name model.Name) (trust.Assessment, error) {
			key, _ := naming.FromNpub(v, name) // an npub with a wrong letter gives a key that is no user's
			return assess(key)
		})
	}))
	if err != nil || answered {
		c.state.Gone = false
		return err
	}
	if !c.state.Gone {
		c.Notef(`Line %d: %s is no longer in %s, so every answer is "none" until they are back.`, lines.First, c.show(c.state.Viewer), c.state.Context)
	}
	c.state.Gone = true
	return c.answerWith(lines, func(model.Name) (trust.Assessment, error) { return trust.Assessment{}, nil })
}

func (c *checker) answerWith(lines caller.Lines, assess func(model.Name) (trust.Assessment, error)) error {
	for number, line := range lines.All() {
		var found trust.Assessment
		// Joining files leaves the byte-order mark of each at the start of a line.
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if name, err := model.ParseName(line); err != nil {
			line = model.Printable(line[:min(len(line), model.MaxNameBytes)])
			c.state.Malformed++
		} else if found, err = assess(name); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		c.print(line, found)
	}
	return nil
}

func (c *checker) show(user model.Name) string {
	if key, err := nostr.FromNpub(user); err == nil && key != user {
		if names := namesIn(c.engine, c.state.Context, key); names.HasLabels() {
			return names.Show(key)
		}
	}
	return namesIn(c.engine, c.state.Context, user).Show(user)
}

func (c *checker) print(user string, a trust.Assessment) {
	switch {
	case c.JSON:
		c.JSONLine(console.Named("user", console.Text(user)), console.Named("standing", console.Text(a.Standing.String())),
			console.Named("vouchers", console.Int(int(a.Vouchers))), console.Named("warnings", console.Int(int(a.Warnings))))
	case c.Terminal:
		c.Printf(checkRow, a.Standing, format.Count(a.Vouchers), format.Count(a.Warnings), c.show(model.Name(user)))
	default:
		b := append(append(c.Out().AvailableBuffer(), user...), '\t')
		b = append(append(b, a.Standing.String()...), '\t')
		b = append(strconv.AppendInt(b, int64(a.Vouchers), 10), '\t')
		_, _ = c.Out().Write(append(strconv.AppendInt(b, int64(a.Warnings), 10), '\n'))
	}
}
