package learn

import "github.com/bloomvine/bloomvine/tui/internal/pane"

// Dialog implements [pane.DialogOwner]. Below a page that is only to be read, it explains the lesson's screen all the same.
func (s *Screen) Dialog() pane.Pane {
	if s.player != nil && s.player.current != nil {
		return pane.Explained(s.player.current.screen)
	}
	return pane.Pane{About: "Short lessons, on the real screens", Help: pane.Help{
		Text: "Each lesson asks you to guess, lets you try it, and then says why. A wrong guess costs nothing. " +
			"Lessons run on copies, so your own data is never touched. You can leave one at any time, and go on from there later.",
	}}
}
