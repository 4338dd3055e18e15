package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/socket"
)

// A holder is the database of a process that stays, and runs other processes' commands on it.
type holder struct {
	dir   string
	store *badgerstore.Store
	db    *session.Database
}

// serve takes other processes' commands until the database is closed, and tells them what to call this process.
// If handOver is not nil, the explorer may ask for the database.
func (a *app) serve(db *session.Database, name string, handOver func()) {
	h := &holder{dir: a.databaseDir(), store: a.store, db: db}
	// Where there can be no socket, the others are told that the database is in use.
	a.server, _ = socket.Serve(h.dir, socket.Service{Version: exactVersion(), Run: h.run, HandOver: handOver})
	_ = a.store.NameHolder(name)
}

// stopServing closes the store, once no client's command needs it.
func (a *app) stopServing(store *badgerstore.Store) error {
	server := a.server
	if a.server = nil; server == nil {
		return store.Close()
	}
	_ = store.NameHolder("") // so that others wait their turn again
	return server.Close(store.Close)
}

func (h *holder) run(ctx, work context.Context, args []string, from caller.Caller) (code int, again bool) {
	a := newApp(ctx, from)
	a.holder = h
	defer func() {
		if crash := recover(); crash != nil { // it must not take the explorer with it
			a.Notef("bloomvine: panic: %v\n%s", crash, debug.Stack())
			code, again = exitCrashed, false
		}
	}()
	command, err := a.execute(work, args)
	if sentAway(work, err) {
		return 0, true
	}
	return a.report(command, err), false
}

// sentAway reports whether a command has stopped only because the database is changing hands.
func sentAway(ctx context.Context, err error) bool {
	return errors.Is(err, context.Canceled) && errors.Is(context.Cause(ctx), socket.ErrLeaving)
}

// refuseBesideHolder is for work that needs the database's files to itself.
func (a *app) refuseBesideHolder() error {
	if a.holder == nil {
		return nil
	}
	return a.holder.store.InUse()
}

// exactVersion adds the size of the program to the version of a build that is not of a clean commit, to tell two such builds apart.
var exactVersion = sync.OnceValue(func() string {
	version := buildVersion()
	if version != "(devel)" && !strings.HasSuffix(version, "+dirty") {
		return version
	}
	program, _ := os.Executable()
	if info, err := os.Stat(program); err == nil {
		return fmt.Sprintf("%s of %d bytes", version, info.Size())
	}
	return version
})
