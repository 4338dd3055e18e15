package relations_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/relations"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func open(tb testing.TB, state *relationsview.State) *tuitest.Driver {
	return tuitest.NewOn(tb, state.Session, func(env *screen.Env) screen.Screen { return relations.New(env, state) })
}

func explore(tb testing.TB) *relationsview.State {
	return relationsview.New(testkit.Explore(tb, badgerstore.OpenMemory, "example"))
}

// withHome returns a state whose session can save, and the catalog that it saves to.
func withHome(t *testing.T) (*relationsview.State, *relation.Catalog) {
	store, err := badgerstore.OpenMemory()
	testkit.Must(t, err)
	sess := session.NewSession(session.Stores{Home: func(bool) (session.Store, error) { return store, nil }})
	t.Cleanup(func() { testkit.Must(t, errors.Join(sess.Close(), store.Close())) })
	home, err := sess.Home(true)
	testkit.Must(t, err)
	return relationsview.New(sess), home.Relations
}

const clubRows = "fair,ann\nfair,bo\nfair,cy\nmail,ann\nmail,cy\nmail,日本語\nmail,eve\ntalk,cy\ntalk,eve\n"

func club(t *testing.T) *model.Pairs {
	var b model.PairsBuilder
	for row := range strings.Lines(clubRows) {
		event, member, _ := strings.Cut(row, ",")
		testkit.Must(t, b.Add(event, member))
	}
	return b.Pairs()
}

func storedClub(t *testing.T) (*relationsview.State, *relation.Catalog) {
	state, catalog := withHome(t)
	_, err := catalog.Load(t.Context(), "club", club(t), relation.Create)
	testkit.Must(t, err)
	return state, catalog
}

func wantStored(t *testing.T, catalog *relation.Catalog, pair model.Pair, want bool) {
	t.Helper()
	if answer, err := catalog.Has("club", pair); err != nil || answer.TookPart != want {
		t.Fatalf("%v is stored as %v (%v), want %v", pair, answer.TookPart, err, want)
	}
}

func TestItOpensOnASmallExampleWithNames(t *testing.T) {
	d := open(t, explore(t)).Want("Ann", "Gus", "[x]").WantNo("Hashing", "Who collides").Golden("start").AnySize()
	d.Resize(80, 24).Press("f").Want("Hashing", "Who collides").Press("Z").WantNo("Hashing").AnySize()
}

func TestCampaign(t *testing.T) {
	d := open(t, explore(t)).Press("o").Type("campaign").Press("enter")
	d.Want("webinar-clicked: 1,000 members", "985 of 32,768 set").Golden("start").AnySize()
	d.Press("/").Type("0035000000003kF").Press("enter").Want("0035000000003kF is", "index 14,398").Press("/").Type("webinar-opened").Press("enter esc")
	d.Resize(160, 45).Press("n").Type("webinar-att").Press("enter").Want("= combined").Golden("roomy")
	d.Resize(80, 17).Press("esc ] enter f b").Want("[x]", "Text field, binary").Golden("short").AnySize()
	d.Press("f").Want("Text field, a list", "63,999").Press("up up").Want("250 members", "3,999 characters", "003500000000").AnySize()
	d.Press("f").Want("Text field, base64", "8,336 characters").Press("e e").Want("Does not fit")
	if !d.Idle() {
		t.Error("the screen is not idle")
	}
}

func TestOverlapFollowsTheCursorTogglesAndCombinations(t *testing.T) {
	state, _ := storedClub(t)
	d := open(t, state).Press("c").Want("Shares members with fair", "mail 2 40% 67%", "talk 1 25% 33%").Golden("overlap").AnySize()
	d.Press("space").Want("mail 1 20% 50%").Press("down").Want("Shares members with mail", "talk 2 50% 50%")
	d.Press("n").Type("talk").Press("enter").Want("Shares members with mail not talk", "mail 2 50% 100%").WantNo("fair 1")
	d.Press("esc").WantNo("Shares members").Resize(160, 45).Want("Shares members")
}

func TestAToggleIsStoredAndEverythingFollows(t *testing.T) {
	state, catalog := storedClub(t)
	state.Form = relation.Indexed
	d := open(t, state).Press("b").Want("fair: 3 members", "11100").WantNo("not saved").Golden("checkboxes")
	d.Press("l space").Want("fair: 2 members", "10100", "Took bo out of fair.")
	wantStored(t, catalog, model.Pair{Event: "fair", Member: "bo"}, false)
	d.Press("j u").Want("fair: 3 members", "11100")
	wantStored(t, catalog, model.Pair{Event: "fair", Member: "bo"}, true)

	x, _ := d.Find("eve ")
	_, y := d.Find("talk")
	d.ClickAt(x, y).Want("talk: 2 members").ClickAt(x, y).Want("talk: 1 member")
	wantStored(t, catalog, model.Pair{Event: "talk", Member: "eve"}, false)
}

func TestAToggleThatCannotBeStoredIsTakenBack(t *testing.T) {
	state, catalog := storedClub(t)
	d := open(t, state)
	_, err := catalog.Drop("club")
	testkit.Must(t, err)
	d.Press("space").Want(`there is no relation "club"`, "fair: 3 members")
}

func TestARemovedMembersColumnCannotBeToggled(t *testing.T) {
	state, catalog := storedClub(t)
	testkit.Must(t, catalog.RemoveMember(t.Context(), "club", "ann"))
	open(t, state).Want("4 members", "a removed member").Press("space").Want("never used again", "fair: 2 members").AnySize()
}

func TestEventsCombineInTheOrderAndOrNot(t *testing.T) {
	state, _ := storedClub(t)
	d := open(t, state)
	d.Press("n").Type("talk").Press("enter").Want("fair not talk: 2 members")
	d.Press("r").Type("mail").Press("enter").Want("fair or mail not talk: 3 members")
	d.Press("&").Type("zzz").Press("enter").Want(`there is no event "zzz"`)
	d.Press("esc esc").Want("fair: 3 members").WantNo("combined")
}

func TestFewBitsMakeMembersCollide(t *testing.T) {
	state, _ := storedClub(t)
	d := open(t, state).Want("Nobody, at this size")
	state.Settings.Bits = 1
	d.Resize(160, 45).Want("uncounted bo with ann", "wrongly in eve with ann", "4 members")
	d.Press("tab tab G enter").Want("eve is not in")
}

func TestAFileIsOpenedUnsavedAndThenSaved(t *testing.T) {
	state, catalog := withHome(t)
	path := filepath.Join(t.TempDir(), "club.csv")
	testkit.Must(t, os.WriteFile(path, []byte(clubRows), 0o600))
	d := open(t, state).Press("o").Paste(path).Press("enter").Want("9 pairs of 3 events and 5 members", "relation load").Press("enter").Want("club (not saved)")
	d.Press("space o").Want("lose 1 unsaved toggle").Press("esc s enter").Want("Saved the relation club.").WantNo("not saved")
	wantStored(t, catalog, model.Pair{Event: "fair", Member: "ann"}, false)
	d.Press("o").Paste(path).Press("enter enter s enter").Want("exists already")
}

func TestAContextShowsComputedMapsAndFollowsChanges(t *testing.T) {
	state := explore(t)
	d := open(t, state).Press("o").Type("#example").Press("enter").Want("A: 5 members").Golden("context")
	d.Press("space").Want("follows from trust")
	shown := state.Session.State()
	_, err := shown.Database.Engine.Apply(shown.Context, model.Change{From: "C", To: "0", Weight: 1})
	testkit.Must(t, err)
	d.Settle().Want("9 users", "A: 6 members")
	testkit.Must(t, shown.Database.Engine.Drop(shown.Context))
	d.Settle().Want("There is nothing in it")
}

func TestAContextsUsersAreShownAndFoundByTheirLabels(t *testing.T) {
	state := explore(t)
	shown := state.Session.State()
	_, err := shown.Database.Engine.Update(shown.Context, model.LabelUpdate{User: "G", Label: model.Label{Text: "Grace"}})
	testkit.Must(t, err)
	d := open(t, state).Press("M /").Type("grace").Press("enter").Want("To store Grace: 3 members", "Grace's map")
	d.Resize(160, 45).Want("F Grace H")
}

func TestQuittingAsksAboutUnsavedToggles(t *testing.T) {
	state, catalog := withHome(t)
	m, err := relationsview.NewMatrix("club", club(t))
	testkit.Must(t, err)
	state.Show(m)
	d := open(t, state).Press("space q").Want("Quit?", "club").Press("s enter")
	wantStored(t, catalog, model.Pair{Event: "fair", Member: "ann"}, false)
	if !d.Quit() {
		t.Error("the explorer did not quit after saving")
	}
}

func TestTheComputedMapsOpenAtTheFocusedUser(t *testing.T) {
	state := explore(t)
	state.Session.SetFocus("G")
	open(t, state).Press("M").Want("#example", "G: 3 members").Press("v").Want("[Offers]").Click("Cache").Want("slow report store")
}

func TestAPathIsCompleted(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "club.csv"), []byte(clubRows), 0o600))
	open(t, explore(t)).Press("o").Paste(filepath.Join(dir, "cl")).Press("tab enter").Want("9 pairs of 3 events and 5 members", "relation load").Press("enter").Want("club (not saved)")
}

func TestScenarios(t *testing.T) {
	state := explore(t)
	state.Page, state.Offers.Customers = relationsview.OffersPage, 100
	d := open(t, state).Want("declined, yet repeated 0").Golden("offers").AnySize()
	before := state.OffersResult.WronglyWithheld
	if d.Press("left"); state.OffersResult.WronglyWithheld < 3*before {
		t.Errorf("half the bits took the wrongly withheld from %d to %d", before, state.OffersResult.WronglyWithheld)
	}
	d.Click("Cache").Want("71% of the absent").Golden("cache").AnySize()
	d.Press("esc").Want("club-example")
}

// BenchmarkKeyToFrame includes the background work that each key starts.
func BenchmarkKeyToFrame(b *testing.B) {
	for name, keys := range map[string][2]string{"event": {"j", "k"}, "member": {"l", "h"}, "toggle": {"space", "space"}} {
		b.Run(name, func(b *testing.B) {
			d := open(b, explore(b)).Resize(200, 50).Press("o").Type("campaign").Press("enter /").Type("launch-sent").Press("enter")
			if name == "toggle" {
				d.Press("enter")
			}
			for i := 0; b.Loop(); i++ {
				d.Press(keys[i%2])
			}
		})
	}
}
