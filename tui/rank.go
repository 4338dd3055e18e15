package tui

import (
	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/tui/rank"
	"github.com/bloomvine/bloomvine/tui/screen"
)

func newRank(env *screen.Env, start Start) screen.Screen {
	return rank.New(env, start.Session, workspace.NewRanks())
}
