package console

import (
	"io"

	"github.com/bloomvine/bloomvine/internal/wholefile"
)

// A LockedFile is a file that a command reads and writes back. Others that would do the same wait for it.
type LockedFile struct {
	path string
	// Unlock lets them go on.
	Unlock func()
}

// Lock waits for its turn at a file, which need not exist. It is for commands that open no database,
// and so always run in their caller's own process.
func (c *Console) Lock(path string) (*LockedFile, error) {
	unlock, err := wholefile.Lock(c.ctx, path, func() { c.Notef("Waiting for another bloomvine, which is changing %s.", path) })
	return &LockedFile{path: path, Unlock: unlock}, err
}

// Keep is [Console.Output] for what must be written even after the command has been interrupted.
func (f *LockedFile) Keep(fill func(io.Writer) error) error {
	return wholefile.Write(f.path, wholefile.Shared, fill)
}
