package relations

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/importer"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// Dialog implements [pane.DialogOwner].
func (*Screen) Dialog() pane.Pane { return importer.Explanation }

var matrixHelp = pane.Help{
	Text: "Each row is an event, with the number who took part, and each column is a member. A row of checkboxes is a row of bits. The panes below show ways to store the selected row.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Info, "[x]  ■", "The member took part"),
		pane.Marked(canvas.Muted, "[ ]  ·", "They did not"),
		pane.Marked(canvas.Info, "▁▃▅▇", "Zoomed out, a cell holds many members: the higher, the more of them took part"),
		pane.Marked(canvas.Accent, "◆", "The cursor, when zoomed out"),
	},
	Terms: []glossary.Term{glossary.Relation, glossary.Index},
}

var formMarks = []pane.Mark{
	pane.Marked(canvas.Plain, "junction", "A record of its own for each member who took part"),
	pane.Marked(canvas.Plain, "indexed", "A bit for each member, at their index"),
	pane.Marked(canvas.Plain, "hashed", "Each member sets the one bit that their name hashes to"),
	pane.Marked(canvas.Plain, "bloom", "A Bloom filter: each member sets several such bits"),
	pane.Marked(canvas.Plain, "list", "Their names, with commas between"),
}

var formsHelp = pane.Help{
	Text: "Five ways to store who took part in the selected event. A longer bar is worse, and a red one is an error of more than 1%.",
	Marks: append([]pane.Mark{
		pane.Marked(canvas.Muted, "size", "What the data itself takes: its bits, or the names in it"),
		pane.Marked(canvas.Muted, "billed", "The storage billed by a platform that counts 2 KiB for each record, however little it holds"),
		pane.Marked(canvas.Muted, "counted", "How many members it seems to hold"),
		pane.Marked(canvas.Muted, "wrongly in", "The share of the other members who seem to have taken part: false positives"),
	}, formMarks...),
	Terms: []glossary.Term{glossary.Index, glossary.Hash, glossary.BloomFilter},
}

var meaningHelp = pane.Help{
	Text:  "How the selected way to store the event works, and what it gets wrong here.",
	Marks: formMarks,
	Terms: []glossary.Term{glossary.Index, glossary.Hash, glossary.Fill, glossary.Field},
}

var filterMarks = []pane.Mark{
	pane.Marked(canvas.Plain, "bits", "How many bits there are"),
	pane.Marked(canvas.Plain, "hashes", "How many of them each item sets in a Bloom filter"),
	pane.Marked(canvas.Plain, "hash", "The function that picks them. xxh3 is a good one"),
}

var settingsHelp = pane.Help{
	Text:  "These apply to hashed and bloom, the two ways that can be wrong. With fewer bits, more members collide.",
	Marks: filterMarks,
	Terms: []glossary.Term{glossary.Hash, glossary.Collision, glossary.BloomFilter},
}

var collisionsHelp = pane.Help{
	Text: "Each row is a member whose bits had all been set by others, who are named after \"with\".",
	Marks: []pane.Mark{
		pane.Marked(canvas.Warn, "uncounted", "They took part, but set no new bit, so counting the set bits misses them"),
		pane.Marked(canvas.Bad, "wrongly in", "They did not take part, but seem to have: a false positive"),
	},
	Terms: []glossary.Term{glossary.Collision, glossary.Hash},
}

var bitsHelp = pane.Help{
	Text: "The selected event as the bits that would be stored. If they do not all fit, the first row sums up all of them, and the rest are those near the member under the cursor.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Info, "■  ·", "A set bit, and a clear one"),
		pane.Marked(canvas.Accent, "●  ○", "A bit of the member under the cursor, set or clear"),
		pane.Marked(canvas.Info, "░▒▓█", "Several bits in one cell: the more solid, the more are set"),
	},
	Terms: []glossary.Term{glossary.Index, glossary.Hash},
}

var fieldHelp = pane.Help{
	Text: "The same bits as text, for a platform that has no place for bits. The marked character holds the member under the cursor.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Plain, "binary", "A 0 or a 1 for each bit"),
		pane.Marked(canvas.Plain, "base64", "A letter, a digit or a sign for every 6 bits"),
		pane.Marked(canvas.Plain, "wide", "A braille character for every 8 bits"),
	},
	Terms: []glossary.Term{glossary.Field},
}

var overlapHelp = pane.Help{
	Text: "The other events that have members in common with the selected one, the most first. A click goes to one.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "shared", "How many took part in both"),
		pane.Marked(canvas.Muted, "of either", "Those, as a share of all who took part in either: the Jaccard index"),
	},
}

var scenarioTerms = []glossary.Term{glossary.BloomFilter, glossary.FalsePositive}

// A scenarioHelp explains each pane of a simulation.
type scenarioHelp struct {
	story, results, chart string
	settings              []pane.Mark
}

var offersHelp = scenarioHelp{
	story:   "A shop shows each visitor an offer, and must never repeat one that they declined. It keeps those in a small Bloom filter for each customer, in place of a list.",
	results: "An offer is withheld if the customer's filter says that they probably declined it. That is right if they did, and otherwise it is a false positive: a sale that was never tried.",
	chart:   "The share of new offers that are wrongly withheld rises with the visits, because each declined offer sets more bits. The curve is the formula, and ● is this run.",
	settings: []pane.Mark{
		pane.Marked(canvas.Plain, "visits", "How often each customer comes"),
		pane.Marked(canvas.Plain, "offers", "How many different offers there are"),
	},
}

var cacheHelp = scenarioHelp{
	story:   "Looking up a report is slow, and most that are asked for do not exist. A Bloom filter of the stored reports is asked first, to skip lookups that would find nothing.",
	results: "Two rules for skipping a lookup. Neither ever misses a stored report. A lookup is wasted if it is made and finds nothing, and the rule that waits for all bits to be clear wastes far more.",
	chart:   "The share of absent reports that are looked up in vain rises as more reports are stored. Each curve is the formula for one rule, and ● is this run.",
	settings: []pane.Mark{
		pane.Marked(canvas.Plain, "reports", "How many reports are stored"),
		pane.Marked(canvas.Plain, "stored", "The share of requests that are for one of those"),
	},
}
