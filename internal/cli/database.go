package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) databaseDir() string {
	return cmp.Or(a.dir, os.Getenv("BLOOMVINE_DB"), filepath.Join(xdg.DataHome, "bloomvine"))
}

// requireDatabase is for the commands that have no reason to create one.
func (a *app) requireDatabase() error {
	if _, err := os.Stat(a.databaseDir()); errors.Is(err, fs.ErrNotExist) && !a.memory {
		return fmt.Errorf("there is no database in %s", a.databaseDir())
	}
	return nil
}

// openStore opens the database, once. It is closed when the command ends.
func (a *app) openStore(ctx context.Context) (store *badgerstore.Store, err error) {
	if a.store != nil {
		return a.store, nil
	}
	if a.memory {
		a.store, err = badgerstore.OpenMemory()
		return a.store, err
	}
	defer a.Progress("Waiting for the database").Stop()
	type opening struct {
		store *badgerstore.Store
		err   error
	}
	open := badgerstore.Open
	if a.onlyReads {
		open = badgerstore.OpenToRead
	}
	// An interrupted wait for the lock is left behind, to end with the process.
	opened := make(chan opening, 1)
	go func() {
		store, err := open(a.databaseDir())
		opened <- opening{store, err}
	}()
	select {
	case o := <-opened:
		a.store = o.store
		return o.store, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// closeStore lets other processes at the database. A command with much to print
// calls it first, since its reader may be slow, or be another bloomvine.
func (a *app) closeStore() error {
	store := a.store
	if a.store, a.engine = nil, nil; store == nil {
		return nil
	}
	return store.Close()
}

func (a *app) openEngine(ctx context.Context) (*trust.Engine, error) {
	store, err := a.openStore(ctx)
	if err == nil && a.engine == nil {
		a.engine, err = trust.Open(store)
	}
	return a.engine, err
}

// openContext settles the context for a question about these users. It exists.
func (a *app) openContext(ctx context.Context, users ...model.Name) (*trust.Engine, model.Context, error) {
	engine, err := a.openEngine(ctx)
	if err != nil {
		return nil, "", err
	}
	if len(engine.Contexts()) == 0 && cmp.Or(a.context, model.DefaultContext) == model.DefaultContext {
		return a.emptyContext(ctx)
	}
	c, err := workspace.ContextToRead(engine, a.context, users...)
	return engine, c, err
}

// emptyContext answers for an empty database from memory, so that asking creates nothing.
func (a *app) emptyContext(ctx context.Context) (*trust.Engine, model.Context, error) {
	if err := a.closeStore(); err != nil {
		return nil, "", err
	}
	a.memory = true
	engine, err := a.openEngine(ctx)
	if err != nil {
		return nil, "", err
	}
	return engine, model.DefaultContext, engine.Create(model.DefaultContext)
}

// ask runs a question about the users typed, who must exist, and then closes the database.
func (a *app) ask(ctx context.Context, typed []string, question func(*trust.View, []model.UserID) error) (err error) {
	names, ids := make([]model.Name, len(typed)), make([]model.UserID, len(typed))
	for i := range typed {
		if names[i], err = model.ParseName(typed[i]); err != nil {
			return err
		}
	}
	a.onlyReads = true
	engine, c, err := a.openContext(ctx, names...)
	if err != nil {
		return err
	}
	err = engine.View(c, func(v *trust.View) (err error) {
		for i := range names {
			if ids[i], err = v.Lookup(names[i]); err != nil {
				return err
			}
		}
		return question(v, ids)
	})
	return cmp.Or(err, a.closeStore())
}

// openContexts is for the commands that look after every context, unless -c names one.
func (a *app) openContexts(ctx context.Context) (engine *trust.Engine, contexts []model.Context, err error) {
	if engine, err = a.openEngine(ctx); err != nil {
		return nil, nil, err
	}
	if a.context != "" {
		_, err := workspace.ContextToRead(engine, a.context)
		return engine, []model.Context{a.context}, err
	}
	for _, stats := range engine.Contexts() {
		contexts = append(contexts, stats.Context)
	}
	return engine, contexts, nil
}

func (a *app) eachContext(ctx context.Context, visit func(*trust.Engine, model.Context) error) error {
	engine, contexts, err := a.openContexts(ctx)
	for _, c := range contexts {
		if err == nil {
			err = visit(engine, c)
		}
	}
	return err
}
