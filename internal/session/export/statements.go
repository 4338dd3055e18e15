// Package export makes what the export command writes: a context's statements, its computed maps, or the part of it around one user.
package export

import (
	"io"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// Statements is [netfile.Write], except that DOT draws a label as the explorer shows it: alone, unless it looks like another user's.
func Statements(w io.Writer, g *model.Graph, as netfile.Format) error {
	if as == netfile.DOT && len(g.Labels) > 0 {
		return netfile.WriteCaptioned(w, g, naming.New(g.Users, g.Labels).Show)
	}
	return netfile.Write(w, g, as)
}
