package badgerstore

import (
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4"
)

// latest lends one read transaction to every reader between two commits. Beginning
// and ending one each wake a goroutine of Badger's, which takes longer than a short read.
type latest struct {
	mu  sync.Mutex
	txn *sharedTxn
}

// A sharedTxn is discarded when its last holder releases it.
type sharedTxn struct {
	*badger.Txn
	holders atomic.Int32
}

func (t *sharedTxn) release() {
	if t.holders.Add(-1) == 0 {
		t.Discard()
	}
}

func (l *latest) borrow(db *badger.DB) *sharedTxn {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.txn == nil {
		l.txn = &sharedTxn{Txn: db.NewTransaction(false)}
		l.txn.holders.Store(1)
	}
	l.txn.holders.Add(1)
	return l.txn
}

// forget must follow every write, so that the next reader sees it.
func (l *latest) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.txn != nil {
		l.txn.release()
		l.txn = nil
	}
}
