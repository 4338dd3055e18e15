package network_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

var userRow = regexp.MustCompile(`(?m)^│[ ▸▹] (\S+) +\d`)

func wantUsers(t *testing.T, d *tuitest.Driver, want string) {
	t.Helper()
	var got []string
	for _, row := range userRow.FindAllStringSubmatch(d.View(), -1) {
		got = append(got, row[1])
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("the users are %v, want %s:\n%s", got, want, d.View())
	}
}

func TestUsersSortInNaturalOrderAndByAnyColumn(t *testing.T) {
	d, sess := open(t, "example")
	testkit.Must(t, sess.Explore(t.Context(), testkit.ReadText(t, "from,to,weight\n100,1,1\n100,2,1\n10,2,1\n2,10,-1\n1,10,-1\n2,100,-1\n").Networks[0].Settle()))
	sess.SetFocus("10")
	wantUsers(t, d.Settle().Want("user↑"), "1 2 10 100")
	wantUsers(t, d.Press("S").Want("trusts↓", "Around 10 "), "100 10 1 2")
	wantUsers(t, d.Press("S").Want("followers↓"), "2 1 10 100")
	wantUsers(t, d.Press("S").Want("distrusts↓"), "2 1 10 100")
	wantUsers(t, d.Press("S").Want("distrusted by↓", "▸ 10 2"), "10 100 1 2")
	wantUsers(t, d.Press("I").Want("distrusted by↑"), "2 1 100 10")
	wantUsers(t, d.Press("S t 9 enter"), "1 2 9 10 100")
	wantUsers(t, d.Press("Z").Click("followers").Golden("all-columns").AnySize(), "2 1 9 10 100")
	wantUsers(t, d.Press("t 1 0 0 enter"), "2 1 9 100 10")
}

func TestSlashInTheMapFindsARow(t *testing.T) {
	d, _ := open(t, "chorus")
	d.Press("j j enter /").Type("far").Want("row 10, indirect, 1 voucher").Press("enter").Want("Around Cass", "▸ 10 Farah")
	d.Press("/").Type("Quinn").Press("enter").Want("Quinn is not in Cass's map", "▸ 10 Farah")
}

func TestOneKeyGoesToTheRecommendation(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("R").Want("▸ 3 E").Press("enter R").Want("Around E", "nobody to recommend")
}

func TestTheListOpensWithTheUsersBeforeTheViewer(t *testing.T) {
	t.Parallel()
	sess := testkit.Explore(t, badgerstore.OpenMemory, "chorus")
	sess.SetFocus("Cass")
	tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) }).Want("│ Aria 4▐", "▸ Cass")
}
