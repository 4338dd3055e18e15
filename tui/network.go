package tui

import (
	"github.com/bloomvine/bloomvine/tui/network"
	"github.com/bloomvine/bloomvine/tui/screen"
)

func newNetwork(env *screen.Env, start Start) screen.Screen { return network.New(env, start.Session) }
