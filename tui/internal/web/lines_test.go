package web

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func randomScene(t *testing.T, sess *session.Session, seed uint64) *webview.Scene {
	random := rand.New(rand.NewPCG(seed, 0))
	users, rows := 3+random.IntN(25), "from to weight\n"
	for range users + random.IntN(2*users) {
		from := random.IntN(users)
		rows += fmt.Sprintf("u%d u%d %d\n", from, (from+1+random.IntN(users-1))%users, []int{-1, 1, 1}[random.IntN(3)])
	}
	_, err := sess.Load(t.Context(), sess.State().Database, testkit.ReadText(t, rows), trust.LoadReplace, nil)
	testkit.Must(t, err)
	layout, err := webview.LayOut(t.Context(), sess.State(), nil, seed, func(webview.Progress) {})
	testkit.Must(t, err)
	scene, err := webview.Read(t.Context(), webview.Inputs{State: sess.State(), Layout: layout}, nil)
	testkit.Must(t, err)
	return scene
}

// An arrowhead that touches a user claims that somebody says that about them.
func TestArrowheadsPointOnlyAtThoseOfWhomTheyAreTrue(t *testing.T) {
	sess, checked := testkit.Explore(t, badgerstore.OpenMemory, "example"), 0
	for seed := range uint64(60) {
		scene := randomScene(t, sess, seed)
		v := &View{scene: scene, state: scene.State}
		var count tally
		drawn := tuitest.Drawn(50+int(seed), 17+int(seed)/3, func(c canvas.Canvas) {
			v.board.begin(c)
			v.fitViewport()
			count = v.drawDetail(v.viewport.Few())
		})
		if all := scene.Trusts.Entries() + scene.Distrusts.Entries(); count.statements != all || count.users != len(scene.Users) || count.drawn > all {
			t.Fatalf("seed %d: %+v, of %d statements", seed, count, all)
		}
		checked += checkHeads(t, v, drawn, trustHeads, &scene.Trusts) + checkHeads(t, v, drawn, distrustHeads, &scene.Distrusts)
	}
	if checked < 500 {
		t.Errorf("only %d arrowheads touch a user", checked)
	}
}

func checkHeads(t *testing.T, v *View, drawn string, heads []rune, lists *model.Adjacency) (checked int) {
	for y, row := range strings.Split(drawn, "\n") {
		for x, glyph := range []rune(row) {
			direction := slices.Index(heads, glyph)
			if direction < 0 {
				continue
			}
			if name, touches := v.board.userAt(image.Pt(x, y).Add(neighbours[direction])); touches {
				checked++
				if user, _ := v.scene.Find(name); lists.Mentions()[user] == 0 {
					t.Fatalf("the %c at %d, %d is not true of %s:\n%s", glyph, x, y, name, drawn)
				}
			}
		}
	}
	return checked
}
