package picture

import (
	"context"
	"math"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust/community"
)

// A placing is a community and a position for each user: those of the explorer's whole web, for the same seed.
type placing struct {
	community.Partition
	Points []forcelayout.Point
}

func place(ctx context.Context, links *model.Links, seed uint64) (p placing, err error) {
	ties := links.Trusts.Undirected()
	if p.Partition, err = community.Find(ctx, ties, seed); err == nil {
		p.Points, err = forcelayout.Settle(ctx, ties, p.Of, seed)
	}
	return p, err
}

// Positions returns each user's place in the whole web and their community, as Gephi wants them. The only error is that of ctx.
func Positions(ctx context.Context, g *model.Graph, seed uint64) ([]netfile.Position, error) {
	placed, err := place(ctx, g.Links(), seed)
	if err != nil {
		return nil, err
	}
	// Gephi draws a node 20 units wide, so each gets room for a few of those. Its y grows upwards.
	const roomEach = 80
	bounds, positions := forcelayout.Bounds(placed.Points), make([]netfile.Position, len(g.Users))
	scale := roomEach * float32(math.Sqrt(float64(len(g.Users)))) / max(bounds.Size().X, bounds.Size().Y, 1)
	for user, p := range placed.Points {
		p = p.Sub(bounds.Centre()).Times(scale)
		positions[user] = netfile.Position{X: p.X, Y: -p.Y, Community: int(placed.Of[user]) + 1}
	}
	return positions, nil
}
