package tui

import (
	"github.com/bloomvine/bloomvine/tui/queue"
	"github.com/bloomvine/bloomvine/tui/screen"
)

func newQueue(env *screen.Env, start Start) screen.Screen { return queue.New(env, start.Session) }
