package network_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func key(digit string) model.Name { return model.Name(strings.Repeat(digit, 64)) }

// openLabelled shows Ann, whose friend Bob trusts Jack, a copy of Jack, and somebody without a label.
func openLabelled(t *testing.T) (*tuitest.Driver, *session.Session) {
	t.Parallel()
	sess := testkit.Session(t, badgerstore.OpenMemory)
	rows := &model.Rows{Context: "keys", Users: []model.Name{key("a"), key("b"), key("c"), key("d"), key("e")}}
	for _, pair := range [][2]model.UserID{{0, 1}, {1, 2}, {1, 3}, {1, 4}, {4, 3}} {
		rows.Add(model.Edge{From: pair[0], To: pair[1], Weight: 1})
	}
	for i, text := range []string{"Ann", "Bob", "Jаck", "Jack"} {
		rows.Labels.Put(rows.Users[i], model.Label{Text: text})
	}
	testkit.Must(t, sess.Explore(t.Context(), rows.Settle()))
	return tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) }), sess
}

func TestLabelsAreShownAndSearched(t *testing.T) {
	d, sess := openLabelled(t)
	d.Golden("80x24").AnySize()
	d.Press("/").Type("jack").Want("Jack (dddddddd…dddd) trusts 0, trusted by 2").Press("enter").Want("Around Jack (dddd)", "walked Ann › Jack (dddd)")
	d.Press("esc y /").Type("dddddddd...dddd").Press("enter").Want("Why would Ann trust Jack (dddd)?", "Bob vouches", "1 independent chain").AnySize()
	d.Press("esc v").Want("Jack (dddd) 2").WantNo("ddddd")

	_, err := sess.State().Database.Engine.Update("keys", model.LabelUpdate{User: key("c"), Label: model.Label{Text: "Cy"}})
	testkit.Must(t, err)
	d.Settle().Want("Jack 2", "Cy 1")
}

func TestTrustingALabelTakesASecondStep(t *testing.T) {
	d, sess := openLabelled(t)
	d.Press("t").Type("jack").Press("enter enter enter").Want("jack is a label, not a name", "Jack (dddddddd…dddd) trusted by 2", "create jack").AnySize()
	d.Press("tab enter").Want("Ann trusts Jack (dddd)")
	d.Press(":").Type("distrust aaaaaaaa…aaaa Bob").Press("enter").Want("Bob is a label").Press("esc")
	d.Press("w").Type("bob").Press("enter tab enter").Want("What if Ann trusts Bob?", "Nothing would change").Press("esc")
	if users := sess.State().Stats().Users; users != 5 {
		t.Fatalf("there are %d users before any was asked for", users)
	}
	d.Press("d").Type("Bob").Press("enter up enter").Want("Created the user Bob.", "Bob (bbbb)")
}

func TestEachNewNameThatIsALabelTakesItsOwnSecondStep(t *testing.T) {
	d, _ := openLabelled(t)
	d.Press(":").Type("trust Ann Bob").Press("enter").Want("Ann is a label")
	d.Press("up enter").Want("Bob is a label").WantNo("Created")
	d.Press("tab enter").Want("Created the user Ann.").WantNo("Created the user Bob")
}

func TestWalkingBuildsAMapAndPassingOverDoesNot(t *testing.T) {
	d, sess := open(t, "example")
	loading, err := source.Read(t.Context(), source.Network{Name: "example", Build: trust.BuildNone}, nil)
	testkit.Must(t, err)
	testkit.Must(t, sess.Open(t.Context(), loading, nil))
	unbuilt := func(want int) {
		t.Helper()
		if got := sess.State().Stats().Unbuilt; got != want {
			t.Fatalf("%d maps are unbuilt, want %d:\n%s", got, want, d.View())
		}
	}
	d.Settle().Press("j j k k").Want("not built", "enter builds and stores it", "via B, C")
	unbuilt(8)
	d.Press("enter").Want("stored").WantNo("not built")
	unbuilt(7)
	d.Press("enter").Want("Around B", "stored").Press("esc esc / G enter").Want("Around G", "stored")
	unbuilt(5)
	d.Press("j").Want("Around H", "not built").Press("v").Want("5 of 8 maps not built")
}

// A frozenStore takes loads, and no other write.
type frozenStore struct{ *badgerstore.Store }

type frozenContext struct{ trust.ContextStore }

func (frozenContext) Commit(*trust.Batch) error { return errors.New("the disk is read-only") }

func (s frozenStore) Publish(ctx context.Context, builds []trust.Build) ([]trust.ContextStore, error) {
	contexts, err := s.Store.Publish(ctx, builds)
	for i := range contexts {
		contexts[i] = frozenContext{contexts[i]}
	}
	return contexts, err
}

func TestWalkingIsNoErrorWhereNoMapCanBeStored(t *testing.T) {
	t.Parallel()
	sess := testkit.Session(t, func() (frozenStore, error) {
		store, err := badgerstore.OpenMemory()
		return frozenStore{store}, err
	})
	loading, err := source.Read(t.Context(), source.Network{Name: "example", Build: trust.BuildNone}, nil)
	testkit.Must(t, err)
	testkit.Must(t, sess.Open(t.Context(), loading, nil))
	d := tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) })
	if d.Press("enter enter").Want("Around B", "not built", "D 0 direct").WantNo("read-only"); !d.Idle() {
		t.Error("it keeps trying")
	}
	d.Press("t A enter").Want("read-only")
}
