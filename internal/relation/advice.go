package relation

import (
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// Result returns the result of one form.
func (c *Comparison) Result(form Form) Result { return c.Results[slices.Index(Forms(), form)] }

// Recommended returns the acceptable form that is billed least. An exact form wins a tie.
func (c *Comparison) Recommended() Result {
	best := c.Result(Junction)
	for _, r := range c.Results {
		if r.Acceptable() && beats(r, best) {
			best = r
		}
	}
	return best
}

func beats(r, other Result) bool {
	if r.Total.Bytes != other.Total.Bytes {
		return r.Total.Bytes < other.Total.Bytes
	}
	if r.Form.Exact() != other.Form.Exact() {
		return r.Form.Exact()
	}
	return r.Worst.Inaccuracy() < other.Worst.Inaccuracy()
}

// Advice returns sentences on what does not fit the field and on the lossy
// forms. The last one is the recommendation.
func (c *Comparison) Advice() []string {
	advice := []string{
		c.aboutFit("The indexed bitset", c.Summary.Indexes),
		c.aboutFit("A hashed bitset or Bloom filter", c.Settings.Bits),
		c.aboutList(),
		c.aboutError(c.Result(Hashed)),
		c.aboutError(c.Result(Bloom)),
		c.aboutLargerFilter(),
		c.recommendation(),
	}
	return slices.DeleteFunc(advice, func(sentence string) bool { return sentence == "" })
}

func (c *Comparison) aboutFit(subject string, bits int) string {
	fit, preferred := c.Settings.Fit(bits), c.Settings.Encoding
	if fit.Fits() && fit.Encoding == preferred {
		return ""
	}
	problem := fmt.Sprintf("%s does not fit the field in %s: it takes %s characters, and the field holds %s.",
		subject, preferred, format.Count(preferred.Chars(bits)), format.Count(c.Settings.FieldChars))
	if fit.Fits() {
		return fmt.Sprintf("%s It fits in %s, at %s.", problem, fit.Encoding, format.Count(fit.Chars))
	}
	return fmt.Sprintf("%s In %s each event would need %s fields.", problem, fit.Encoding, format.Count(fit.Fields))
}

func (c *Comparison) aboutList() string {
	list, tooLong := c.Result(List), 0
	for _, m := range list.Events {
		if m.Bytes > c.Settings.RecordBytes {
			tooLong++
		}
	}
	if tooLong == 0 {
		return ""
	}
	return fmt.Sprintf("The list of ids does not fit the field on %s of %s events: the longest takes %s characters.",
		format.Count(tooLong), format.Count(len(list.Events)), format.Count(list.Fit.Chars))
}

func (c *Comparison) aboutError(r Result) string {
	if r.WorstEvent == "" {
		return fmt.Sprintf("The %s makes no mistake on this data, and needs no index on members.", r.Form.Title())
	}
	return fmt.Sprintf("The %s is within %s on %s of %s events. On the worst, %q, it counts %s members in place of %s, and wrongly includes %s of the others.",
		r.Form.Title(), format.ExactPercent(c.Settings.Tolerance), format.Count(r.Within), format.Count(len(r.Events)),
		r.WorstEvent, format.Count(r.Worst.Count), format.Count(r.Worst.TrueCount), format.PrecisePercent(r.Worst.FalseYesRate()))
}

// planMargin leaves room for chance, since a filter planned for exactly the tolerance misses it half the time.
const planMargin = 0.7

func (c *Comparison) aboutLargerFilter() string {
	filter := c.Result(Bloom)
	largest := 0
	for _, m := range filter.Events {
		if m.Absent > 0 {
			largest = max(largest, m.TrueCount)
		}
	}
	rate := planMargin * c.Settings.Tolerance
	if filter.Within == len(filter.Events) || rate == 0 || c.Settings.config(Bloom).Rate(largest) <= rate {
		return ""
	}
	plan, err := bloom.Solve(bloom.Plan{Keys: largest, Rate: rate})
	if err != nil {
		return ""
	}
	where := "which does not fit the field"
	if fit := c.Settings.Fit(plan.Bits); fit.Fits() {
		where = "which fits the field in " + fit.Encoding.String()
	}
	return fmt.Sprintf("For an event of %s members, theory asks for a Bloom filter of %s bits and %d hashes, %s.",
		format.Count(largest), format.Count(plan.Bits), plan.Hashes, where)
}

func (c *Comparison) recommendation() string {
	best, junction := c.Recommended(), c.Result(Junction)
	opening := "Recommendation for a tolerance of " + format.ExactPercent(c.Settings.Tolerance)
	split := c.Result(Indexed)
	if list := c.Result(List); beats(list, split) {
		split = list
	}
	if best.Form == Junction && split.Total.Bytes < best.Total.Bytes {
		return fmt.Sprintf("%s: junction records, billed %s, since no form that fits one field is accurate enough. If an event may have %s fields, the %s is exact for %s.",
			opening, format.Bytes(best.Total.Bytes), format.Count(split.Fit.Fields), split.Form.Title(), format.Bytes(split.Total.Bytes))
	}
	if best.Form == Junction {
		return fmt.Sprintf("%s: junction records, billed %s. No form that fits the field and the tolerance is billed less.",
			opening, format.Bytes(best.Total.Bytes))
	}
	accuracy := "is exact"
	if !best.Form.Exact() {
		accuracy = "is at most " + format.PrecisePercent(best.Worst.Inaccuracy()) + " off"
	}
	title := best.Form.Title()
	if best.Form != List {
		title += ", in " + best.Fit.Encoding.String()
	}
	return fmt.Sprintf("%s: the %s. It %s, and is billed %s against %s for junction records.",
		opening, title, accuracy, format.Bytes(best.Total.Bytes), format.Bytes(junction.Total.Bytes))
}
