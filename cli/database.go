package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) databaseDir() string {
	if a.holder != nil {
		return a.holder.dir
	}
	return cmp.Or(a.dir, os.Getenv("BLOOMVINE_DB"), filepath.Join(xdg.DataHome, "bloomvine"))
}

// An access is what a command means to do with the database. Only toCreate makes one where there is none.
type access int

const (
	toCreate access = iota
	// toChange and toAsk take a database that has yet to be made for an empty one, unless --db names a folder that does not exist.
	toChange
	toAsk
	// toCopy reads, and refuses a missing database: the result would mislead, or replace a good file.
	toCopy
	// toCompact writes, and refuses a missing database.
	toCompact
	// toPreview reads, and takes any missing database for an empty one.
	toPreview
)

func (x access) opener() func(dir string) (*badgerstore.Store, error) {
	switch x {
	case toCreate:
		return badgerstore.Open
	case toChange, toCompact:
		return badgerstore.OpenExisting
	default:
		return badgerstore.OpenToRead
	}
}

// openStore opens the database, once. It is closed when the command ends.
func (a *app) openStore(ctx context.Context) (_ *badgerstore.Store, err error) {
	if a.usedDatabase = true; a.store == nil && !a.memory && a.holder != nil {
		a.store, a.db = a.holder.store, a.holder.db
	}
	if a.store == nil && !a.memory {
		a.store, err = a.waitForStore(ctx)
		if errors.Is(err, badgerstore.ErrNoDatabase) && a.acceptsMissingDatabase() {
			a.memory = true
		}
	}
	if a.store == nil && a.memory {
		a.store, err = badgerstore.OpenMemory()
	}
	return a.store, err
}

func (a *app) acceptsMissingDatabase() bool {
	_, err := os.Stat(a.dir)
	mistyped := a.dir != "" && errors.Is(err, fs.ErrNotExist)
	return a.access == toPreview || a.access != toCopy && a.access != toCompact && !mistyped
}

func (a *app) waitForStore(ctx context.Context) (*badgerstore.Store, error) {
	defer a.Progress("Waiting for the database").Stop()
	if a.client != nil {
		return nil, errHeld
	}
	dir, open, role := a.databaseDir(), a.access.opener(), a.role
	found, err := connectUnlessCancelled(ctx, func() (connection, error) { return connect(dir, open, role) })
	if a.client = found.client; a.client != nil {
		return nil, errHeld
	}
	return found.store, err
}

// closeStore lets other processes at the database. A command with much to print
// calls it first, since its reader may be slow, or be another bloomvine.
func (a *app) closeStore() error {
	store := a.store
	if a.store, a.db = nil, nil; store == nil || a.holder != nil && store == a.holder.store {
		return nil
	}
	err := a.stopServing(store)
	if room := store.RoomNeeded(); room > 0 {
		a.Notef("Some of the space of what was dropped is not returned yet. Once the disk has %s free, 'bloomvine compact' returns it.", format.Bytes(room))
	}
	return err
}

func (a *app) openDatabase(ctx context.Context) (*session.Database, error) {
	store, err := a.openStore(ctx)
	if err == nil && a.db == nil {
		a.db, err = session.NewDatabase(store, a.memory)
	}
	return a.db, err
}

func (a *app) openEngine(ctx context.Context) (*trust.Engine, error) {
	db, err := a.openDatabase(ctx)
	if err != nil {
		return nil, err
	}
	return db.Engine, nil
}

func (a *app) openRelations(ctx context.Context) (*relation.Catalog, error) {
	store, err := a.openStore(ctx)
	if err != nil {
		return nil, err
	} else if a.db != nil {
		return a.db.Relations, nil
	}
	return relation.NewCatalog(store), nil
}
