package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// An Action is something that can be done to the queue of a [FaultLab].
type Action int

// The actions: one that makes work, four faults, and two repairs.
const (
	QueueJob Action = iota
	LoseJob
	StallJob
	DeliverTwice
	CrashWorker
	SweepJobs
	RepairMaps
)

// NeedsJob reports whether the action is a fault, which happens to one job.
func (a Action) NeedsJob() bool { return LoseJob <= a && a <= CrashWorker }

// An Outcome is what an [Action] did.
type Outcome struct {
	Action Action
	// Job is the one that was queued, or that the fault was applied to.
	Job trust.Job
	// Maps is how many maps the action wrote, and Again how many a second delivery did.
	// For a new job, it is how many of the followers have a stored map.
	Maps, Again int
	// Swept is how many jobs a sweep dropped.
	Swept int
	// Drifts are the maps that were wrong afterwards.
	Drifts []trust.Drift
}

// A FaultLab is a copy of a context, in memory, whose queue may be broken and
// mended. It has a session of its own, which cannot reach the user's database.
// Its worker starts paused. It is safe for concurrent use.
type FaultLab struct {
	Session *session.Session
	// author has the most followers, so that their changes make the largest jobs.
	author model.Name

	mu       sync.Mutex
	outcomes []Outcome
}

// OpenFaultLab copies the context that a session shows, and queues a first job.
// Closing the lab's session discards the copy.
func OpenFaultLab(ctx context.Context, from *session.Session) (*FaultLab, error) {
	g, err := session.Read(from.State().Place, (*trust.View).Graph)
	if err != nil {
		return nil, err
	}
	followers := make([]int, len(g.Users)+1)
	for e := range g.Edges() {
		if e.Weight > 0 {
			followers[e.To]++
		}
	}
	most := slices.Max(followers)
	if most == 0 {
		return nil, errors.New("nobody here has a follower, so no change would make a job")
	}
	l := &FaultLab{Session: from.Fork(), author: g.Users[slices.Index(followers, most)]}
	copied := &source.Loading{Graphs: []*model.Graph{g}}
	if from.State().Stats().Unbuilt > 0 {
		copied.Build = trust.BuildNone
	}
	err = l.Session.Open(ctx, copied, nil)
	if err == nil {
		err = l.buildSomeMaps(ctx)
	}
	if err == nil {
		l.Session.SetFocus(l.author)
		l.Session.State().Database.Worker.SetPace(trust.Pace{Batch: trust.FullSpeed.Batch, Paused: true})
		_, err = l.Do(ctx, QueueJob, nil)
	}
	if err != nil {
		return nil, errors.Join(err, l.Session.Close())
	}
	return l, nil
}

// builtMaps is how many followers' maps a lab builds in a context whose maps are unbuilt.
const builtMaps = 40

// buildSomeMaps stores maps for the faults to spoil, spread evenly over the author's followers.
func (l *FaultLab) buildSomeMaps(ctx context.Context) error {
	place := l.Session.State().Place
	var chosen []model.Name
	err := place.View(func(v *trust.View) error {
		_, unbuilt, err := l.splitFollowers(v)
		for i, n := 0, min(len(unbuilt), builtMaps); i < n && err == nil; i++ {
			var name model.Name
			name, err = v.Name(unbuilt[i*len(unbuilt)/n])
			chosen = append(chosen, name)
		}
		return err
	})
	for i := 0; i < len(chosen) && err == nil; i++ {
		err = cmp.Or(place.Database.Engine.BuildMap(place.Context, chosen[i]), ctx.Err())
	}
	return err
}

func (l *FaultLab) splitFollowers(v *trust.View) (stored, unbuilt []model.StoredID, err error) {
	author, err := v.Lookup(l.author)
	if err != nil {
		return nil, nil, err
	}
	followers, err := v.Followers(author)
	if err != nil {
		return nil, nil, err
	}
	return v.SplitStored(followers)
}

// Outcomes returns all that has been done, oldest first. The caller must not change it.
func (l *FaultLab) Outcomes() []Outcome {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.outcomes
}

// Do carries out an action, and then verifies every map. Only a fault needs the job.
func (l *FaultLab) Do(ctx context.Context, action Action, job *trust.Job) (Outcome, error) {
	place, outcome := l.Session.State().Place, Outcome{Action: action, Job: *cmp.Or(job, &trust.Job{})}
	err := l.carryOut(ctx, place, &outcome)
	if err == nil {
		outcome.Drifts, err = Drifts(ctx, place)
	}
	if err != nil {
		return outcome, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.outcomes = append(l.outcomes, outcome)
	return outcome, nil
}

func (l *FaultLab) carryOut(ctx context.Context, place session.Place, o *Outcome) error {
	engine := place.Database.Engine
	faults := Faults{Engine: engine, Context: place.Context}
	switch o.Action {
	case QueueJob:
		return l.queueJob(place, o)
	case LoseJob:
		return faults.Lose(o.Job.Seq)
	case StallJob:
		return faults.Stall(o.Job.Seq)
	case DeliverTwice:
		first, err := faults.Deliver(o.Job.Seq)
		second, again := faults.Deliver(o.Job.Seq)
		o.Maps, o.Again = first.Updated, second.Updated
		if err := errors.Join(err, again); err != nil {
			return err
		}
		return faults.Lose(o.Job.Seq) // every map has it, so the job is done
	case CrashWorker:
		done, err := engine.Step(place.Context, (o.Job.Followers-o.Job.Done)/2)
		o.Maps = done.Updated
		return errors.Join(err, faults.Crash())
	case SweepJobs:
		swept, err := engine.Sweep(ctx, place.Context, 0)
		o.Swept, o.Maps = len(swept.Jobs), swept.Recalculated
		return err
	default:
		drifts, err := Drifts(ctx, place)
		if o.Maps = len(drifts); err != nil {
			return err
		}
		return engine.Repair(ctx, place.Context, drifts)
	}
}

// queueJob has the author trust somebody new or, if they cannot, cease to trust somebody.
func (l *FaultLab) queueJob(place session.Place, o *Outcome) error {
	change := model.Change{From: l.author}
	err := place.View(func(v *trust.View) error {
		author, err := v.Lookup(l.author)
		if err != nil {
			return err
		}
		said, err := v.Statements(author)
		if err != nil {
			return err
		}
		subject := firstUnmentioned(author, said)
		if int(subject) < v.Stats().Users && said.Trusted() < v.Stats().Cap {
			change.Weight = model.DefaultWeight
		} else if len(said) > 0 {
			subject = said[0].To
			if !said[0].Trusts() {
				change.Weight = model.DefaultWeight
			}
		}
		if change.To, err = v.Name(subject); err != nil {
			return err
		}
		stored, _, err := l.splitFollowers(v)
		o.Maps = len(stored)
		return err
	})
	if err != nil {
		return err
	}
	edits, err := l.Session.Apply(place, change)
	if err == nil {
		o.Job = trust.Job{Seq: edits[0].Receipt.Seq, Change: change, Followers: edits[0].Receipt.Followers}
	}
	return err
}

// firstUnmentioned returns the first id of whom a user says nothing.
func firstUnmentioned(user model.StoredID, said model.StoredStatements) (other model.StoredID) {
	for other == user || said.About(other).Weight != 0 {
		other++
	}
	return other
}

// Drifts verifies every map of a context.
func Drifts(ctx context.Context, place session.Place) ([]trust.Drift, error) {
	return session.Read(place, func(v *trust.View) ([]trust.Drift, error) { return v.Verify(ctx, nil) })
}
