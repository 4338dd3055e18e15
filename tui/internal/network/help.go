package network

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/importer"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// Dialog implements [pane.DialogOwner].
func (s *Screen) Dialog() pane.Pane {
	switch {
	case s.opener.Showing():
		return importer.Explanation
	case s.mode == explaining:
		return pane.Pane{About: "Why one user would trust another", Help: whyHelp}
	case s.mode == previewing:
		return pane.Pane{About: "What a change would do", Help: whatIfHelp}
	}
	return pane.Pane{About: "Limits for indirect users", Help: limitsHelp}
}

var (
	trustLine    = pane.Marked(canvas.Muted, "A ─► B", "A trusts B")
	distrustLine = pane.Marked(canvas.Bad, "A ╌✗ B", "A distrusts B")
	vouchMark    = pane.Marked(canvas.Good, "✓", "A friend vouches; with a number, so many do")
	warningMark  = pane.Marked(canvas.Bad, "✗", "A friend warns; with a number, so many do")
	newMark      = pane.Marked(canvas.Good, "new  +", "The change brings this user into the map")
	movedMark    = pane.Marked(canvas.Good, "▲  ▼", "The change moves them up or down; ▲+1 is one more voucher")
	leftMark     = pane.Marked(canvas.Bad, "left  −", "The change takes them out of the map")
)

var usersHelp = pane.Help{
	Text: "The user under the cursor is the viewer: the other panes show the network through their eyes. Move the cursor to see it through somebody else's.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "trusts", "How many users they trust. The other counts show in a wider pane, or when you sort by them"),
		pane.Marked(canvas.Plain, "↑  ↓", "The list is sorted by this column, rising or falling"),
	},
	Terms: []glossary.Term{glossary.Follower, glossary.Context},
}

var mapHelp = pane.Help{
	Text: "First come the viewer's friends. Then come their friends' friends, with the most vouchers first. The first of those is the one to recommend.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "✓  ✗", "In a narrow pane, the headings for vouchers and warnings"),
		pane.Marked(canvas.Good, "direct", "The viewer trusts them"),
		pane.Marked(canvas.Muted, "via B, C", "B and C vouch for them"),
		pane.Marked(canvas.Info, "━━━", "Their number of vouchers, as a share of the most that anyone has"),
		newMark, movedMark, leftMark,
	},
	Terms: []glossary.Term{glossary.Viewer, glossary.Voucher, glossary.Warning, glossary.Depth, glossary.Stored},
}

var aroundHelp = pane.Help{
	Text: "From the top, the rows are the viewer's followers, the viewer, their friends, and their friends' friends. Each line is one statement. " +
		"Where lines would tangle there is a matrix instead, with a column for each friend and a row for each friend's friend.",
	Marks: []pane.Mark{
		trustLine, distrustLine,
		pane.Marked(canvas.Accent, "━━►", "A path to the user who is selected in the map"),
		pane.Marked(canvas.Muted, "─│─", "One line passes behind another. Lines never join"),
		vouchMark, warningMark,
		pane.Marked(canvas.Faint, "·", "In the matrix: that friend says nothing about that user"),
		pane.Marked(canvas.Muted, "Left out", "Users and statements that would not fit, or would tangle. A larger pane may hold them"),
		pane.Marked(canvas.Bad, "not in map", "The viewer distrusts them, or friends only warn of them"),
	},
	Terms: []glossary.Term{glossary.Viewer, glossary.Friend, glossary.Follower, glossary.Voucher, glossary.Warning, glossary.Depth},
}

var opinionsHelp = pane.Help{
	Text:  "Each row is a friend of the viewer who has made a statement about the user selected in the map. Warnings come first, and then the strongest trust.",
	Marks: []pane.Mark{vouchMark, warningMark},
	Terms: []glossary.Term{glossary.Friend, glossary.Voucher, glossary.Warning, glossary.Weight},
}

var filterHelp = pane.Help{
	Text: "Every name in the map has set three of these bits. That is enough to answer \"is this user in the map?\" without the list, at the price of a few false positives.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Info, "■  ·", "A set bit, and a clear one"),
		pane.Marked(canvas.Accent, "●", "A bit of the user who is selected in the map"),
		pane.Marked(canvas.Good, "◆", "A bit that the last change set"),
		pane.Marked(canvas.Info, "░▒▓█", "Several bits in one cell: the more solid, the more are set"),
		pane.Marked(canvas.Warn, "▂▅█", "The rate of false positives after each change"),
	},
	Terms: []glossary.Term{glossary.BloomFilter, glossary.Hash, glossary.Fill, glossary.FalsePositive},
}

var replayHelp = pane.Help{
	Text:  "The network's statements are being made again, one by one, in the order in which they were first made. The other panes show how things stood at that point.",
	Marks: []pane.Mark{pane.Marked(canvas.Accent, "━━●──", "How far the replay has got. You can drag the knob")},
	Terms: []glossary.Term{glossary.Statement},
}

var changesHelp = pane.Help{
	Text: "The newest change is at the top. A change reaches three places: its author's trustmap, their own map, and the maps of their followers.",
	Marks: []pane.Mark{
		newMark, movedMark, leftMark,
		pane.Marked(canvas.Good, "████ 2/2", "How many of the followers' stored maps have been updated. What you see is exact even before all are"),
	},
	Terms: []glossary.Term{glossary.Trustmap, glossary.Map, glossary.Follower, glossary.Stored},
}

var whyHelp = pane.Help{
	Text: "At the left are the shortest chains from the viewer to the other user. At the right is what each friend says. " +
		"Where the network has enough distrust, a prediction follows, with its reasons, the strongest first.",
	Marks: []pane.Mark{
		trustLine, distrustLine, vouchMark, warningMark,
		pane.Marked(canvas.Muted, "independent", "Chains that share no user. The more there are, the more users a cheat would have had to fool"),
	},
	Terms: []glossary.Term{glossary.Chain, glossary.Voucher, glossary.Warning, glossary.Weight, glossary.Depth, glossary.Predict},
}

var whatIfHelp = pane.Help{
	Text:  "Nothing has changed yet. Each row is a user whose place in the viewer's map would change, with how they stand now and how they would stand.",
	Marks: []pane.Mark{newMark, movedMark, leftMark},
	Terms: []glossary.Term{glossary.Map, glossary.Voucher, glossary.Follower},
}

var limitsHelp = pane.Help{
	Text:  "The limits take users with too few vouchers or too many warnings out of the map and its Bloom filter. They never hide a friend, and they change no statement.",
	Terms: []glossary.Term{glossary.Voucher, glossary.Warning, glossary.Depth},
}

var factsHelp = pane.Help{
	Text: "The size and shape of the whole network.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "mutual", "The share of trust that is returned"),
		pane.Marked(canvas.Muted, "reach each other", "The largest set in which a chain leads from everyone to everyone else"),
	},
	Terms: []glossary.Term{glossary.Context, glossary.Component, glossary.Chain},
}

func histogramHelp(counted string, term glossary.Term) pane.Help {
	return pane.Help{
		Text: "Each column counts the users whose number of " + counted + " is in the range below it.",
		Marks: []pane.Mark{
			pane.Marked(canvas.Muted, "log scale", "Ten times the users adds the same height, so that rare cases show"),
			pane.Marked(canvas.Muted, "median", "Half of the users have this many or fewer"),
		},
		Terms: []glossary.Term{term},
	}
}

func leadersHelp(verb string) pane.Help {
	return pane.Help{
		Text:  "The number and the bar show how many others " + verb + " each user. Every account counts here, so fake accounts can raise these numbers. A map avoids that by counting only friends.",
		Terms: []glossary.Term{glossary.Friend, glossary.Fake},
	}
}

var statementsHelp = pane.Help{
	Text:  "Each row is one statement about this user, by anyone at all, with its day if that is known. Press v for the statements that the user has made.",
	Marks: []pane.Mark{pane.Marked(canvas.Good, "+10", "Trust, and its weight"), pane.Marked(canvas.Bad, "−10", "Distrust, and its weight")},
	Terms: []glossary.Term{glossary.Statement, glossary.Weight},
}

var timelineHelp = pane.Help{
	Text:  "Each row is a period. Its distrust goes to the left of the line and its trust to the right, so a sudden turn of opinion stands out.",
	Marks: []pane.Mark{pane.Marked(canvas.Bad, "7 × −10", "Seven statements, of weight −10")},
	Terms: []glossary.Term{glossary.Statement, glossary.Weight},
}

var predictionHelp = pane.Help{
	Text:  "If the viewer made a statement about this user, how likely is it that it would be trust? The reasons follow, the strongest first. It is an estimate, and says when it has too little to go on.",
	Terms: []glossary.Term{glossary.Predict, glossary.Friend, glossary.Warning, glossary.Fake},
}
