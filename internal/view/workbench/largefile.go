package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"weak"

	"github.com/zeebo/xxh3"

	"github.com/bloomvine/bloomvine/bloom"
)

// ErrFileChanged is wrapped when a large filter has to be read again, and its file no longer holds the same bits.
var ErrFileChanged = errors.New("has been overwritten since it was opened, so its earlier bits are gone")

// A largeFile stands in for a filter that is too large to keep in memory just for undo. The filter is
// dropped when nothing uses it, and read again when something does. Any goroutine may call its methods.
type largeFile struct {
	// The file stays open until it is garbage, so it can still be read after it is deleted or replaced, as by 'bloom add'.
	file     *os.File
	checksum uint64

	mu     sync.Mutex
	unused *bloom.Filter // keeps the filter that was read first, until it is asked for
	shared weak.Pointer[bloom.Filter]
}

// BackedBy lets a large filter leave memory when it is not shown. The setup must be from [FromFilter], for the filter at path.
func (s Setup) BackedBy(path string) Setup {
	filter := s.Origin.Filter
	// On Windows, no other program could replace a file that is open here.
	if info, err := os.Stat(path); filter.Bytes() < largeBytes || err != nil || !info.Mode().IsRegular() || runtime.GOOS == "windows" {
		return s
	}
	if file, err := os.Open(path); err == nil {
		s.Origin = &Origin{Keys: s.Origin.Keys, file: &largeFile{file: file, checksum: checksumOf(filter), unused: filter, shared: weak.Make(filter)}}
	}
	return s
}

func checksumOf(filter *bloom.Filter) uint64 {
	sum := xxh3.New()
	_ = filter.Write(sum, bloom.NativeFormat) // neither the format nor a hash refuses anything
	return sum.Sum64()
}

// inMemory reports whether the filter can be had without reading the file.
func (f *largeFile) inMemory() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.shared.Value() != nil
}

// sharedFilter returns the filter, which the caller must not change.
func (f *largeFile) sharedFilter(ctx context.Context) (filter *bloom.Filter, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if filter, f.unused = f.shared.Value(), nil; filter == nil {
		filter, err = f.read(ctx)
		f.shared = weak.Make(filter)
	}
	return filter, err
}

// ownFilter returns a copy of the filter, which the caller may change.
func (f *largeFile) ownFilter(ctx context.Context) (*bloom.Filter, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	filter := f.shared.Value()
	if f.unused = nil; filter == nil {
		return f.read(ctx)
	}
	return filter.Clone(), nil
}

func (f *largeFile) read(ctx context.Context) (*bloom.Filter, error) {
	filter, _, err := bloom.ReadWhole(cancellableReader{ctx, io.NewSectionReader(f.file, 0, math.MaxInt64)})
	_, unreadable := errors.AsType[*os.PathError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case unreadable:
		return nil, err
	case err != nil || checksumOf(filter) != f.checksum:
		return nil, fmt.Errorf("%s %w", filepath.Base(f.file.Name()), ErrFileChanged)
	}
	return filter, nil
}

type cancellableReader struct {
	ctx context.Context
	io.Reader
}

func (r cancellableReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
