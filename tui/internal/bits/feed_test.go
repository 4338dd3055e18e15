package bits_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

// A pipe feeds the screen, by a clock of its own.
type pipe struct {
	*tuitest.Driver
	setup workbench.Setup
	w     *io.PipeWriter
	now   time.Time
	done  chan struct{}
}

func piped(t *testing.T, filter *bloom.Filter) *pipe {
	setup, feed := workbench.FromFilter("Piped keys", filter).WithFeed()
	r, w := io.Pipe()
	p := &pipe{setup: setup, w: w, done: make(chan struct{})}
	feed.Now = func() time.Time { return p.now }
	go func() {
		defer close(p.done)
		feed.Fill(t.Context(), bloom.NewKeyReader(r, setup.Encoder()))
	}()
	t.Cleanup(func() { w.Close() })
	p.Driver = explore(t, tui.Start{Session: session.NewSession(session.Stores{}), Tab: tui.BitsTab, Bits: tui.BitsStart{Setup: setup}})
	return p
}

// send brings new keys over a second, each after a repeat of the first.
func (p *pipe) send(from, to int) *pipe {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "key-0\nkey-%d\n", i)
	}
	_, _ = io.WriteString(p.w, text.String())
	for p.setup.Keys() < to {
		runtime.Gosched()
	}
	p.now = p.now.Add(time.Second)
	p.Tick(1)
	return p
}

func (p *pipe) end() *pipe {
	p.w.Close()
	<-p.done
	p.Tick(1)
	return p
}

func TestPipedKeysOverfillAFilterThatIsThenWritten(t *testing.T) {
	t.Parallel()
	filter, err := bloom.NewFor(1000, 0.001)
	testkit.Must(t, err)
	p, path := piped(t, filter), filepath.Join(t.TempDir(), "live.bloom")
	p.Want("waiting for keys", "Room for 1,000 more keys")
	p.send(0, 200).Want("400 lines a second", "50% of the lines", "Exceeds 0.1% in about 5 s").Golden("filling").AnySize()
	p.Press("a").Want("Only the piped keys").Press("space").Want("paused").Press("space")
	p.send(200, 1500).Want("Over 0.1%: 500 keys too many").Press("right right").Want("target", "0.5%")
	if !p.end().Want("the input has ended").Idle() {
		t.Error("an idle screen ticks")
	}
	p.Press("q").Want("not saved").Press("n w").Paste(path).Press("enter").Want("Wrote")
	p.Press("w").Paste(path).Press("enter").Want("replace the filter in").Press("y enter").Want("Wrote")
	written, err := workbench.FromFile(path)
	testkit.Must(t, err)
	if f := written.Origin.Filter; !f.TestString("key-1499") || f.Config().Target != 0.005 {
		t.Errorf("%+v", f.Config())
	}
	testkit.Must(t, os.WriteFile(path, []byte("my notes"), 0o600))
	p.Resize(200, 24).Press("w").Paste(path).Press("enter").Want("is not a filter")
	if !p.Press("q").Quit() {
		t.Error("a filter that was written held up quitting")
	}
}

func TestAPipeWithoutKeysLeavesAFileAsUsual(t *testing.T) {
	t.Parallel()
	filter, err := bloom.NewFor(100, 0.05)
	testkit.Must(t, err)
	piped(t, filter).end().Want("shape", "5%", "Has room: 100 keys fit at 5%").Press("a").Type("ann").Press("enter").Want("✓ present")
}
