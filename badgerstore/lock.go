package badgerstore

import (
	"fmt"
	"io/fs"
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
// and at once on one that has said it means to stay.
const (
	lockPatience      = 8 * time.Second
	lockRetryInterval = 2 * time.Millisecond
)

// A LockedError says which process holds a database.
type LockedError struct {
	Dir string
	// PID is 0 if the holder did not say.
	PID int
	// Name is what the holder gave to [Store.NameHolder], if anything.
	Name string
}

func (e *LockedError) Error() string {
	return fmt.Sprintf("the database in %s is in use: %s holds its lock. Quit that, or wait for it to finish", e.Dir, e.Holder())
}

// Holder names the process.
func (e *LockedError) Holder() string {
	holder := "another process"
	if e.PID != 0 {
		holder = fmt.Sprintf("process %d", e.PID)
	}
	if e.Name != "" {
		holder += " (" + e.Name + ")"
	}
	return holder
}

// A lock keeps other processes out of a folder: all of them, or if it is shared,
// those that would write. Each holder says who it is in a file of its own, since on Windows a
// locked file cannot be read.
type lock struct {
	*flock.Flock
	dir, holderFile string
}

func acquireLock(dir string, shared bool) (*lock, error) {
	flags, holderFile := os.O_CREATE|os.O_RDWR, writerFile
	if shared {
		flags, holderFile = os.O_CREATE|os.O_RDONLY, readerFile+strconv.Itoa(os.Getpid())
	}
	l := &lock{Flock: flock.New(filepath.Join(dir, lockFile), flock.SetFlag(flags), flock.SetPermissions(0o600)), dir: dir, holderFile: holderFile}
	try := l.TryLock
	if shared {
		try = l.TryRLock
	}
	// Whoever has the turn is next. Without it, readers who overlap would keep a writer out for ever.
	turn := flock.New(filepath.Join(dir, turnFile), flock.SetPermissions(0o600))
	defer turn.Close()
	var last LockedError
	for since := time.Now(); ; time.Sleep(lockRetryInterval) {
		holder := l.holder()
		if holder != last {
			last, since = holder, time.Now()
		}
		stuck := holder.Name != "" || time.Since(since) > lockPatience
		// Where there can be no turn, or its process has stopped, the lock alone decides.
		if mine, err := turn.TryLock(); mine || err != nil || stuck {
			switch locked, err := try(); {
			case locked:
				l.takeHolderFile(shared)
				return l, nil
			case shared && CannotWrite(err) && !exists(l.Path()): // a copy, on a disk where no writer can come either
				return l, nil
			case err != nil:
				return nil, fmt.Errorf("cannot write in the database folder: %w", err)
			case stuck && holder == l.holder():
				return nil, &holder
			}
		}
	}
}

// takeHolderFile follows the taking of the lock. A writer is the only holder, so it also
// deletes the files of readers that were killed.
func (l *lock) takeHolderFile(shared bool) {
	if !shared {
		for _, stale := range l.readers() {
			_ = os.Remove(filepath.Join(l.dir, stale))
		}
	}
	l.recordHolder("")
}

// recordHolder may fail, as on a full disk. The lock still works, but those who wait cannot say for whom.
func (l *lock) recordHolder(name string) {
	_ = os.WriteFile(filepath.Join(l.dir, l.holderFile), fmt.Appendf(nil, "%d %s", os.Getpid(), name), 0o600)
}

func (l *lock) readers() []string {
	holderFiles, _ := fs.Glob(os.DirFS(l.dir), readerFile+"*")
	return holderFiles
}

// holder returns the writer, or else one of the readers.
func (l *lock) holder() LockedError {
	for _, holderFile := range append([]string{writerFile}, l.readers()...) {
		if text, err := os.ReadFile(filepath.Join(l.dir, holderFile)); err == nil {
			number, name, _ := strings.Cut(string(text), " ")
			pid, _ := strconv.Atoi(number)
			return LockedError{Dir: l.dir, PID: pid, Name: model.Printable(name)}
		}
	}
	return LockedError{Dir: l.dir}
}

func (l *lock) release() error {
	_ = os.Remove(filepath.Join(l.dir, l.holderFile))
	return l.Unlock()
}
