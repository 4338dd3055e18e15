// Package workspace holds what the command line and the explorer both do across
// packages, a small type for each. It is handed its stores, and opens none.
//
// A [Session] is what the explorer's screens share: the databases, the context
// on screen, the focused user, and what can be undone.
package workspace

import (
	"io"

	"github.com/bloomvine/bloomvine/internal/relation"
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
