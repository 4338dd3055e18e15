package importer

import "github.com/bloomvine/bloomvine/tui/internal/pane"

// Explanation is the help for a [Dialog].
var Explanation = pane.Pane{About: "How a file is read", Help: pane.Help{
	Text: "Nothing has been loaded yet. You see the file's first rows as they were split, and the role that each column was given. " +
		"If the file can be read in more than one way, choose an answer. If a role is wrong, choose the column and change it.",
}}
