package cli

import (
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// readNames reads how to show the users of a result. A pipe gets their names as they are, so it reads nothing.
func (a *app) readNames(v *trust.View, users []model.Name) (*naming.Directory, error) {
	if a.Piped() {
		return nil, nil
	}
	return naming.ReadFor(v, users...)
}

// namesIn is readNames for a context that is not being viewed, and for a message, which is always for a person.
func namesIn(engine *trust.Engine, c model.Context, users ...model.Name) (names *naming.Directory) {
	// It is only wording, for work that may be done already. If it cannot be read, the names will do.
	_ = engine.View(c, func(v *trust.View) (err error) {
		names, err = naming.ReadFor(v, users...)
		return err
	})
	return names
}

// graphNames is readNames for a graph that has been read.
func (a *app) graphNames(g *model.Graph, users []model.Name) *naming.Directory {
	if a.Piped() {
		return nil
	}
	return naming.Among(g, users...)
}

// userCell is for a column of [console.Table.WithLabels].
func userCell(names *naming.Directory, user model.Name) console.Cell {
	if names == nil {
		return console.Text(user)
	}
	return console.Text(user).Shown(names.Short(user)).Labelled(names.Label(user))
}

// labelled gives some columns of a table a column of labels each, if any of its users has one.
func labelled(table *console.Table, names *naming.Directory, columns ...string) *console.Table {
	if names.HasLabels() {
		table.WithLabels(columns...)
	}
	return table
}
