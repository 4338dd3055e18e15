package source

import (
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Fact is one line of a summary. Its text is safe to print.
type Fact struct{ Label, Text string }

// String lines the text up with that of other facts.
func (f Fact) String() string { return fmt.Sprintf("%-8s %s", f.Label, f.Text) }

// maxSummarised is how many contexts or ignored columns a summary lists.
const maxSummarised = 10

// Summary says how the network was read and what it holds. Given the result of
// [Loading.Into] or [Loading.Try], it also says what that makes of each context.
func (l *Loading) Summary(loaded ...trust.Loaded) []Fact {
	facts := ReportFacts(l.Report)
	add := func(label, text string) { facts = append(facts, Fact{label, text}) }
	for i, g := range l.Graphs[:min(len(l.Graphs), maxSummarised)] {
		add("context", fmt.Sprintf("%s: %s", g.Context, describeTotals(g.Totals())))
		if len(g.Lists()) > 0 {
			add("lists", describeLists(g))
		}
		if len(g.Labels) > 0 {
			add("labels", describeLabels(g))
		}
		if i < len(loaded) {
			if loaded[i].Totals != g.Totals() {
				add("in all", describeTotals(loaded[i].Totals))
			}
			if n := loaded[i].Outdated; n > 0 {
				add("outdated", describeOutdated(g, n))
			}
			if add("cap", describeCap(loaded[i])); loaded[i].Unbuilt > 0 {
				add("maps", l.describeUnbuilt(loaded[i].Stats))
			}
		}
	}
	if more := len(l.Graphs) - maxSummarised; more > 0 {
		add("context", fmt.Sprintf("and %d more", more))
	}
	return facts
}

// ReportFacts says how a file was read.
func ReportFacts(report model.ReadReport) []Fact {
	facts := []Fact{{"format", report.Format}}
	var used []string
	for _, use := range report.Used {
		used = append(used, use.Field+" = "+use.Source)
	}
	if used != nil {
		facts = append(facts, Fact{"used", strings.Join(used, ", ")})
	}
	if ignored := report.Ignored; len(ignored) > maxSummarised {
		facts = append(facts, Fact{"ignored", fmt.Sprintf("%s and %d more", strings.Join(ignored[:maxSummarised], ", "), len(ignored)-maxSummarised)})
	} else if len(ignored) > 0 {
		facts = append(facts, Fact{"ignored", strings.Join(ignored, ", ")})
	}
	for _, skip := range report.Skipped {
		facts = append(facts, Fact{"skipped", skip.Text})
	}
	for _, note := range report.Notes {
		facts = append(facts, Fact{"note", note})
	}
	return facts
}

// countRepeats adds to the report the rows that settling left out.
func (l *Loading) countRepeats() {
	var repeats, withdrawn int
	for i, network := range l.Networks {
		if network.Len() > 0 { // lists are no rows, and their reader has counted them
			gone := countWithdrawn(network, l.Graphs[i])
			repeats, withdrawn = repeats+network.Len()-gone-l.Graphs[i].Len(), withdrawn+gone
		}
	}
	l.Report.Skip(withdrawn, "statement", "that a later row of weight 0 withdraws")
	l.Report.Skip(repeats, "repeat", "of a pair, where the latest counts")
}

// countWithdrawn counts the statements about pairs that ended up withdrawn.
func countWithdrawn(network *model.Rows, g *model.Graph) (n int) {
	if len(g.Withdrawals()) == 0 {
		return 0
	}
	ids := make([]model.UserID, len(network.Users))
	for u, name := range network.Users {
		ids[u], _ = g.Find(name)
	}
	for e := range network.Edges() {
		if g.About(ids[e.From], ids[e.To]).Weight == 0 {
			n++
		}
	}
	return n
}

func describeOutdated(g *model.Graph, n int) string {
	if len(g.Lists()) > 0 {
		return format.Counted(n, "list") + " passed over, since the context has the same or a newer one"
	}
	return format.Counted(n, "row") + " passed over, since the context has a newer statement or withdrawal about the pair"
}

func describeLists(g *model.Graph) string {
	var counts [2]int
	for _, lists := range g.Lists() {
		for kind, list := range lists {
			if list.Time.Known() {
				counts[kind]++
			}
		}
	}
	return format.Counted(counts[model.FollowList], "follow list") + ", " + format.Counted(counts[model.MuteList], "mute list")
}

// CountLabels returns how many labels are those of a graph's users, and how many of other names.
func CountLabels(g *model.Graph) (users, others int) {
	for _, name := range g.Users {
		if g.Labels[name].Text != "" {
			users++
		}
	}
	for _, label := range g.Labels {
		if label.Text != "" {
			others++
		}
	}
	return users, others - users
}

func describeLabels(g *model.Graph) string {
	users, others := CountLabels(g)
	text := "for " + format.Counted(users, "user")
	if others > 0 {
		text += ", and kept for " + format.Counted(others, "name") + " in no statement of the file"
	}
	return text
}

func describeTotals(t model.Totals) string {
	return fmt.Sprintf("%s, %s, %s", format.Counted(t.Users, "user"), format.Counted(t.Trusts, "trust"), format.Counted(t.Distrusts, "distrust"))
}

func (l *Loading) describeUnbuilt(s trust.Stats) string {
	text := fmt.Sprintf("%s of %s are not built", format.Count(s.Unbuilt), format.Count(s.Users))
	if l.Build == trust.BuildAuto && s.Unbuilt == s.Users {
		text += ", since the network is dense"
	}
	return text + ". Each is counted when it is read, and stored once its user makes a change"
}

func describeCap(loaded trust.Loaded) string {
	text := format.Count(loaded.Cap)
	if loaded.CapRaised {
		text += ", raised to twice the largest trustmap"
	}
	return text
}
