package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// An order is what follows load or save.
type order struct {
	name string
	mode trust.LoadMode
}

func parseOrder(words []string) (o order, err error) {
	for _, word := range words {
		switch {
		case word == "--merge" && o.mode == trust.LoadNew:
			o.mode = trust.LoadMerge
		case word == "--replace" && o.mode == trust.LoadNew:
			o.mode = trust.LoadReplace
		case strings.HasPrefix(word, "--"):
			return o, fmt.Errorf("%.40q: this line takes either --merge or --replace, and no other option", word)
		case o.name != "":
			return o, fmt.Errorf("%.40q is one word too many; put a name with spaces in quotes", word)
		default:
			o.name = word
		}
	}
	return o, nil
}

func (l *line) save(session *workspace.Session, from workspace.Place, o order, then func()) {
	widget.RunJob(l.job, "Saving", func(ctx context.Context, report func(widget.Progress)) (name model.Context, err error) {
		if name = from.Context; o.name != "" {
			if name, err = model.ParseContext(o.name); err != nil {
				return "", err
			}
		}
		err = session.Save(ctx, from, name, trust.LoadOptions{Mode: o.mode, Progress: func(done, total int) {
			report(widget.Progress{Stage: "Writing the maps", Done: int64(done), Total: int64(total)})
		}})
		if errors.Is(err, trust.ErrOccupied) {
			err = fmt.Errorf("in the database, %w: use :save NAME, :save --merge or :save --replace", err)
		}
		return name, err
	}, func(name model.Context) {
		l.env.Say("Saved as the context %q. From now on each change is saved at once.", name)
		then()
	})
}
