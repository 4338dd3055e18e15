package network_test

import (
	"fmt"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
)

func TestProfile(t *testing.T) {
	d, sess := open(t, "example")
	d.Press("i").Want("A is trusted by 2 users and distrusted by 0", "Said about A", "2 · undated").WantNo("Would", "Over time")
	d.Press("esc enter j j i").Want("Said about E", "No prediction: nobody here distrusts anyone")

	const first, day = 1e9, 24 * 60 * 60
	_, err := sess.State().Database.Engine.Apply("example",
		model.Change{From: "G", To: "E", Weight: 10, Time: model.Unix(first)},
		model.Change{From: "H", To: "E", Weight: -10, Time: model.Unix(first + day)},
		model.Change{From: "D", To: "E", Weight: -10, Time: model.Unix(first + day + 1)})
	testkit.Must(t, err)
	d.Settle().Want("1 × +10", "2 × −10", "2 undated", "▸ D −10", "Too little evidence", "$ E is trusted by 3").Golden("80x24").AnySize()
	d.Resize(80, 24).Press("l").Want("oldest first", "▸ G +10")
	d.Press("i").Want("Said about G", "Nothing.").Press("v").Want("Said by G", "▸ E +10")
	d.Press("enter").Want("Around E")
}

func TestTimesThatAreNoDatesAreShownAsTheyWereGiven(t *testing.T) {
	d, sess := open(t, "example")
	testkit.Must(t, sess.Explore(t.Context(), testkit.ReadText(t, "from,to,time\na,b,2018\nb,c,2019\nd,c,2021\n").Networks[0].Settle()))
	sess.SetFocus("a")
	d.Settle().Press("R y").Want("b vouches weight 1 2019").WantNo("1970")
	d.Press("i").Want("d +1 2021", "│ 2019", "│ 2021").WantNo("1970")
}

func TestANarrowTimelineCutsNoCount(t *testing.T) {
	d, sess := open(t, "example")
	const start, month = 1e9, 30 * 24 * 60 * 60
	var changes []model.Change
	for i := range 400 {
		weight := []model.Weight{1, 2, -1, -2}[i%4]
		changes = append(changes, model.Change{From: model.Name(fmt.Sprint("u", i)), To: "A", Weight: weight, Time: model.Unix(float64(start + i*month))})
	}
	_, err := sess.State().Database.Engine.Apply("example", changes...)
	testkit.Must(t, err)
	d.Press("i").Want("Over time").WantNo("…").Resize(120, 24).Want("mixed")
}

func TestWhyEndsWithThePrediction(t *testing.T) {
	d, _ := open(t, "example")
	d.Resize(120, 40).Press("j j d D enter g enter j j j y")
	d.Want("with 1 voucher and 1 warning", "1 of A's friends warns", "Fake accounts could buy this")
	d.Press("i").Want("Would A trust D?")
}
