package shell

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/opener"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// fileArgs is what follows load or save.
type fileArgs struct {
	name string
	mode trust.LoadMode
}

func parseFileArgs(words []string) (fileArgs, error) {
	a, err := parseArgs(words, mergeOption, replaceOption)
	file := fileArgs{name: a.name}
	switch {
	case a.given[mergeOption] && a.given[replaceOption]:
		return file, errors.New("give either --merge or --replace, and not both")
	case a.given[mergeOption]:
		file.mode = trust.LoadMerge
	case a.given[replaceOption]:
		file.mode = trust.LoadReplace
	}
	return file, err
}

func (l *line) save(sess *session.Session, from session.Place, file fileArgs, then func()) {
	widget.WriteWithProgress(l.progress, fmt.Sprintf("Saving %q", from.Context), func(ctx context.Context, report model.ProgressFunc) (name model.Context, err error) {
		name = from.Context
		if file.name != "" {
			if name, err = model.ParseContext(file.name); err != nil {
				return "", err
			}
		}
		err = sess.Save(ctx, from, name, file.mode, report)
		if errors.Is(err, trust.ErrOccupied) {
			err = fmt.Errorf("in the database, %w: use :save NAME, :save --merge or :save --replace", err)
		}
		return name, err
	}, func(name model.Context) {
		l.env.Say("Saved as the context %q. From now on each change is saved at once.", name)
		then()
	})
}

// load adds a network to the database that is on screen.
func (l *line) load(sess *session.Session, db *session.Database, file fileArgs) {
	title := "Loading " + filepath.Base(file.name)
	widget.ReadWithProgress(l.progress, title, func(ctx context.Context, report model.ProgressFunc) (*source.Loading, error) {
		return opener.Read(ctx, file.name, report)
	}, func(loading *source.Loading) { l.store(title, sess, db, loading, file.mode) })
}

func (l *line) store(title string, sess *session.Session, db *session.Database, loading *source.Loading, mode trust.LoadMode) {
	widget.WriteWithProgress(l.progress, title, func(ctx context.Context, report model.ProgressFunc) ([]source.Fact, error) {
		loaded, err := sess.Load(ctx, db, loading, mode, report)
		if errors.Is(err, trust.ErrOccupied) {
			err = fmt.Errorf("%w: add --merge or --replace", err)
		}
		return loading.Summary(loaded...), err
	}, func(facts []source.Fact) {
		l.env.Say("Loaded.")
		for _, fact := range facts {
			l.env.Notice.Text += "\n" + fact.String()
		}
	})
}
