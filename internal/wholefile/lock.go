package wholefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock makes those who read a file and write it back take turns, so that none undoes another's change.
// It calls waiting once if it is not their turn. The file need not exist.
//
// Writing replaces the file, so the lock is on another beside it, which unlock removes.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	lockPath := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock")
	for waited := false; ; {
		lock := flock.New(lockPath, flock.SetPermissions(fs.FileMode(Shared)))
		locked, err := lock.TryLock()
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("cannot write %s: %w", path, failed.Err)
		} else if err != nil {
			return nil, err
		}
		if locked && isAt(lock, lockPath) {
			return func() {
				os.Remove(lockPath) // first, or the next holder's would go
				lock.Close()
			}, nil
		}
		if lock.Close(); !locked && !waited {
			waiting()
			waited = true
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// isAt reports whether the locked file is still the one of that name, which the last holder may have removed.
func isAt(lock *flock.Flock, path string) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(held, named)
}
