package bits

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A trialsResult is the trials so far, or that there can be none.
type trialsResult struct {
	trials  *workbench.Trials
	tooLong bool
}

func (s *Screen) runTrials() {
	if !s.shows(workbench.TrialsView) {
		s.trying.Suspend()
		return
	}
	params := s.bench.Setup().TrialsParams()
	screen.ReadStream(s.trying, params, screen.NoRevision, func(ctx context.Context, report func(*workbench.Trials)) (trialsResult, error) {
		trials, err := params.Run(ctx, report)
		if errors.Is(err, workbench.ErrTooLong) {
			return trialsResult{tooLong: true}, nil
		}
		return trialsResult{trials: trials}, err
	}, func(t *workbench.Trials) { s.trials = trialsResult{trials: t} }, func(result trialsResult) { s.trials = result })
}

func (s *Screen) runOneTrial() {
	setup := s.bench.Setup()
	screen.Run(s.lookup, func(context.Context) (workbench.Setup, error) { return setup.NextTrial() }, func(next workbench.Setup) {
		if s.try(s.bench.ShowTrial(next)) {
			s.env.Say("In this trial, key number %s was the first to collide.", format.Count(next.Generated))
		}
	})
	s.lookup.HoldKeys()
}

func (s *Screen) drawTrials(c canvas.Canvas) (caption string) {
	t := s.trials.trials
	if s.trials.tooLong {
		c.Paragraph(canvas.Muted.Span("The first collision would take too many keys to try here. Take fewer bits or hashes."))
	}
	if t == nil {
		return ""
	}
	keys := s.bench.Setup().Keys()
	c.Line(0).Put(canvas.Muted, fitting(c.W, "trials, by the keys that it took until one collided", "trials, by keys until one collided"))
	drawHistogram(c.Sub(0, 1, c.W, c.H-3), t, keys)
	figure := func(y int, style canvas.Style, long, short, theory string) {
		pen := c.Line(y)
		theory = "; theory " + theory
		pen.Put(style, fitting(pen.Room()-len(theory), long, short)).Put(canvas.Muted, theory)
	}
	share, counted := format.PrecisePercent(t.Share(keys)), format.CountWithin(6, keys)
	figure(c.H-2, canvas.Accent|canvas.Bold, fmt.Sprintf("▲ %s had a collision within %s", share, format.Counted(keys, "key")),
		fmt.Sprintf("▲ %s within %s keys", share, counted), format.PrecisePercent(t.Chance(keys)))
	median := format.Counted(t.Quantile(0.5), "key")
	figure(c.H-1, canvas.Bold, "Half had a collision within "+median, "Half within "+median, format.Count(t.TheoryMedian))
	if len(t.Lengths) < t.Planned {
		return fmt.Sprintf("%s of %s trials", format.Count(len(t.Lengths)), format.Count(t.Planned))
	}
	return fmt.Sprintf("%s trials with %s", format.Count(t.Planned), format.Counted(t.Config.Bits, "bit"))
}

// drawHistogram picks out the bars up to so many keys, and marks that place on the axis.
func drawHistogram(c canvas.Canvas, t *workbench.Trials, keys int) {
	const margin = 6
	plot := c.Sub(margin, 0, c.W, c.H-axisRows)
	if plot.W < 1 || plot.H < 1 {
		return
	}
	counts, width := t.Histogram(plot.W)
	top, pitch := slices.Max(counts), plot.W/len(counts)
	for bar, count := range counts {
		style := canvas.Info
		if bar*width < keys {
			style = canvas.Accent
		}
		widget.Column(plot.Sub(bar*pitch, 0, pitch, plot.H), style, format.Share(count, top))
	}
	c.Sub(margin-1, 0, 1, plot.H).Fill(canvas.Faint, '│')
	c.Line(0).Number(margin-1, canvas.Muted, format.CountWithin(margin-1, top)).Put(canvas.Faint, "┤")
	c.Line(plot.H).Number(margin-1, canvas.Muted, "0").Put(canvas.Faint, "┴")
	axis := c.Sub(margin, plot.H, len(counts)*pitch, axisRows)
	axis.Row(0).Fill(canvas.Faint, '─')
	at := min(max(keys-1, 0)/width, len(counts)-1) * pitch
	axis.Set(at, 0, canvas.Accent|canvas.Bold, '▲')
	labels := axis.Line(1).Right(canvas.Muted, " "+format.Counted(len(counts)*width, "key")).Put(canvas.Muted, "1")
	if mark := format.Count(keys); at > 1 && at-1+len(mark) <= labels.Room() {
		labels.Skip(at-1).Put(canvas.Accent|canvas.Bold, mark)
	}
}
