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
