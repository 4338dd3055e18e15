package bits

import (
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

var (
	nowMark  = pane.Marked(canvas.Accent, "●", "The filter as it is now")
	bestMark = pane.Marked(canvas.Good, "★", "The number of hashes with the least error")
)

var filterHelp = pane.Help{
	Text: "This is a real Bloom filter, which is built again whenever you move a slider. With one hash it is a hashed bitset.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Plain, "bits  hashes", "How many bits there are, and how many of them each key sets"),
		pane.Marked(canvas.Plain, "keys  shape", "How many keys it holds, and what the made-up ones look like"),
		pane.Marked(canvas.Plain, "hash", "The function that picks the bits. xxh3 is a good one"),
		pane.Marked(canvas.Plain, "kind", "classic is plain bits; counting can remove keys; split-block is quicker and a little larger; scalable grows"),
		pane.Marked(canvas.Plain, "target", "The rate of false positives that you want to stay under"),
		pane.Marked(canvas.Plain, "speed", "How fast keys stream in"),
	},
	Terms: []glossary.Term{glossary.BloomFilter, glossary.Key, glossary.Hash, glossary.FalsePositive},
}

var keyHelp = pane.Help{
	Text: "Each row is one of the key's hashes, the bit that it picks, and the key that first set that bit. One clear bit proves that the key is absent. If all are set, a filter can only say \"probably\".",
	Marks: []pane.Mark{
		pane.Marked(canvas.Accent, "●  ○", "The bit is set, or clear"),
		pane.Marked(canvas.Muted, "0.318 × 256 → 81", "The hash, as a share of its range, picks the bit that is as far through the 256"),
	},
	Terms: []glossary.Term{glossary.Key, glossary.Hash, glossary.FalsePositive, glossary.FalseNegative},
}

var ratesHelp = pane.Help{
	Text: "How often does a key that was never added pass? The three figures answer that in three ways, and should nearly agree.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "theory", "By the formula, for k hashes, n keys and m bits, and a perfect hash"),
		pane.Marked(canvas.Muted, "from fill", "From the share of the bits that are really set"),
		pane.Marked(canvas.Muted, "measured", "By trying many keys that were never added. ± is the margin of error"),
		pane.Marked(canvas.Bad, "▲", "Too far above theory to be luck: the hash is a bad one for these keys"),
		pane.Marked(canvas.Muted, "best  needs", "The number of hashes with the least error, and the fewest bits that meet the target"),
	},
	Terms: []glossary.Term{glossary.FalsePositive, glossary.FalseNegative, glossary.Fill, glossary.Undercount},
}

var latestHelp = pane.Help{
	Text: "The newest key is at the top, with the numbers of its bits.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Good, "◆", "The key set this bit"),
		pane.Marked(canvas.Accent, "●", "The bit was set already"),
		pane.Marked(canvas.Warn, "collided", "All its bits were set already, so it looked present before it was added"),
		pane.Marked(canvas.Bad, "✗ fails", "A false negative: removing another key took one of its bits"),
	},
	Terms: []glossary.Term{glossary.Key, glossary.Collision},
}

var viewHelps = [workbench.Views]pane.Help{
	workbench.GridView: {
		Text: "The filter's bits, in reading order. The number at the left is that of the row's first bit. A counting filter has a small counter in place of each bit.",
		Marks: []pane.Mark{
			pane.Marked(canvas.Info, "■  ·", "A set bit, and a clear one"),
			pane.Marked(canvas.Accent, "●  ○", "A bit of the key that you are testing, set or clear"),
			pane.Marked(canvas.Good, "◆", "A bit that has just been set"),
			pane.Marked(canvas.Info, "░▒▓█", "Several bits in one cell: the more solid, the more are set"),
		},
		Terms: []glossary.Term{glossary.BloomFilter, glossary.Key, glossary.Fill},
	},
	workbench.ChartView: {
		Text: "The error rises as keys are added, from left to right. The number on a curve is its hashes. Each step up the side multiplies the error, and does not add to it. " +
			"The bars below compare numbers of hashes for the keys that the filter has now.",
		Marks: []pane.Mark{nowMark, bestMark},
		Terms: []glossary.Term{glossary.FalsePositive, glossary.Undercount},
	},
	workbench.SpreadView: {
		Text: "Each column is a stretch of the bits, and its height is how many keys land there. A good hash is uneven only by chance. Two hashes are compared on the same keys.",
		Marks: []pane.Mark{
			pane.Marked(canvas.Muted, "fair  3×", "An equal share of the keys, and three times that"),
			pane.Marked(canvas.Muted, "bits hit", "How many different bits the keys pick. Fewer than by chance means too many collisions"),
			pane.Marked(canvas.Muted, "lumpiness", "How uneven the columns are. Chance alone gives about 1"),
		},
		Terms: []glossary.Term{glossary.Hash, glossary.Collision},
	},
	workbench.CapacityView: {
		Text: "Each number is how many keys fit before the error reaches the percentage at the left, with the hashes at the top. It is measured by filling many filters. " +
			"A scalable filter lists its stages here, and a Parquet file its row groups.",
		Marks: []pane.Mark{
			pane.Marked(canvas.Muted, "theory  ~", "By the formula; ~ stands in until the measurement is there"),
			pane.Marked(canvas.Muted, "quoted", "A published measurement for 32,768 bits, to compare with"),
			pane.Marked(canvas.Bad, "▼", "Far fewer fit than theory says"),
		},
		Terms: []glossary.Term{glossary.FalsePositive, glossary.Undercount},
	},
	workbench.HashesView: {
		Text:  "With more hashes, an absent key has more chances to meet a clear bit. But each key also sets more bits. So the error falls at first, and then rises again.",
		Marks: []pane.Mark{nowMark, bestMark},
		Terms: []glossary.Term{glossary.Hash, glossary.FalsePositive, glossary.Undercount},
	},
	workbench.StepsView: {
		Text:  "The sums that turn a key into a large number, and that number into the place of a bit. The toy and java hashes are simple enough to follow, one character at a time.",
		Terms: []glossary.Term{glossary.Key, glossary.Hash},
	},
	workbench.AvalancheView: {
		Text: "Each row changes one bit of the key, and shows which bits of the hash change with it. In a good hash about half do, with no pattern, so that similar keys land far apart.",
		Marks: []pane.Mark{
			pane.Marked(canvas.Plain, "l→m", "The change turns the key's l into an m"),
			pane.Marked(canvas.Info, "▌▐█  ·", "Bits of the hash that flip, and that stay. In a narrow pane a cell holds two"),
		},
		Terms: []glossary.Term{glossary.Key, glossary.Hash},
	},
	workbench.TrialsView: {
		Text: "A trial adds keys to an empty filter until one collides. Each column counts the trials that took that many keys. " +
			"It happens sooner than most people expect: with 365 bits and one hash, this is the birthday problem.",
		Marks: []pane.Mark{pane.Marked(canvas.Accent, "▲", "The number on the keys slider, and the share of the trials that had collided by then")},
		Terms: []glossary.Term{glossary.Key, glossary.Collision},
	},
}
