package web

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

var pictureHelp = pane.Help{
	Text: "Trust pulls users together, so those who are close tend to know each other. Up, down, left and right mean nothing. " +
		"Zoom in for names and statements. The legend below the picture says what the colours now mean.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Accent, "◉", "The viewer"),
		pane.Marked(canvas.Plain, "◆  ◇", "A friend of theirs, and a friend's friend"),
		pane.Marked(canvas.Bad, "✗", "Somebody whom they distrust"),
		pane.Marked(canvas.Plain, "●  •", "Any other user"),
		pane.Marked(canvas.Warn, "▲", "A member of the selected closed group"),
		pane.Marked(canvas.Plain, "⠂⠢⢕⣿", "Users who are too many to draw one by one: the more dots, the more users"),
		pane.Marked(canvas.Plain, "⠒⠒→", "Trust"),
		pane.Marked(canvas.Bad, "⠒ ⇒", "Distrust"),
	},
	Terms: []glossary.Term{glossary.Viewer, glossary.Community, glossary.Statement, glossary.Metric},
}

var groupMarks = []pane.Mark{
	pane.Marked(canvas.Muted, "from outsiders", "How many trusts and distrusts its members get from everyone else"),
	pane.Marked(canvas.Muted, "led by", "Its members with the most followers"),
}

var communitiesHelp = pane.Help{
	Text:  "The largest community comes first. They are found from who trusts whom, with some random choices, so another try can divide the users a little differently.",
	Marks: groupMarks,
	Terms: []glossary.Term{glossary.Community, glossary.Follower},
}

var closedHelp = pane.Help{
	Text: "The members of a closed group trust each other, while outsiders distrust them or hardly know them. " +
		"Fake accounts look like this. So do some clubs, so it is a reason to look, and no proof.",
	Marks: groupMarks,
	Terms: []glossary.Term{glossary.Fake, glossary.Follower},
}
