package tui_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// Keys, clicks and resizes at random, half of them before the last has been answered.
func TestAMonkeyCannotBreakTheNetworkScreen(t *testing.T) {
	keys := strings.Fields("enter enter enter esc esc tab up down down end home pgdown space backspace / t d x u U c y w v + - n r e , . < > ] : ? A a z Z P W W C")
	for seed := range uint64(2) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "chorus"))
		width, height := 80, 24
		for range 1000 {
			d.NoWait = random.IntN(2) == 0
			switch n := random.IntN(100); {
			case n < 1:
				d.Settle().Press("esc esc o ctrl+u").Paste("example").Settle().Press("enter").Settle()
			case n < 4:
				width, height = 50+random.IntN(150), 15+random.IntN(40)
				d.Resize(width, height)
			case n < 8:
				d.Tick(1)
			case n < 20:
				d.ClickAt(random.IntN(width), 1+random.IntN(height-2))
			default:
				d.Press(keys[random.IntN(len(keys))])
			}
			d.Shell.Show(screen.Network)
			lines := strings.Split(d.Frame(), "\n")
			if len(lines) != height || ansi.StringWidth(lines[height/2]) != width {
				t.Fatalf("seed %d: the frame is not %d by %d:\n%s", seed, width, height, d.View())
			}
		}
		d.Settle()
		if shown := d.Shell.Session().State(); shown.Focus == "" && shown.Stats().Users > 0 {
			t.Errorf("seed %d: nobody has the focus:\n%s", seed, d.View())
		}
	}
}
