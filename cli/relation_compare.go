package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func (a *app) relationCompareCommand() *cobra.Command {
	var byEvent bool
	cmd := &cobra.Command{
		Use:   "compare NAME",
		Short: "Compare junction records, bitsets, Bloom filters and lists on your data",
		Long: `Build each way to store the relation, and measure three things: the storage that is
billed, the members that it counts, and the members that it wrongly includes. A
form is within the tolerance if both its errors are, on every event.

Junction records cost a record for each pair. The other forms cost one for each event.`,
		Example: `  bloomvine relation compare spring
  bloomvine relation compare spring --hash java --encoding binary --tolerance 5%
  bloomvine relation compare spring --bits 196608 --hashes 5 --events`,
		ValidArgsFunction: a.completeRelation(),
	}
	settings := addFormFlags(cmd, "allow only this encoding")
	addFieldCharsFlag(cmd, settings)
	amountFlag(cmd, &settings.RecordBytes, "record-bytes", "the bytes that a record is billed as")
	cmd.Flags().Var(parsedFlag[float64]{&settings.Tolerance, "RATE", parseShare}, "tolerance", "the error that any one event may have")
	cmd.Flags().BoolVar(&byEvent, "events", false, "print a row for each event in each lossy form")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := a.readRelation(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		bar := a.Progress("Building each form")
		comparison, err := relation.Compare(cmd.Context(), r, *settings, bar.Show)
		switch bar.Stop(); {
		case err != nil:
			return err
		case byEvent:
			return a.printEventMeasures(r, comparison)
		}
		return a.printComparison(comparison)
	}
	return cmd
}

// measureTable gives a terminal the headings of the Relations screen. Scripts rely on the others.
func (a *app) measureTable(columns ...string) *console.Table {
	plainer := map[string]string{"charged": "billed", "count": "counted", "false_yes": "wrongly_in"}
	for i, column := range columns {
		if a.ForPerson() {
			columns[i] = cmp.Or(plainer[column], column)
		}
	}
	return a.Table(columns...).WithHeader()
}

func (a *app) printComparison(c *relation.Comparison) error {
	if a.JSON {
		return a.PrintJSON(comparisonAsJSON(c))
	}
	table := a.measureTable("form", "charged", "field", "count", "true_count", "false_yes", "rate")
	for _, r := range c.Results {
		m := r.Total
		table.Row(console.Text(r.Form), bytesCell(m.Bytes), console.Text(r.Fit.String()),
			console.Int(m.Count), console.Int(m.TrueCount), console.Int(m.FalseYes), shareCell(m.FalseYesRate()))
	}
	if err := table.End(); err != nil {
		return err
	}
	// The advice is the result that was asked for, so a pipe gets it too, a sentence to a line.
	a.Printf("\n")
	for _, sentence := range c.Advice() {
		if a.Terminal {
			sentence = wrapAdvice(sentence)
		}
		a.Printf("%s\n", sentence)
	}
	return nil
}

func (a *app) printEventMeasures(r *relation.Relation, c *relation.Comparison) error {
	table := a.measureTable("event", "form", "count", "true_count", "false_yes", "rate")
	for i, event := range r.Events {
		for _, form := range []relation.Form{relation.Hashed, relation.Bloom} {
			m := c.Result(form).Events[i]
			table.Row(console.Text(event.Name), console.Text(form),
				console.Int(m.Count), console.Int(m.TrueCount), console.Int(m.FalseYes), shareCell(m.FalseYesRate()))
		}
	}
	return table.End()
}

type comparisonJSON struct {
	Relation    model.Name    `json:"relation"`
	Tolerance   float64       `json:"tolerance"`
	Forms       []formJSON    `json:"forms"`
	Recommended relation.Form `json:"recommended"`
	Advice      []string      `json:"advice"`
}

type formJSON struct {
	Form         relation.Form `json:"form"`
	Charged      int           `json:"charged"`
	Encoding     string        `json:"encoding,omitempty"`
	Chars        int           `json:"chars,omitempty"`
	Fits         bool          `json:"fits"`
	Count        int           `json:"count"`
	TrueCount    int           `json:"true_count"`
	FalseYes     int           `json:"false_yes"`
	Absent       int           `json:"absent"`
	Rate         float64       `json:"rate"`
	EventsWithin int           `json:"events_within"`
	WorstEvent   model.Name    `json:"worst_event,omitempty"`
	WorstError   float64       `json:"worst_error"`
}

func comparisonAsJSON(c *relation.Comparison) comparisonJSON {
	out := comparisonJSON{Relation: c.Summary.Name, Tolerance: c.Settings.Tolerance, Recommended: c.Recommended().Form, Advice: c.Advice()}
	for _, r := range c.Results {
		form := formJSON{
			Form: r.Form, Charged: r.Total.Bytes, Chars: r.Fit.Chars, Fits: r.Fit.Fits(),
			Count: r.Total.Count, TrueCount: r.Total.TrueCount, FalseYes: r.Total.FalseYes, Absent: r.Total.Absent, Rate: r.Total.FalseYesRate(),
			EventsWithin: r.Within, WorstEvent: r.WorstEvent, WorstError: r.Worst.Inaccuracy(),
		}
		if r.Form != relation.Junction {
			form.Encoding = r.Fit.Notation()
		}
		out.Forms = append(out.Forms, form)
	}
	return out
}
