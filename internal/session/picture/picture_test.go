package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
)

type document struct {
	Texts []string `xml:"text"`
	Paths []struct {
		D      string `xml:"d,attr"`
		Dashes string `xml:"stroke-dasharray,attr"`
	} `xml:"path"`
}

func written(t *testing.T, p *Picture) (d document) {
	var file bytes.Buffer
	testkit.Must(t, p.Write(&file))
	if strings.Contains(file.String(), "NaN") || strings.Contains(file.String(), "Inf") {
		t.Fatalf("a number is none:\n%s", &file)
	}
	testkit.Must(t, xml.Unmarshal(file.Bytes(), &d))
	return d
}

// both returns the whole web of a network, and the neighbourhood of its first user.
func both(t *testing.T, g *model.Graph) []*Picture {
	whole, err := WholeWeb(t.Context(), g, Options{})
	testkit.Must(t, err)
	near, err := Neighbourhood(t.Context(), g, 0, 2, Options{})
	testkit.Must(t, err)
	return []*Picture{whole, near}
}

func (p *Picture) nearest(at point) (user model.UserID) {
	for other, m := range p.marks {
		if m.distance(at) < p.marks[user].distance(at) {
			user = model.UserID(other)
		}
	}
	return user
}

// readBack returns the statements that the curves of a file stand for.
func (p *Picture) readBack(d document) (said []statement) {
	for _, path := range d.Paths {
		var c curve
		if n, _ := fmt.Sscanf(path.D, "M%g %gQ%g %g %g %g", &c.from.X, &c.from.Y, &c.via.X, &c.via.Y, &c.to.X, &c.to.Y); n < 6 || !p.board.area.Holds(c.to) {
			continue
		}
		s := statement{p.nearest(c.from), p.nearest(c.to), path.Dashes != ""}
		if said = append(said, s); p.isMutual(s) {
			said = append(said, statement{s.to, s.from, s.distrust})
		}
	}
	return said
}

func TestEveryArrowIsAStatementAndTheRestAreCounted(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		users, rows := 2+random.IntN(24), "from to weight\n"
		for range users + random.IntN(3*users) {
			from := random.IntN(users)
			rows += fmt.Sprintf("u%d u%d %d\n", from, (from+1+random.IntN(users-1))%users, []int{-1, 1, 1, 1}[random.IntN(4)])
		}
		for _, p := range both(t, testkit.ReadText(t, rows).Graphs[0]) {
			d := written(t, p)
			said, all := p.readBack(d), slices.Collect(p.statements)
			for _, s := range said {
				if !slices.Contains(all, s) {
					t.Errorf("seed %d, %s: %+v is drawn, and is no statement", seed, p.title, s)
				}
			}
			if remark := leftOut(len(said), len(all), "statements are drawn"); remark != "" && !slices.Contains(d.Texts, remark) || 10*len(said) < 9*len(all) {
				t.Errorf("seed %d, %s: %d of %d are drawn, and it says %q", seed, p.title, len(said), len(all), d.Texts)
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{"<script>", "a&b", `"]]>`, "Zoë 李"}
	rows := model.NewBuilder("c")
	for _, name := range names[1:] {
		testkit.Must(t, rows.Row(name, names[0], 1, model.Time{}))
		testkit.Must(t, rows.Row(names[0], name, 1, model.Time{}))
	}
	for _, p := range both(t, rows.Network.Settle()) {
		texts := written(t, p).Texts
		for _, name := range names {
			if !slices.Contains(texts, name) {
				t.Errorf("%s lacks %q: %q", p.title, name, texts)
			}
		}
	}
}

func TestANetworkWithoutUsersHasAPicture(t *testing.T) {
	p, err := WholeWeb(t.Context(), model.NewBuilder("c").Network.Settle(), Options{})
	testkit.Must(t, err)
	if texts := written(t, p).Texts; !slices.Contains(texts, "0 users and 0 statements") {
		t.Errorf("got %q", texts)
	}
}
