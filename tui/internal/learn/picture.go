package learn

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// pointing is the style of whatever a page points at, and labelled that of words which are both in its text and on the screen.
const (
	pointing = canvas.Warn | canvas.Bold
	labelled = pointing | canvas.Underline
)

// panes returns nil if the screen now has none.
func (s *sandboxScreen) panes() *pane.Set {
	if owner, ok := s.screen.(pane.Owner); ok {
		return owner.Panes()
	}
	return nil
}

// arrange cuts the screen down to a picture. Between pages that share one, it leaves the focus where it is.
func (s *sandboxScreen) arrange(picture lesson.Picture) {
	if set := s.panes(); set != nil && !picture.SameParts(s.pictures[set]) {
		set.Select(pane.Selection{Only: paneParts(picture.Shown), Without: paneParts(picture.Hidden)})
		s.pictures[set] = picture
	}
}

func paneParts(parts []lesson.Part) (converted []pane.Part) {
	for _, p := range parts {
		converted = append(converted, pane.Part{Pane: pane.Name(p.Pane), Name: pane.Name(p.Name)})
	}
	return converted
}

// point marks, on the drawn screen, what a page points at and the words that it quotes.
// It returns whatever of those is not there.
func (s *sandboxScreen) point(c canvas.Canvas, at lesson.Pointer, text lesson.Prose) (missing []string) {
	area, drawn := c, false
	if set := s.panes(); set != nil && at.Pane != "" {
		area, drawn = set.Drawn(pane.Name(at.Pane))
	}
	inside := area.Sub(1, 1, area.W-2, area.H-2)
	switch y := inside.FindRow(at.Words); {
	case at.Pane == "":
	case drawn && at.Words == "":
		area.Embolden(pointing)
	case drawn && y >= 0:
		inside.Row(y).Restyle(pointing)
		area.Set(0, y+1, pointing, '▶')
		area.Set(area.W-1, y+1, pointing, '◀')
	default:
		missing = append(missing, at.Pane+" "+at.Words)
	}
	for _, piece := range text {
		if piece.Mark != lesson.Label {
			continue
		}
		words, found := area.Find(piece.Text)
		if !found {
			words, found = c.Find(piece.Text)
		}
		if words.Paint(labelled); !found {
			missing = append(missing, piece.Text)
		}
	}
	return missing
}

// CheckPicture is a [lesson.Reviewer] that finds the panes and parts which a page names, and its screen lacks.
func CheckPicture(sandbox *lesson.Sandbox, page lesson.RenderedPage) error {
	named := slices.Concat(page.Picture.Shown, page.Picture.Hidden)
	if at := page.Picture.Pointed; at.Pane != "" {
		named = append(named, lesson.Part{Pane: at.Pane, Line: at.Line})
	}
	if len(named) == 0 {
		return nil
	}
	env := screen.NewEnv(func(time.Duration, func()) {})
	defer env.Close()
	set := (&sandboxScreen{screen: newScreen(env, sandbox)}).panes()
	if set == nil {
		return lesson.Mistake{Line: named[0].Line, Text: fmt.Sprintf("the %s screen has no panes here", sandbox.Screen)}
	}
	for _, part := range named {
		if complaint := lacks(set.Declared(), part); complaint != "" {
			return lesson.Mistake{Line: part.Line, Text: fmt.Sprintf("on the %s screen, %s", sandbox.Screen, complaint)}
		}
	}
	return nil
}

func lacks(panes []pane.Pane, part lesson.Part) (complaint string) {
	var names []pane.Name
	for _, p := range panes {
		if names = append(names, p.Name); p.Name != pane.Name(part.Pane) {
			continue
		}
		if part.Name == "" || slices.Contains(p.Parts, pane.Name(part.Name)) {
			return ""
		}
		return fmt.Sprintf("%.40q is no part of %s, which has %s", part.Name, p.Name, cmp.Or(format.Join(p.Parts, ", "), "none"))
	}
	return fmt.Sprintf("%.40q is no pane; there are %s", part.Pane, format.Join(names, ", "))
}
