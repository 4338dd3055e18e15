package lesson

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Pane is a part of the Queue screen.
type Pane int

// The panes.
const (
	JobsPane Pane = iota
	CostsPane
	KeysPane
	GrowthPane
)

var (
	paneNames   = []string{JobsPane: "jobs", CostsPane: "costs", KeysPane: "keys", GrowthPane: "growth"}
	actionNames = []string{
		lab.QueueJob: "new", lab.LoseJob: "lose", lab.StallJob: "stall", lab.DeliverTwice: "twice",
		lab.CrashWorker: "crash", lab.SweepJobs: "sweep", lab.RepairMaps: "repair",
	}
)

type queueState struct {
	// nextCommit tells apart the snapshots between which only the worker has been busy.
	nextCommit <-chan struct{}
	paused     bool
	actions    int
	lastAction string
	lastChange model.Change
}

func (s *Sandbox) queueState() (q queueState) {
	place, err := s.place()
	if err != nil {
		return q
	}
	q.nextCommit, q.paused, q.lastChange = place.NextCommit(), place.Database.Worker.Pace().Paused, queueview.LastChange(s.Session)
	if s.Lab != nil {
		outcomes := s.Lab.Outcomes()
		q.actions, q.lastAction = len(outcomes), actionNames[outcomes[len(outcomes)-1].Action]
	}
	return q
}

func queueWords() vocabulary {
	return vocabulary{
		settings: []setting{loosely(onOff("pause", func(snap Snapshot) bool { return snap.queue.paused }, (*Sandbox).pause))},
		edits:    []func(start, now Snapshot) int{func(start, now Snapshot) int { return max(now.queue.actions-start.queue.actions, 0) }},
		commands: []command{
			{"pane NAME", func(_ context.Context, s *Sandbox, args []string) (err error) {
				s.Pane, err = named[Pane](args[0], paneNames)
				return err
			}},
			{"deliver [FOLLOWERS]", deliver},
			{"lab", openLab},
			{"act NAME", doAction},
		},
		figures: []figure{
			{"last-act", func(e *evaluator, _ []string) (Value, error) { return word(e.queue.lastAction), nil }},
			{"reached", reached},
			{"drifted", func(e *evaluator, _ []string) (Value, error) {
				if e.state.Database == nil {
					return Value{}, errNoNetwork
				}
				drifts, err := lab.Drifts(e.ctx, e.state.Place)
				return count(len(drifts)), err
			}},
			cost("change-cost STRATEGY", func(c lab.Comparison, s lab.Strategy) int { return c.Write[s].Entries }),
			cost("change-writes STRATEGY", func(c lab.Comparison, s lab.Strategy) int { return c.Write[s].MapsWritten }),
			cost("read-cost STRATEGY", func(c lab.Comparison, s lab.Strategy) int { return c.Reads[0][s].Entries }),
			cost("read-maps STRATEGY", func(c lab.Comparison, s lab.Strategy) int { return c.Reads[0][s].MapsRead }),
			computed("break-even", (*evaluator).comparison, func(c lab.Comparison) Value {
				if reads, pays := c.BreakEven(); pays {
					return count(reads)
				}
				return word("never")
			}),
			{"paths CAP DEPTH", paths},
		},
	}
}

func (s *Sandbox) pause(paused bool) error {
	place, err := s.place()
	if err == nil {
		place.Database.Worker.SetPace(trust.Pace{Batch: trust.FullSpeed.Batch, Paused: paused})
	}
	return err
}

func deliver(ctx context.Context, s *Sandbox, args []string) error {
	place, err := s.place()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return place.Database.Engine.Drain(ctx, nil)
	}
	followers, err := format.ParseCount(args[0])
	if err == nil {
		_, err = place.Database.Engine.Step(place.Context, followers)
	}
	return err
}

func openLab(ctx context.Context, s *Sandbox, _ []string) error {
	if _, err := s.place(); err != nil {
		return err
	}
	opened, err := lab.OpenFaultLab(ctx, s.Session)
	if err == nil {
		s.Lab, s.Session = opened, opened.Session
	}
	return err
}

func doAction(ctx context.Context, s *Sandbox, args []string) error {
	action, err := named[lab.Action](args[0], actionNames)
	if err != nil {
		return err
	}
	if s.Lab == nil {
		return errors.New(`the fault lab is not open; put "set: lab" first`)
	}
	job, err := firstJob(s.Session.State().Place)
	if err != nil || job == nil && action.NeedsJob() {
		return cmp.Or(err, errors.New("no job is pending"))
	}
	_, err = s.Lab.Do(ctx, action, job)
	return err
}

// firstJob returns nil if no job is pending.
func firstJob(place session.Place) (*trust.Job, error) {
	if place.Database == nil {
		return nil, errNoNetwork
	}
	page, err := queueview.ReadJobs(place, 0, 1)
	return page.At(0), err
}

func reached(e *evaluator, _ []string) (Value, error) {
	job, err := firstJob(e.state.Place)
	return count(cmp.Or(job, &trust.Job{}).Done), err
}

// comparison measures the change that the screen does: the last one made, or else one of the viewer's.
func (e *evaluator) comparison([]string) (lab.Comparison, error) {
	if e.state.Database == nil {
		return lab.Comparison{}, errNoNetwork
	}
	change := e.queue.lastChange
	return e.costs.get(func() (lab.Comparison, error) {
		return session.Read(e.state.Place, func(v *trust.View) (lab.Comparison, error) {
			return lab.CompareStrategies(e.ctx, v, change.From, change.To, trust.Indirect)
		})
	})
}

func cost(usage string, pick func(lab.Comparison, lab.Strategy) int) figure {
	return figure{usage, func(e *evaluator, args []string) (Value, error) {
		strategy, err := choose(args[0], lab.Strategies[:])
		if err != nil {
			return Value{}, err
		}
		c, err := e.comparison(nil)
		if err != nil {
			return Value{}, err
		}
		return count(pick(c, strategy)), nil
	}}
}

func paths(_ *evaluator, args []string) (Value, error) {
	limit, err := format.ParseCount(args[0])
	if err != nil {
		return Value{}, err
	}
	depth, err := format.ParseCount(args[1])
	paths := lab.Growth{Cap: limit}.Paths(trust.Ring(depth))
	if paths > math.MaxInt64/2 {
		err = errors.New("that is too many paths to write out")
	}
	return Value{Number: paths}, err
}
