package tui

import (
	"cmp"

	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/tui/bits"
	"github.com/bloomvine/bloomvine/tui/screen"
)

// A BitsStart says what the Bits screen opens on.
type BitsStart struct {
	// Setup is the first filter, if not a small example.
	Setup workbench.Setup
}

func newBits(env *screen.Env, start Start) screen.Screen {
	return bits.New(env, workbench.New(cmp.Or(start.Bits.Setup, workbench.Starter())), start.Session)
}
