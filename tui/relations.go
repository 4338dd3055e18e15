package tui

import (
	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/tui/relations"
	"github.com/bloomvine/bloomvine/tui/screen"
)

func newRelations(env *screen.Env, start Start) screen.Screen {
	return relations.New(env, workspace.NewRelations(start.Session))
}
