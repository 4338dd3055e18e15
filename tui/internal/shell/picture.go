package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bloomvine/bloomvine/internal/svg"
	"github.com/bloomvine/bloomvine/internal/wholefile"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/opener"
)

// savePicture draws the screen afresh, without the line that asked for it, and on a frame that nothing else will touch.
func (m *Model) savePicture(words []string) error {
	a, err := parseArgs(words, paneOption, darkOption, replaceOption)
	if err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(a.name), ".svg") {
		return errors.New("picture needs the name of a file that ends in .svg")
	}
	var frame canvas.Frame
	c, what := frame.Begin(m.size.W, m.size.H), "the "+string(m.shown.Name)+" screen"
	m.draw(c)
	if a.given[paneOption] {
		pane, found := frame.FocusedPane()
		if !found {
			return errors.New("no pane has the focus here; leave out --pane for the whole screen")
		}
		c, what = pane, "a pane of "+what
	}
	mode := wholefile.Shared
	if !a.given[replaceOption] {
		mode |= wholefile.OnlyNew
	}
	m.env.Mutate(func(context.Context) error {
		err := wholefile.Write(opener.Expand(a.name), mode, func(w io.Writer) error {
			return c.WriteSVG(w, svg.ThemeOf(a.given[darkOption]), "bloomvine: "+what)
		})
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists: choose another name, or add --replace", a.name)
		}
		return err
	}, func() { m.env.Say("Saved %s in %s.", what, a.name) })
	return nil
}
