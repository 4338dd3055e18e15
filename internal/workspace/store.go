package workspace

import (
	"io"

	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Store is all that the explorer asks of a database, on disk or in memory.
type Store interface {
	trust.Store
	relation.Store
	KeyBrowser
	FilterStore
	io.Closer
}

// A KeyBrowser shows a database's own keys.
type KeyBrowser interface {
	// KeyPrefixes lists the sorts of key that there are.
	KeyPrefixes() ([]model.KeyPrefix, error)
	// Keys returns, in order, at most limit keys that begin with prefix and come after the given one.
	Keys(prefix, after string, limit int) ([]model.StoredKey, error)
	// LastChange returns at most limit of the keys that the latest change to a context wrote.
	LastChange(c model.Context, limit int) ([]model.StoredKey, error)
}
