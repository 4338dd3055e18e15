package badgerstore

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/stream"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Publish implements [trust.Store].
func (s *Store) Publish(ctx context.Context, builds []trust.Build) ([]trust.ContextStore, error) {
	var size int64
	for _, b := range builds {
		size += 16 * int64(b.Header.Users+b.Graph.Len())
	}
	var contexts []trust.ContextStore
	err := s.publish(ctx, size, func(st *stage) (entries []entry, err error) {
		for _, b := range builds {
			c := s.newContextStore(s.newSpace(), b.Header)
			if err := c.space.stageContext(st, b); err != nil {
				return nil, err
			}
			contexts, entries = append(contexts, c), append(entries, c.entry(b.Header))
		}
		return entries, nil
	})
	if err != nil {
		return nil, err
	}
	return contexts, nil
}

// stageContext writes every record of a new context, in order of key.
func (sp space) stageContext(st *stage, b trust.Build) error {
	users := len(b.Graph.Users)
	counters := sync.Pool{New: func() any { return b.NewCounter() }}
	err := st.eachUser(users, b.Entries, func(w *writes, viewer model.UserID) {
		count := counters.Get().(func(model.UserID) model.Counts)
		defer counters.Put(count)
		if counts := count(viewer); len(counts) > 0 {
			w.set(sp.userKey(baseRecord, viewer), encodeCounts(counts))
		}
	})
	if err != nil {
		return err
	}
	following := func(user model.UserID) int { return len(b.Followers(user)) }
	err = st.eachUser(users, following, func(w *writes, user model.UserID) {
		if followers := b.Followers(user); len(followers) > 0 {
			l := followerList{space: sp, user: user, count: len(followers), chunks: map[model.UserID][]model.UserID{0: followers}}
			l.write(w)
		}
	})
	if err != nil {
		return err
	}
	for page := 0; page*namesPerPage < users; page++ {
		if err := st.put(sp.namesKey(page), encodeNames(b.Graph.Users[page*namesPerPage:])); err != nil {
			return err
		}
	}
	saying := func(user model.UserID) int { return len(b.Graph.Statements(user)) }
	return st.eachUser(users, saying, func(w *writes, user model.UserID) {
		if statements := b.Graph.Statements(user); len(statements) > 0 {
			w.set(sp.userKey(statementsRecord, user), encodeStatements(statements))
		}
	})
}

// A run is the users whose records one goroutine makes at a time: at most
// runUsers, with about runEntries list entries among them.
const (
	runUsers   = 4096
	runEntries = 1 << 18
)

// eachUser makes every user's records on all cores, and stages them in order of id.
// Only a few runs are in memory at a time.
func (st *stage) eachUser(users int, entries func(model.UserID) int, write func(*writes, model.UserID)) error {
	var failed atomic.Pointer[error]
	runs := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0) + 1)
	for next := model.UserID(0); int(next) < users && failed.Load() == nil; {
		from := next
		for weight := 0; weight < runEntries && int(next) < users; next++ {
			weight += entries(next) + runEntries/runUsers
		}
		to := next
		runs.Go(func() stream.Callback {
			var made writes
			for user := from; user < to; user++ {
				write(&made, user)
			}
			return func() {
				if failed.Load() != nil {
					return
				}
				if err := st.add(made.parts...); err != nil {
					failed.Store(&err)
				}
			}
		})
	}
	runs.Wait()
	if err := failed.Load(); err != nil {
		return *err
	}
	return nil
}
