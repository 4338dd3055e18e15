package queue_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/queue"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func open(tb testing.TB, fixture string) (*tuitest.Driver, *session.Session) {
	sess := testkit.Explore(tb, badgerstore.OpenMemory, fixture)
	return tuitest.NewOn(tb, sess, func(env *screen.Env) screen.Screen { return queue.New(env, sess) }), sess
}

func change(d *tuitest.Driver, line string) *tuitest.Driver {
	return d.Press(":").Type(line).Press("enter")
}

func TestSteppingAJobToItsFollowers(t *testing.T) {
	d, _ := open(t, "example")
	d.Want("idle", "No job is pending", "in step")
	change(d.Press("space"), "trust A D").Want("paused", "A trusts D", "0/2", "G's map", "behind, but reads are exact", "D 0 1 ≠")
	d.Press(".").Want("1/2", "in step").Golden("halfway")
	d.Press("right").Want("H's map", "behind")
	d.Press(".").Want("No job is pending", "in step").AnySize()
}

func TestTheWorkerSlowsAndResumes(t *testing.T) {
	d, sess := open(t, "example")
	d.Press("[ [ [ [ [ [").Want("1 follower a second")
	d.Press("space ]").Want("paused", "10 followers a second")
	d.Press("space ] ] ] ] ]").Want("full speed")
	if pace := sess.State().Database.Worker.Pace(); pace.Paused || pace.Rest != 0 {
		t.Errorf("the worker's pace is %+v", pace)
	}
}

func TestTheLabAbsorbsThreeFaults(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("f").Want("Fault lab", "A trusts D", "on its way to 2 followers").Golden("opened")
	d.Press("c").Want("crashed after 1 map", "1/2", "every read is exact")
	d.Press("*").Want("The first time wrote 1 map, the second 0", "every read is exact")
	d.Press("n down z . . .").Want("stalled", "1 pending", "every read is exact")
	d.Press("w").Want("dropped 1 job and recalculated 2 maps", "No job is pending").AnySize()
}

func TestALostJobDriftsOnlyTheCopy(t *testing.T) {
	d, sess := open(t, "example")
	before := sess.State()
	d.Press("f x").Want("2 maps drifted", "drifted: reads are wrong").Golden("lost")
	d.Press("w").Want("dropped 0 jobs", "2 maps drifted")
	change(d, "trust A Z").Want("2 maps drifted")
	d.Press("r").Want("recalculated 2 maps", "every read is exact")
	d.Press("x x").Want("There is no job")
	d.Press("esc").WantNo("Fault lab")
	if sess.State() != before {
		t.Error("the lab changed the session that it was opened from")
	}
}

func TestCostsAndKeys(t *testing.T) {
	d, _ := open(t, "example")
	d.Want("If A untrusts B", "Storing is cheaper if the map is read 9 or more times")
	change(d.Press("space"), "trust A Zed").Press("tab tab tab")
	d.Want("statements of A B +1, C +1, Zed +1", "job 1 A trusts Zed, followers 2")
	d.Press("enter").Want("every key", "the catalogue").Press("down down").Want("map of A D 1, E 2, F 1").WantNo("followers of")
	d.AnySize().Press("esc").Want("Jobs")
}

func TestTheBrowserReadsOnAsItScrolls(t *testing.T) {
	d, _ := open(t, "town")
	d.Press("shift+tab enter").Want("the first 200 keys").Press("tab end").Want("the first 400 keys")
}

func TestALongChangeIsShownWhole(t *testing.T) {
	d, _ := open(t, "example")
	change(d.Press("space"), "trust A a-rather-long-name").Press("down").Want("│ A trusts a-rather-long-name │")
}

// BenchmarkKeyToFrame is to be read as a ratio: the celebrity's against the example's.
func BenchmarkKeyToFrame(b *testing.B) {
	for _, fixture := range []string{"example", "celebrity"} {
		b.Run(fixture, func(b *testing.B) {
			d, _ := open(b, fixture)
			d.Resize(200, 50).Press("f")
			for b.Loop() {
				d.Press("right")
			}
		})
	}
}

func TestUnbuiltMapsArePassedOverAndTheLabBuildsSome(t *testing.T) {
	d, sess := open(t, "example")
	loading, err := source.Read(t.Context(), source.Network{Name: "celebrity", Fixture: fixtures.Options{Users: 200}, Build: trust.BuildNone}, nil)
	testkit.Must(t, err)
	testkit.Must(t, sess.Open(t.Context(), loading, nil))
	d.Resize(120, 30).Want("not built: jobs pass it over", "0 stored", "as if every map were").AnySize()
	d.Press("f").Want("lab has built 40", "40 stored", "behind, but reads are exact")
	d.Press("x").Want("40 maps drifted").Press("r").Want("recalculated 40 maps", "every read is exact")
}
