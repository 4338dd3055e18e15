package badgerstore

import "sync"

// A gate counts the uses of the database that are under way. A goroutine that is
// inside may enter again: while a close waits it is refused, where a RWMutex would deadlock.
type gate struct {
	mu      sync.Mutex
	changed sync.Cond
	inside  int
	alone   bool
	closed  bool
}

func (g *gate) enter() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.alone {
		g.changed.Wait()
	}
	if g.closed {
		return ErrClosed
	}
	g.inside++
	return nil
}

// tryEnterAlone enters if nobody is inside, and then keeps everyone else waiting.
func (g *gate) tryEnterAlone() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside > 0 || g.closed {
		return false
	}
	g.inside, g.alone = 1, true
	return true
}

func (g *gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside--; g.inside == 0 {
		g.alone = false
		g.changed.Broadcast()
	}
}

// close turns newcomers away and waits for the rest to leave. It reports whether the gate was open.
func (g *gate) close() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	wasOpen := !g.closed
	g.closed = true
	for g.inside > 0 {
		g.changed.Wait()
	}
	return wasOpen
}
