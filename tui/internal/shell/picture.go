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

// pictureArgs is what follows picture.
type pictureArgs struct {
	path                string
	pane, dark, replace bool
}

func parsePictureArgs(words []string) (o pictureArgs, err error) {
	options := map[string]*bool{"--pane": &o.pane, "--dark": &o.dark, "--replace": &o.replace}
	for _, word := range words {
		switch {
		case options[word] != nil:
			*options[word] = true
		case strings.HasPrefix(word, "--"):
			return o, fmt.Errorf("%.40q: this line takes --pane, --dark and --replace", word)
		case o.path != "":
			return o, fmt.Errorf("%.40q is one word too many; put a name with spaces in quotes", word)
		default:
			o.path = word
		}
	}
	if !strings.EqualFold(filepath.Ext(o.path), ".svg") {
		return o, errors.New("picture needs the name of a file that ends in .svg")
	}
	return o, nil
}

// savePicture draws the screen afresh, without the line that asked for it, and on a frame that nothing else will touch.
func (m *Model) savePicture(words []string) error {
	o, err := parsePictureArgs(words)
	if err != nil {
		return err
	}
	var frame canvas.Frame
	c, what := frame.Begin(m.size.W, m.size.H), "the "+string(m.shown.Name)+" screen"
	if m.draw(c); o.pane {
		pane, found := frame.FocusedPane()
		if !found {
			return errors.New("no pane has the focus here; leave out --pane for the whole screen")
		}
		c, what = pane, "a pane of "+what
	}
	mode := wholefile.Shared
	if !o.replace {
		mode |= wholefile.OnlyNew
	}
	m.env.Mutate(func(context.Context) error {
		err := wholefile.Write(opener.Expand(o.path), mode, func(w io.Writer) error { return c.WriteSVG(w, svg.ThemeOf(o.dark), "bloomvine: "+what) })
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists: choose another name, or add --replace", o.path)
		}
		return err
	}, func() { m.env.Say("Saved %s in %s.", what, o.path) })
	return nil
}
