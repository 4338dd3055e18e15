package network

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// drawChains draws how the viewer hears of a user: through each friend who speaks of them, or else by the shortest chains.
func drawChains(c canvas.Canvas, e trust.Explanation, names *naming.Directory, click func(model.Name)) {
	const throughAFriend = 3
	if len(e.Chains) == 0 {
		return
	}
	if len(e.Chains[0]) > throughAFriend {
		picture := chainPicture(e)
		picture.Names, picture.OnClick = names, click
		picture.Draw(c)
		return
	}
	authors := func(opinions []trust.Opinion) (users []model.Name) {
		for _, opinion := range opinions[:min(len(opinions), c.H)] {
			users = append(users, opinion.Word.From)
		}
		return users
	}
	around.Paths{
		Names: names, Viewer: e.Own.From, User: e.Own.To, Own: e.Own.Weight,
		Vouchers: authors(e.Vouchers), Warners: authors(e.Warnings), VoucherCount: len(e.Vouchers), WarningCount: len(e.Warnings),
	}.Draw(c, around.Look{OnClick: click})
}

// chainPicture draws the first of the shortest chains, and counts the others.
func chainPicture(e trust.Explanation) around.Picture {
	layers := make([]around.Layer, len(e.Chains[0]))
	links := map[[2]model.Name]bool{}
	for n, chain := range e.Chains {
		for i, name := range chain {
			if !slices.ContainsFunc(layers[i].Nodes, func(n around.Node) bool { return n.Name == name }) {
				layers[i].Nodes = append(layers[i].Nodes, around.Node{Name: name, Pinned: n == 0})
			}
			if i > 0 {
				layers[i].Label, links[[2]model.Name{chain[i-1], name}] = format.Depth(i-1), true
			}
		}
	}
	layers[0].Nodes[0] = around.Viewer(e.Own.From)
	layers[len(layers)-1].Nodes[0].Style = around.SelectedStyle
	p := around.Picture{Layers: layers, Link: func(_ int, from, to model.Name) (around.Link, bool) {
		return around.Link{}, links[[2]model.Name{from, to}]
	}}
	if e.ChainCount > len(e.Chains) {
		p.Note = "Some of " + e.CountedChains()
	}
	return p
}
