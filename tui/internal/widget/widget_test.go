package widget_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A gallery is a screen with one of every widget.
type gallery struct {
	env     *screen.Env
	list    widget.List
	prompt  widget.Prompt
	sliders widget.Sliders
	sliding bool
	bits    uint64
	hash    string
}

func openGallery(t *testing.T) *tuitest.Driver {
	return tuitest.New(t, func(env *screen.Env) screen.Screen {
		g := &gallery{env: env, bits: 100, hash: "xxh3"}
		g.list.SetLen(1_000_000)
		g.list.OnOpen = func() { env.Say("opened %d", g.list.Cursor()) }
		return g
	})
}

func (g *gallery) Refresh(canvas.Size) {}
func (g *gallery) Hide()               {}
func (g *gallery) Input() screen.Input { return g.prompt.Input() }

func (g *gallery) sliderList() []widget.Slider {
	return []widget.Slider{
		widget.NewSlider("bits", []uint64{64, 128, 1 << 20}, g.bits, format.Count, func(n uint64) { g.bits = n }),
		widget.NewChoice("hash", []string{"xxh3", "java"}, g.hash, strconv.Quote, func(h string) { g.hash = h }),
	}
}

func (g *gallery) Keys() []screen.Group {
	return []screen.Group{
		g.prompt.Keys(),
		{Title: "Gallery", Bindings: []screen.Binding{
			screen.Bind("tab", "focus", "Move the focus", func() { g.sliding = !g.sliding }),
			screen.Bind("/", "ask", "Ask for a name", g.ask).Unless(g.sliding, "Not from the sliders."),
		}},
		{Title: "List", Off: g.sliding, Bindings: g.list.Bindings()},
		{Title: "Sliders", Off: !g.sliding, Bindings: g.sliders.Bindings(g.sliderList())},
	}
}

func (g *gallery) ask() {
	g.prompt.Ask(widget.Question{
		Label: "name", Placeholder: "anyone",
		Changed: func(text string) {
			g.prompt.Suggest([]widget.Suggestion{{Text: text + "ice", Note: "near"}, {Text: text + "bert", Note: "far"}})
		},
		Accept: func(text string) { g.env.Say("got %q", text) },
	})
}

func (g *gallery) Draw(c canvas.Canvas) {
	cols := c.Cols(18, canvas.Flex(1))
	g.list.Draw(cols[0].Pane("List", !g.sliding), !g.sliding, func(c canvas.Canvas, i int) {
		c.Line(0).Putf(canvas.Plain, "row %d.", i)
	})
	rows := cols[1].Rows(4, 4, 4, canvas.Flex(1))
	g.sliders.Draw(rows[0].Pane("Sliders", g.sliding), g.sliding, g.sliderList())

	grid := rows[1].Pane("Grid", false).Pad(1)
	widget.BitGrid{
		Bits: g.bits, PerCell: 1 + g.bits/uint64(1+grid.W*grid.H),
		Count: func(from, to uint64) uint64 { return (to*to - from*from + from%2*g.bits) / 2 / g.bits },
		Marks: []widget.Mark{widget.Fresh(3), widget.Probed(9, false)},
	}.Draw(grid)

	bars := rows[2].Pane("Bars", false).Pad(1).Cols(20, 2, 10, 12)
	widget.Gauge(bars[0], canvas.Info, 0.22)
	widget.Sparkline(bars[2].Row(0), canvas.Info, []float64{0, 1, 2, 4, 8})
	widget.Rule(bars[3], canvas.Info, 0.3)

	chart := widget.Chart{X: widget.Axis{Max: 100}, Y: widget.Axis{Min: 1e-4, Max: 1, Log: true, Format: format.Percent}}
	for k := range 3 {
		chart.Curves = append(chart.Curves, widget.Curve{Name: fmt.Sprint("k=", k+1), Style: canvas.Series(k), F: func(n float64) float64 {
			return math.Pow(1-math.Exp(-float64(k+1)*n/500), float64(k+1))
		}})
	}
	chart.Pins = []widget.Pin{{Point: widget.Point{X: 50, Y: 0.001}, Text: "● now"}}
	chart.Draw(rows[3].Pane("Chart", false).Pad(1))
	g.prompt.Draw(c)
}

func TestGallery(t *testing.T) {
	d := openGallery(t).Golden("start").AnySize()
	d.Press("?").Golden("help").Press("esc /").Type("al").Golden("prompt").AnySize()
}

func TestList(t *testing.T) {
	d := openGallery(t)
	d.Press("j j k").Want("▸ row 1.")
	d.Press("G j").Want("▸ row 999999.", "row 999980.")
	d.Press("g pgdown").Want("▸ row 19.").WantNo("row 18.")
	d.Scroll("row 20.", -1).Want("▸ row 16.")
	d.Click("row 20.").Want("▸ row 20.").WantNo("opened")
	d.Click("row 20.").Want("opened 20")
}

func TestSliders(t *testing.T) {
	d := openGallery(t)
	d.Press("tab left").Want(" 64 ").Press("left right").Want(" 128 ")
	d.Press("down right right").Want(`"java"`)
	d.Press("/").Want("Not from the sliders.")
	x, y := d.Find("128")
	d.ClickAt(x-2, y).Want("1,048,576", "▸ bits")
}

func TestPromptTakesExactlyWhatIsOnTheLine(t *testing.T) {
	d := openGallery(t)
	d.Press("/").Want("anyone").Type("al").Press("enter").Want(`got "al"`)
	d.Press("/").Type("al").Press("tab tab enter").Want(`got "albert"`)
	d.Press("/").Type("al").Press("up enter").Want(`got "albert"`)
	d.Press("/").Type("al").Click("alice").Press("enter").Want(`got "alice"`)
	d.Press("/").Type("q1?").Press("left backspace enter").Want(`got "q?"`)
	d.Press("/").Type("al").Press("esc").WantNo("got", "alice")
}
