package workspace

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bloomvine/bloomvine/internal/netfile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Fact is one line of a summary. Its text is safe to print.
type Fact struct{ Label, Text string }

// maxSummarised is how many contexts a summary describes.
const maxSummarised = 10

// Summary says how the network was read and what it holds. Given the result of
// [Loading.Into] or [Loading.Try], it also says what that makes of each context.
func (l *Loading) Summary(loaded ...trust.Loaded) []Fact {
	var facts []Fact
	add := func(label string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				facts = append(facts, Fact{label, text})
			}
		}
	}
	var used []string
	for _, use := range l.Report.Used {
		used = append(used, use.Field+" = "+use.Source)
	}
	add("format", l.Report.Format)
	add("used", strings.Join(used, ", "))
	add("ignored", strings.Join(l.Report.Ignored[:min(len(l.Report.Ignored), maxSummarised)], ", "))
	if more := len(l.Report.Ignored) - maxSummarised; more > 0 {
		facts[len(facts)-1].Text += fmt.Sprintf(" and %d more", more)
	}
	for _, skip := range l.Skipped() {
		add("skipped", skip.Text)
	}
	add("note", l.Report.Notes...)
	for i, g := range l.Graphs[:min(len(l.Graphs), maxSummarised)] {
		add("context", fmt.Sprintf("%s: %s", g.Context, describeTotals(g.Totals())))
		if i < len(loaded) {
			if loaded[i].Totals != g.Totals() {
				add("in all", describeTotals(loaded[i].Totals))
			}
			add("cap", describeCap(loaded[i]))
		}
	}
	if more := len(l.Graphs) - maxSummarised; more > 0 {
		add("context", fmt.Sprintf("and %d more", more))
	}
	return facts
}

// Skipped lists the rows that became no statement, and why.
func (l *Loading) Skipped() []netfile.Skip {
	repeats := 0
	for i, network := range l.Networks {
		repeats += len(network.Edges) - l.Graphs[i].Len()
	}
	report := l.Report
	report.Skipped = append([]netfile.Skip{}, report.Skipped...)
	report.Skip(repeats, "repeat", "of a pair, where the latest counts")
	return report.Skipped
}

func describeTotals(t model.Totals) string {
	return fmt.Sprintf("%s, %s, %s", netfile.Plural(t.Users, "user"), netfile.Plural(t.Trusts, "trust"), netfile.Plural(t.Distrusts, "distrust"))
}

func describeCap(loaded trust.Loaded) string {
	text := humanize.Comma(int64(loaded.Cap))
	if loaded.CapRaised {
		text += fmt.Sprintf(", raised from %d to fit the largest trustmap", model.DefaultCap)
	}
	return text
}
