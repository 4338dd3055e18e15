package bits

import (
	"fmt"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

var (
	verdictGlyphs = [...]string{
		workbench.Absent: "○", workbench.Present: "✓", workbench.FalsePositive: "✗", workbench.Maybe: "?",
		workbench.Removed: "○", workbench.FalseNegative: "✗",
	}
	verdictStyles = [...]canvas.Style{
		workbench.Absent: canvas.Info, workbench.Present: canvas.Good, workbench.FalsePositive: canvas.Bad, workbench.Maybe: canvas.Warn,
		workbench.Removed: canvas.Info, workbench.FalseNegative: canvas.Bad,
	}
)

// verdictOf claims no more than the file allows: under another encoding the key may be there.
func verdictOf(r *workbench.Reading) canvas.Span {
	if c := r.Request.Config; r.Verdict == workbench.Absent && c.EncodingAssumed {
		return canvas.Warn.Span("? absent as " + c.Encoding.String())
	}
	return verdictStyles[r.Verdict].Span(verdictGlyphs[r.Verdict] + " " + r.Verdict.String())
}

// reason explains a verdict.
func reason(r *workbench.Reading) string {
	others, unset := map[string]bool{}, 0
	for _, p := range r.Probes {
		if others[p.SetBy] = true; !p.Set {
			unset++
		}
	}
	switch {
	case r.Stage == workbench.Adding:
		return "so far: keys are still being added"
	case r.Verdict == workbench.FalseNegative:
		return "it was added, but a removal took a bit"
	case r.Lookalike != "" && r.Stage != workbench.Tracing:
		return "did you mean " + canvas.Fit(strconv.Quote(r.Lookalike), 24) + "?"
	case r.Verdict == workbench.Removed:
		return "it was added, and then removed"
	case r.WasRemoved:
		return "removed, but its bits are still set"
	case len(r.PassesAs) > 0:
		return "it passes as " + r.PassesAs[0].String() + ": e tries that"
	case unset > 0 && r.Request.Config.EncodingAssumed:
		return "the file does not say; e tries others"
	case r.Parts != nil && r.Stage != workbench.Tracing:
		return partsReason(r)
	case unset > 0 && r.Request.Config.Kind == bloom.Counting && r.Request.HasUnknownKeys():
		return fmt.Sprintf("%d of %d clear: it is not in the filter", unset, len(r.Probes))
	case unset > 0 && r.Stage == workbench.Tracing && r.Request.MayHaveFalseNegatives():
		return "going through the keys " + format.WholePercent(r.Progress)
	case unset > 0:
		return fmt.Sprintf("%d of %d clear: it was never added", unset, len(r.Probes))
	case r.Stage == workbench.Tracing:
		return "going through the keys " + format.WholePercent(r.Progress)
	case r.Verdict == workbench.Maybe:
		return "all set, but by keys that are unknown"
	case r.Verdict == workbench.FalsePositive:
		return "never added: " + format.Counted(len(others), "other key") + " set its bits"
	case !others[r.Request.Key]:
		return "added, but all its bits were set before"
	}
	return "added, so all its bits are set"
}
