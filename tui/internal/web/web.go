// Package web is the Network screen's view of the whole web: every user as a point, placed by a
// force layout, with the communities and the closed groups listed beside the picture.
package web

import (
	"context"
	"image"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The view's own panes.
const (
	picturePane     pane.Name = "web"
	communitiesPane pane.Name = "communities"
	closedPane      pane.Name = "closed groups"
)

// A Host is what the view takes from the screen around it.
type Host struct {
	Prompt *widget.Prompt
	// Walk moves the focus to a user, and Back takes that back or leaves the view. Leave shows the focused user's panes.
	Walk        func(model.Name)
	Back, Leave func()
	// Why and Profile open over the view.
	Why, Profile func(model.Name)
	// Replay is shown while one plays, and Changes if there is room.
	Replay, Changes pane.Pane
}

// A View is the picture and its lists.
type View struct {
	env     *screen.Env
	session *session.Session
	host    Host
	panes   *pane.Set

	state  session.State
	replay *session.Replay
	seed   uint64
	stage  string
	layout *webview.Layout
	scene  *webview.Scene

	colouring webview.Colouring
	viewport  webview.Viewport
	board     board
	nameWidth int
	inView    subset
	drag      image.Point // where the pointer last was, with the button down
	ripples   ripples
	selected  model.Name
	// about is who says anything about the selected user.
	about authors

	communities, closedList widget.List
	ledBy                   leaderLists
	closed                  []*webview.ClosedGroup

	// These make the layout, the scene, closed and about.
	placing, reading, findingClosed, findingAuthors *screen.Query
	searching                                       *screen.Task
}

// authors are who trusts and who distrusts one user of a web.
type authors struct {
	web                   *webview.Web
	user                  model.UserID
	trusting, distrusting []model.UserID
}

// New returns a view that has read nothing.
func New(env *screen.Env, sess *session.Session, host Host) *View {
	v := &View{
		env: env, session: sess, host: host, seed: community.DefaultSeed, ledBy: leaderLists{}, ripples: ripples{clock: env.Timer(), reading: env.Task()},
		placing: env.Query(), reading: env.Query(), findingClosed: env.Query(), findingAuthors: env.Query(), searching: env.Task(),
	}
	v.communities = widget.List{Lines: linesPerGroup, OnOpen: v.zoomToGroup}
	v.closedList = widget.List{Lines: linesPerGroup, OnOpen: v.zoomToGroup}
	v.panes = pane.NewSet(v.arrange,
		pane.Pane{Name: picturePane, About: "Every user as a point, near those they are tied to", Help: pictureHelp, Draw: v.drawPicture},
		pane.Pane{Name: communitiesPane, About: "Sets of users who mostly trust each other", Help: communitiesHelp, Draw: v.drawCommunities},
		pane.Pane{Name: closedPane, About: "Groups that vouch only for each other", Help: closedHelp, Draw: v.drawClosed},
		host.Replay, host.Changes)
	return v
}

func (v *View) arrange(size canvas.Size) pane.Layout {
	rest := canvas.Flex(1)
	closed := min(linesPerGroup*len(v.closed)+headingLines+2, max(size.H*2/5, 8))
	return pane.Rows(rest,
		pane.Cols(rest, pane.At(picturePane, rest),
			pane.Rows(min(max(size.W/4, 27), 44), pane.At(communitiesPane, rest), pane.At(closedPane, closed).When(len(v.closed) > 0))),
		pane.At(v.host.Replay.Name, 3).When(v.replay != nil),
		pane.At(v.host.Changes.Name, 3).OpenIf(size.H >= 34),
	)
}

// Panes returns the view's panes, which the screen draws.
func (v *View) Panes() *pane.Set { return v.panes }

// Selected returns the user who is selected in the picture.
func (v *View) Selected() model.Name { return v.selected }

// Refresh starts whatever work has become necessary. The map is the focused user's, or the last that was read.
func (v *View) Refresh(focused *networkview.Map) {
	state := v.session.State()
	if state.Place != v.state.Place {
		v.forget()
	}
	if state.Place != v.state.Place || state.Focus != v.state.Focus {
		v.selected = state.Focus
	}
	v.state, v.replay = state, v.session.Replay(state.Place)
	v.place()
	if v.layout == nil {
		return
	}
	in, previous := webview.Inputs{
		State: state, Layout: v.layout, Map: focused, Colouring: v.colouring, Spotlight: v.spotlight(), Replaying: v.replay != nil,
	}, v.scene
	type sceneKey struct {
		session.Place
		webview.Colouring
	}
	screen.Read(v.reading, sceneKey{state.Place, v.colouring}, in, func(ctx context.Context) (*webview.Scene, error) {
		return webview.Read(ctx, in, previous)
	}, func(scene *webview.Scene) {
		v.scene = scene
		if scene != nil {
			v.communities.SetLen(len(scene.Listed))
		}
	})
	if v.scene != nil {
		v.readClosed(v.scene.Web)
		v.readAuthors(v.scene.Web)
		v.ripples.refresh(v.scene, v.session.Feed(state.Place), v.selected)
	}
}

func (v *View) forget() {
	v.Hide()
	v.layout, v.scene, v.closed, v.about, v.viewport, v.seed = nil, nil, nil, authors{}, webview.Viewport{}, community.DefaultSeed
	v.communities.SetLen(0)
	v.panes.Focus(picturePane)
}

// place keeps the layout that there is, unless a replay has begun or ended, or the network has outgrown it.
func (v *View) place() {
	if v.layout != nil && !v.placing.Running() && ((v.replay != nil) != v.layout.OfReplay || v.layout.Outgrown(v.state.Stats())) {
		v.placing.Reset()
	}
	type layoutKey struct {
		session.Place
		seed uint64
	}
	state, replay, seed := v.state, v.replay, v.seed
	screen.ReadStream(v.placing, layoutKey{state.Place, seed}, screen.NoRevision, func(ctx context.Context, report func(webview.Progress)) (*webview.Layout, error) {
		return webview.LayOut(ctx, state, replay, seed, report)
	}, func(p webview.Progress) {
		v.stage = p.Stage
		if p.Layout != nil {
			v.layout = p.Layout
		}
	}, func(layout *webview.Layout) { v.layout, v.stage = layout, "" })
}

// placeAgain keeps the seed after a change, so that the communities are those that the command finds.
func (v *View) placeAgain() {
	v.placing.Reset()
	if !v.scene.Outdated() {
		v.seed++
	}
}

func (v *View) readClosed(w *webview.Web) {
	screen.Read(v.findingClosed, v.state.Place, w, w.ClosedGroups, func(closed []*webview.ClosedGroup) {
		v.closed = closed
		v.closedList.SetLen(len(closed))
	})
}

func (v *View) readAuthors(w *webview.Web) {
	if user, shown := w.Shown(v.selected); shown {
		screen.Read(v.findingAuthors, v.selected, w, func(context.Context) (authors, error) {
			return authors{w, user, webview.Authors(&w.Trusts, user), webview.Authors(&w.Distrusts, user)}, nil
		}, func(about authors) { v.about = about })
	}
}

// spotlight is the selected row of the list that has the focus.
func (v *View) spotlight() (s webview.Spotlight) {
	switch focused := v.panes.Focused(); {
	case focused == communitiesPane && v.communities.Len() > 0 && v.scene != nil:
		s.Community = int(v.scene.Listed[v.communities.Cursor()]) + 1
	case focused == closedPane && len(v.closed) > 0:
		s.Closed = v.closed[v.closedList.Cursor()]
	}
	return s
}

// Hide stops all work. A layout that was not finished is begun again, and comes out the same.
func (v *View) Hide() {
	for _, q := range []*screen.Query{v.placing, v.reading, v.findingClosed, v.findingAuthors} {
		q.Suspend()
	}
	v.ripples.stop()
	clear(v.ledBy)
}
