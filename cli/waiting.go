package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/socket"
)

// A role is what a command does about a process that holds the database and stays.
type role int

const (
	// By default the command runs in that process.
	_ role = iota
	// asStream runs there too, and never gives up waiting for the database.
	asStream
	// asExplorer asks that process to hand the database over.
	asExplorer
	// alone needs the database to itself, and so is refused.
	alone
)

const (
	// socketWait is how long to wait for a holder that has no socket, since it may be just starting or ending.
	socketWait    = time.Second
	retryInterval = 2 * time.Millisecond
)

// errHeld ends a command that is to be run again, by the process that holds the database.
var errHeld = errors.New("another process holds the database")

// A connection is how a command gets at the database: one of the two is set.
type connection struct {
	store  *badgerstore.Store
	client *socket.Client
}

// connect opens the database, or reaches the process that holds it. It cannot be interrupted.
func connect(dir string, open func(dir string) (*badgerstore.Store, error), r role) (connection, error) {
	var withoutSocket badgerstore.LockedError
	for since := time.Now(); ; {
		store, err := open(dir)
		locked, isLocked := errors.AsType[*badgerstore.LockedError](err)
		switch {
		case !isLocked, locked.Name == "" && r != asStream:
			return connection{store: store}, err
		case locked.Name == "": // a short command has it
			continue
		}
		client, why := socket.Dial(dir, exactVersion())
		switch {
		case why == nil && r == alone:
			client.Close()
			return connection{}, locked
		case why == nil && r == asExplorer:
			defer client.Close()
			if client.AskForDatabase() != nil {
				return connection{}, locked
			}
		case why == nil:
			return connection{client: client}, nil
		case errors.Is(why, socket.ErrSilent) && r == asStream:
		case !errors.Is(why, socket.ErrNoHolder):
			return connection{}, unusable(locked, why)
		case *locked != withoutSocket:
			withoutSocket, since = *locked, time.Now()
		case time.Since(since) > socketWait:
			return connection{}, locked
		default:
			time.Sleep(retryInterval)
		}
	}
}

func unusable(holder *badgerstore.LockedError, why error) error {
	advice := "Quit that, or wait for it to finish"
	if errors.Is(why, socket.ErrSilent) {
		advice = "If it is suspended, resume it with fg"
	}
	return fmt.Errorf("the database in %s is in use: %s holds it, and cannot run this command, because %w. %s", holder.Dir, holder.Holder(), why, advice)
}

// connectUnlessCancelled stops waiting when ctx ends. The attempt is then left behind, to end with the process.
func connectUnlessCancelled(ctx context.Context, find func() (connection, error)) (connection, error) {
	var found connection
	done := make(chan error, 1)
	go func() {
		var err error
		found, err = find()
		done <- err
	}()
	select {
	case err := <-done:
		return found, err
	case <-ctx.Done():
		return connection{}, ctx.Err()
	}
}

// preferHolder is for a command that reads much before it needs the database, which a holder would then read again.
func (a *app) preferHolder() error {
	if a.local == nil || a.memory {
		return nil
	}
	a.local.ExpectRestart()
	if a.client, _ = socket.Dial(a.databaseDir(), exactVersion()); a.client != nil {
		return errHeld
	}
	return nil
}
