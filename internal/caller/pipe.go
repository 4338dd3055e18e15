package caller

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync/atomic"
)

const (
	pipeChunk = 256 << 10
	// A pipe keeps its first bytes, so that a command can be started again: fewKept always, and manyKept if a restart is likely.
	fewKept  = 1 << 20
	manyKept = 64 << 20
)

var errNotKept = errors.New("a pipe cannot be read again")

// A pipe is any file that is not regular.
type pipe struct {
	file    *os.File
	info    Info
	release func() error
	// room is how many of the first bytes are kept.
	room atomic.Int64
	// start is the offset of kept.
	start atomic.Int64

	// turn is held by whoever uses the fields below, even a read that nobody waits for any more.
	turn chan struct{}
	kept []byte
	err  error
}

func newPipe(file *os.File, info Info, release func() error) *pipe {
	p := &pipe{file: file, info: info, release: release, turn: make(chan struct{}, 1)}
	p.room.Store(fewKept)
	return p
}

func (p *pipe) Info() Info   { return p.info }
func (p *pipe) Close() error { return p.release() }

func (p *pipe) Read(ctx context.Context, into []byte, offset int64) (int, error) {
	for {
		select {
		case p.turn <- struct{}{}:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		if n, err := p.copyKept(into, offset); n > 0 || err != nil {
			<-p.turn
			return n, err
		}
		if ctx.Done() == nil {
			p.fill()
		} else {
			go p.fill() // nothing interrupts it, so it is abandoned instead
		}
	}
}

func (p *pipe) copyKept(into []byte, offset int64) (int, error) {
	switch at := offset - p.start.Load(); {
	case at < 0:
		return 0, errNotKept
	case at < int64(len(p.kept)):
		return copy(into, p.kept[at:]), nil
	}
	return 0, p.err
}

// fill reads once, and gives up the turn.
func (p *pipe) fill() {
	if p.start.Load() > 0 || int64(len(p.kept)) >= p.room.Load() {
		p.start.Add(int64(len(p.kept)))
		if p.kept = p.kept[:0]; cap(p.kept) > 2*pipeChunk {
			p.kept = nil
		}
	}
	if cap(p.kept)-len(p.kept) < pipeChunk/4 {
		p.kept = slices.Grow(p.kept, max(pipeChunk, len(p.kept)))
	}
	var n int
	n, p.err = p.file.Read(p.kept[len(p.kept):cap(p.kept)])
	p.kept = p.kept[:len(p.kept)+n]
	<-p.turn
}
