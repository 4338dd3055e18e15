package tui

import (
	"github.com/bloomvine/bloomvine/tui/queue"
	"github.com/bloomvine/bloomvine/tui/screen"
)

var newQueue builder = func(env *screen.Env, start Start) screen.Screen { return queue.New(env, start.Session) }
