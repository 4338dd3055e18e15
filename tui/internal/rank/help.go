package rank

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

var metricTerms = []glossary.Term{
	glossary.Viewer, glossary.Metric, glossary.Vouchers, glossary.PageRank, glossary.EigenTrust, glossary.Appleseed, glossary.Advogato,
}

var rankingsHelp = pane.Help{
	Text: "Each metric answers the question in its own way, and has a column: the user's place and, where there is room, their score. The underlined metric orders the rows.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "vouch  warn", "How many of the viewer's friends trust the user, and how many distrust them"),
		pane.Marked(canvas.Good, "▲3  ▼3", "Three places higher, or lower, than by the underlined metric"),
		pane.Marked(canvas.Good, "✓", "Accepted by advogato, which gives no places"),
		pane.Marked(canvas.Faint, "·", "This metric gives them no score"),
		pane.Marked(canvas.Bad, "fake-01", "A name that starts with fake- is counted as a fake"),
		pane.Marked(canvas.Warn, "★", "Pretrusted: eigentrust starts again from them"),
	},
	Terms: append([]glossary.Term{glossary.Depth}, metricTerms...),
}

var slidersHelp = pane.Help{
	Text:  "Each slider is a setting of one metric, of the attack, or of which rows are hidden. The sentence below them says what the selected one does. The results follow as you move it.",
	Terms: append([]glossary.Term{glossary.Fake, glossary.Fooled}, metricTerms...),
}

var drawingHelp = pane.Help{
	Text: "The viewer is at the top, and each row is one step further out, with its leading users. Play the metric to watch the score spread, a step at a time.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Info, "A ─► B", "A trusts B"),
		pane.Marked(canvas.Accent, "━━►", "Score moves along this line in this step, or the line leads to the selected user"),
		pane.Marked(canvas.Info, "▁▄█", "The user's score, as a share of the best"),
		pane.Marked(canvas.Faint, "·", "No score yet"),
		pane.Marked(canvas.Bad, "✗1", "One of the viewer's friends distrusts them"),
		pane.Marked(canvas.Muted, "+2 more", "Users of this row who have no room"),
	},
	Terms: []glossary.Term{glossary.Viewer, glossary.Metric, glossary.Depth},
}

var workingHelp = pane.Help{
	Text: "Everything starts with the viewer, and in each step moves one statement further. For pagerank the numbers are walkers out of 100, and for appleseed they are energy. " +
		"Where a statement has a weight, it gets that much more of what is passed on.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "had, has now", "The user's number before this step, and after it"),
		pane.Marked(canvas.Muted, "receives", "What reaches them in this step, and from whom"),
		pane.Marked(canvas.Good, "coming back", "What returns to the viewer without any statement"),
		pane.Marked(canvas.Muted, "keeps", "The part of it that stays with them, in appleseed"),
		pane.Marked(canvas.Muted, "at the end", "Their score, when the numbers have settled"),
	},
	Terms: []glossary.Term{glossary.Viewer, glossary.PageRank, glossary.Appleseed},
}

var movedHelp = pane.Help{
	Text:  "At the start, this is the rule that every step follows. After that it tells who gained most in the step, apart from the viewer, and how much came back.",
	Terms: []glossary.Term{glossary.Viewer, glossary.PageRank, glossary.Appleseed},
}

var depthsHelp = pane.Help{
	Text:  "Each bar is the share of all the score that goes to the users at one depth. It shows how far from the viewer this metric lets trust travel.",
	Terms: []glossary.Term{glossary.Viewer, glossary.Metric, glossary.Depth},
}

var globalMark = pane.Marked(canvas.Plain, "global", "pagerank that starts from everyone alike, and so has no viewer")

var lossesHelp = pane.Help{
	Text: "An attacker has added fakes to a copy of the network. Each row says how much of one metric's ranking they have won. Less is better.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "ranked", "How many fakes get any score"),
		pane.Marked(canvas.Muted, "top 10", "How many are in the first ten places"),
		globalMark,
	},
	Terms: append([]glossary.Term{glossary.Fake, glossary.Fooled, glossary.Predict}, metricTerms...),
}

var chartHelp = pane.Help{
	Text:  "Each curve is the share of one metric's score that the fakes win, as the attack grows from left to right. A flat curve means that the attacker gains nothing by it. A low window has two curves, and [ and ] choose the metric.",
	Marks: []pane.Mark{pane.Marked(canvas.Plain, "●", "The attack as the sliders now set it"), globalMark},
	Terms: []glossary.Term{glossary.Fake, glossary.Fooled, glossary.Metric, glossary.Predict},
}

var scoresHelp = pane.Help{
	Text: "A fifth of the statements were hidden, and each predictor had to guess them from the rest. A longer bar is better: 0.5 is no better than tossing a coin, and 1 is perfect.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "±0.02", "The margin of error. Scores that are closer than this may be in either order"),
		pane.Marked(canvas.Plain, "trust-share", "The share of all statements about a user that are trust"),
	},
	Terms: append([]glossary.Term{glossary.Warning, glossary.Predict}, metricTerms...),
}

var methodHelp = pane.Help{
	Text:  "What was hidden, and what a score means. No predictor saw a hidden statement, and all were asked about the same ones.",
	Marks: []pane.Mark{pane.Marked(canvas.Muted, "AUC", "Area under the curve, the usual name of this score")},
	Terms: []glossary.Term{glossary.Statement, glossary.Metric},
}

var calibrationHelp = pane.Help{
	Text:  "Of the statements to which predict gave a chance of 80%, about 80% should turn out to be trust. If its chances are right, every point is on the diagonal.",
	Marks: []pane.Mark{pane.Marked(canvas.Accent, "●", "Hidden statements that got about the same chance. Across is that chance, and up is the share that were trust")},
	Terms: []glossary.Term{glossary.Predict},
}
