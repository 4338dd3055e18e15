// Package webview is what the picture of the whole web shows, without the drawing.
//
// [LayOut] places the users once. [Read] sets the context as it is now on that layout, as a [Scene],
// so that nobody moves when statements change. A [Viewport] is the part of a scene that is in view.
package webview

import (
	"context"
	"time"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/community"
)

// A Layout gives each user a place and a community. It does not change once made.
type Layout struct {
	*Division
	// Done is the share of the work on the places that is done.
	Done float64

	placing
	bounds forcelayout.Rect
}

// A Division is what all stages of one layout have in common.
type Division struct {
	Modularity float64
	// OfReplay says that it was made from the network at the end of a replay.
	OfReplay bool

	// links is the network that was divided, and revision is that of the context then. It is 0 for a replay.
	links    *model.Links
	revision trust.Revision
	// coloured is how many of the communities have a colour.
	coloured int32
}

// A placing has a point and a community for each of some users.
type placing struct {
	users     []model.Name
	points    []forcelayout.Point
	partition community.Partition
}

// Progress is a report from [LayOut]: the stage of the work, and once there is one, the layout so far.
type Progress struct {
	Stage  string
	Layout *Layout
}

// LayOut finds the communities of a context and places its users. If a replay plays there, it
// takes the network as that will end, so that each user appears where they will stay.
func LayOut(ctx context.Context, state session.State, replay *session.Replay, seed uint64, report func(Progress)) (_ *Layout, err error) {
	report(Progress{Stage: "Reading the network"})
	d := &Division{OfReplay: replay != nil, revision: state.Revision}
	if d.OfReplay {
		d.links, d.revision = replay.Final().Links(), 0
	} else if d.links, err = readLinks(ctx, state.Place); err != nil {
		return nil, session.UnlessDropped(err)
	}
	report(Progress{Stage: "Finding communities"})
	ties := d.links.Trusts.Undirected()
	partition, err := community.Find(ctx, ties, seed)
	if err != nil {
		return nil, err
	}
	d.Modularity = community.Modularity(ties, partition)
	for _, size := range partition.Sizes() {
		if palette.IsColoured(size, ties.Len()) {
			d.coloured++
		}
	}
	forces := forcelayout.New(ties, partition.Of, seed)
	snapshot := func(done float64) *Layout {
		points := forces.Points()
		return &Layout{d, done, placing{d.links.Users, points, partition}, roomy(forcelayout.Bounds(points))}
	}
	// A report costs the screen about as much as a step, so most of the time goes to steps.
	const leastRest, stepsPerReport = 100 * time.Millisecond, 4
	var reported time.Time
	for done, steps := 0.0, stepsPerReport; done < 1; done, steps = forces.Step(), steps+1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if steps >= stepsPerReport && time.Since(reported) >= leastRest {
			report(Progress{Layout: snapshot(done)})
			reported, steps = time.Now(), 0
		}
	}
	return snapshot(1), nil
}

func readLinks(ctx context.Context, place session.Place) (*model.Links, error) {
	return session.Read(place, func(v *trust.View) (*model.Links, error) { return v.Links(ctx) })
}

// roomy gives a layout of two or three users an area, in which newcomers have room.
func roomy(r forcelayout.Rect) forcelayout.Rect {
	half := forcelayout.Point{X: max(r.Size().X, 4), Y: max(r.Size().Y, 3)}.Times(0.5)
	return forcelayout.Rect{Min: r.Centre().Sub(half), Max: r.Centre().Add(half)}
}

// Outgrown reports whether the context has more than doubled since the layout was made, which then says little about it.
func (d *Division) Outgrown(now trust.Stats) bool {
	return now.Users+now.Trusts > 2*(len(d.links.Users)+d.links.Trusts.Entries())
}
