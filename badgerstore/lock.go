package badgerstore

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/bloomvine/bloomvine/model"
)

// A process waits for the lock for as long as it keeps changing hands, so that any
// number of commands can queue up. It gives up on one holder after lockPatience,
// and sooner on one that has said it means to stay.
const (
	lockPatience      = 8 * time.Second
	lingererPatience  = time.Second
	lockRetryInterval = 4 * time.Millisecond
)

// A LockedError says which process holds a database.
type LockedError struct {
	Dir string
	// PID is 0 if the holder did not say.
	PID int
	// Name is what the holder gave to [Store.Linger], if anything.
	Name string
}

func (e *LockedError) Error() string {
	holder := "another process"
	if e.PID != 0 {
		holder = fmt.Sprintf("process %d", e.PID)
	}
	if e.Name != "" {
		holder += " (" + e.Name + ")"
	}
	return fmt.Sprintf("the database in %s is in use: %s holds its lock. Quit that, or wait for it to finish", e.Dir, holder)
}

// A lock keeps other processes out of a folder. Its holder is named in a second
// file, since on Windows a locked file cannot be read.
type lock struct{ *flock.Flock }

func (l *lock) holderPath() string { return filepath.Join(filepath.Dir(l.Path()), holderFile) }

func acquireLock(path string) (*lock, error) {
	l := &lock{flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o600))}
	var last LockedError
	for since := time.Now(); ; time.Sleep(lockRetryInterval) {
		locked, err := l.TryLock()
		if err == nil && locked {
			if err = l.sign(""); err == nil {
				return l, nil
			}
			_ = l.release()
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write in the database folder: %w", err)
		}
		holder, patience := l.holder(), lockPatience
		if holder.Name != "" {
			patience = lingererPatience
		}
		if holder != last {
			last, since = holder, time.Now()
		} else if time.Since(since) > patience {
			return nil, &holder
		}
	}
}

func (l *lock) sign(name string) error {
	return os.WriteFile(l.holderPath(), fmt.Appendf(nil, "%d %s", os.Getpid(), name), 0o600)
}

func (l *lock) holder() LockedError {
	text, _ := os.ReadFile(l.holderPath())
	number, name, _ := strings.Cut(string(text), " ")
	pid, _ := strconv.Atoi(number)
	return LockedError{Dir: filepath.Dir(l.Path()), PID: pid, Name: model.Printable(name)}
}

func (l *lock) release() error {
	_ = os.Remove(l.holderPath())
	return l.Unlock()
}
