package queue

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// Dialog implements [pane.DialogOwner].
func (s *Screen) Dialog() pane.Pane {
	return s.panes.Pane(JobsPane)
}

var pathsHelp = pane.Help{
	Text:  "If everyone trusts the same number of people, each step outward multiplies the paths by that number. That is why a map stops at friends of friends, and why a trustmap has a cap.",
	Terms: []glossary.Term{glossary.Map, glossary.Trustmap, glossary.Cap},
}

var jobsHelp = pane.Help{
	Text: "When a user trusts somebody, the map of each of their followers has to change. That could take long, so it is left as a job. " +
		"The worker is usually too quick to watch: pause it, and make a change.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Info, "███···  1/2", "How many of the followers the job has reached"),
		pane.Marked(canvas.Warn, "‖ stalled", "The worker passes this job by"),
	},
	Terms: []glossary.Term{glossary.Job, glossary.Worker, glossary.Follower, glossary.Map, glossary.Stored},
}

var followerHelp = pane.Help{
	Text: "Each row is a user in this follower's map, with their vouchers as they are stored, and as they truly are.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Good, "✓ in step", "The two agree"),
		pane.Marked(canvas.Warn, "… behind", "A job has yet to get here. A read adds what is missing, so it is still right"),
		pane.Marked(canvas.Warn, "≠", "This row differs"),
	},
	Terms: []glossary.Term{glossary.Follower, glossary.Voucher, glossary.Stored, glossary.Drift},
}

var strategyMarks = []pane.Mark{
	pane.Marked(canvas.Plain, "compute on read", "Store no map, and count it each time it is read"),
	pane.Marked(canvas.Plain, "recalculate", "Store every map, and count afresh each one that a change affects"),
	pane.Marked(canvas.Plain, "specific change", "Store every map, and change only the entries that differ. bloomvine does this"),
}

var costsHelp = pane.Help{
	Text:  "Three ways to keep maps give the same answers, but do their work at different times. Each bar is the entries that one of them touches, for a change or for a read. Shorter is cheaper.",
	Marks: strategyMarks,
	Terms: []glossary.Term{glossary.Entry, glossary.Map},
}

var growthHelp = pane.Help{
	Text: "Each column is a made-up network in which everyone has as many friends as the cap allows. The numbers are the entries that one change or one read touches.",
	Marks: append([]pane.Mark{
		pane.Marked(canvas.Muted, "every path", "Follow every chain, even to users who have been met before"),
	}, strategyMarks...),
	Terms: []glossary.Term{glossary.Cap, glossary.Entry, glossary.Depth},
}

var keysHelp = pane.Help{
	Text: "The database, Badger, keeps values under keys, as a dictionary keeps meanings under words. Each row is one key, what kind of record it is, and its value in words.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Muted, "transaction", "Writes that are stored together or not at all. A statement and its job are one, so a crash cannot lose the job"),
	},
	Terms: []glossary.Term{glossary.Statement, glossary.Job},
}

var prefixesHelp = pane.Help{
	Text: "The first bytes of a key, its prefix, say what kind of record it is. The database keeps keys in order, so all of one kind can be read in one run.",
}

var labHelp = pane.Help{
	Text: "Break the queue, and see which faults do harm. This is a copy: your own data is not touched.",
	Marks: []pane.Mark{
		pane.Marked(canvas.Plain, "stall", "The job stays in the queue, and is never carried out"),
		pane.Marked(canvas.Plain, "sweep", "Drop the jobs, and count afresh the maps that they were for"),
		pane.Marked(canvas.Plain, "repair", "Check every stored map, and count afresh those that are wrong"),
	},
	Terms: []glossary.Term{glossary.Job, glossary.Worker, glossary.Drift},
}
