package queue

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A faultPane is the pane in which the queue of a copy is broken and mended.
type faultPane struct {
	*lab.FaultLab
	env *screen.Env
	// onLeave is nil if the lab is somebody else's to close.
	onLeave   func()
	verifying *screen.Query
	// acting is how many actions are under way or waiting their turn.
	acting int
	// acted is the state after the last action, which has verified it.
	acted  session.State
	drifts []trust.Drift
}

func newFaultPane(env *screen.Env, l *lab.FaultLab, onLeave func()) *faultPane {
	return &faultPane{FaultLab: l, env: env, onLeave: onLeave, verifying: env.Query()}
}

var actions = []struct {
	action          lab.Action
	part            pane.Name
	key, name, help string
}{
	{lab.QueueJob, "new", "n", "new job", "Have the most followed user make a change"},
	{lab.LoseJob, "lose", "x", "lose", "Remove the selected job, as if it were lost"},
	{lab.StallJob, "stall", "z", "stall", "Stall the selected job"},
	{lab.DeliverTwice, "twice", "*", "deliver twice", "Deliver the selected job twice"},
	{lab.CrashWorker, "crash", "c", "crash", "Crash the worker halfway through"},
	{lab.SweepJobs, "sweep", "w", "sweep", "Drop every job, and recalculate the maps that they affect"},
	{lab.RepairMaps, "repair", "r", "repair", "Recalculate the maps that have drifted"},
}

func actionParts() (parts []pane.Name) {
	for _, a := range actions {
		parts = append(parts, a.part)
	}
	return parts
}

// bindings returns one for each of actions, and then the way out. The help lists them outside the lab too, where l is nil.
func (l *faultPane) bindings(selected *trust.Job, panes *pane.Set) (all []screen.Binding) {
	for _, a := range actions {
		b := screen.Bind(a.key, "", a.help, func() { l.do(a.action, selected) }).Unless(!panes.Shows(LabPane, a.part), "That is not part of this step.")
		all = append(all, b.Unless(a.action.NeedsJob() && selected == nil, "There is no job to do that to. Press n for one."))
	}
	return append(all, screen.Bind("esc", "leave lab", "Leave the lab, and discard its copy", l.leave).Unless(l != nil && l.onLeave == nil, "This lab stays open."))
}

func (l *faultPane) leave() {
	l.verifying.Reset()
	l.onLeave()
	l.env.Release(l.Session.Close)
}

func (l *faultPane) do(action lab.Action, job *trust.Job) {
	l.verifying.Reset()
	l.acting++
	screen.Mutate(l.env, func(ctx context.Context) (lab.Outcome, error) { return l.Do(ctx, action, job) }, func(outcome lab.Outcome) {
		l.acting, l.acted, l.drifts = l.acting-1, l.Session.State(), outcome.Drifts
	}).Else(func() { l.acting, l.acted = l.acting-1, session.State{} })
}

// refresh verifies the copy after a change that was no action of the lab's.
func (l *faultPane) refresh() {
	if state := l.Session.State(); state != l.acted && l.acting == 0 {
		screen.Read(l.verifying, state.Place, state.Revision, func(ctx context.Context) ([]trust.Drift, error) {
			return lab.Drifts(ctx, state.Place)
		}, func(drifts []trust.Drift) { l.drifts = drifts })
	}
}

func (l *faultPane) drawHealth(pen *canvas.Pen) {
	switch {
	case l.acting > 0 || l.verifying.Running():
		pen.Right(canvas.Warn, "checking every stored map…")
	case len(l.drifts) > 0:
		pen.Right(canvas.Bad|canvas.Bold, "✗ "+format.Counted(len(l.drifts), "map")+" drifted")
	default:
		pen.Right(canvas.Good, "✓ every read is exact")
	}
}

func (l *faultPane) draw(c canvas.Canvas, focused bool, selected *trust.Job, panes *pane.Set) {
	inside := c.Pane("Fault lab, on a copy in memory", focused).Pad(1)
	outcomes := l.Outcomes()
	inside.Sub(0, 0, inside.W, inside.H-1).Paragraph(describe(outcomes[len(outcomes)-1], l.Session.State().Names())...)
	pen := inside.Line(inside.H - 1)
	for i, b := range l.bindings(selected, panes)[:len(actions)] {
		if !panes.Shows(LabPane, actions[i].part) {
			continue
		}
		a, key, name := actions[i], canvas.Accent, canvas.Plain
		if b.Blocked() {
			key, name = canvas.Muted, canvas.Muted
		}
		button := pen.Take(len(a.name) + 4)
		button.Line(0).Put(key, a.key).Skip(1).Put(name, a.name)
		button.OnClick(func(int, int) { b.Do(l.env) })
	}
}

// describe tells what an action did, and why.
func describe(o lab.Outcome, names *naming.Directory) []canvas.Span {
	maps := format.Counted(o.Maps, "map")
	var did, why string
	switch o.Action {
	case lab.QueueJob:
		did = fmt.Sprintf("%v.", names.InChange(o.Job.Change))
		followers := format.Counted(o.Job.Followers, "follower")
		if o.Maps < o.Job.Followers {
			followers += fmt.Sprintf(". It passes over the maps that are not built, so the lab has built %s", format.Count(o.Maps))
		}
		why = fmt.Sprintf("Job %d is on its way to %s. Step the worker, or make something go wrong.", o.Job.Seq, followers)
	case lab.LoseJob:
		did, why = fmt.Sprintf("Job %d is lost.", o.Job.Seq), "No map was still waiting for it, so no harm is done."
		if len(o.Drifts) > 0 {
			why = "The maps that it had not reached are wrong, and later changes will build on that. No job is left to sweep: only a repair heals them."
		}
	case lab.StallJob:
		did, why = fmt.Sprintf("Job %d is stalled.", o.Job.Seq), "The worker passes it by, but each read still adds it in memory. A sweep drops it and recalculates its followers."
	case lab.DeliverTwice:
		did = fmt.Sprintf("Job %d was delivered twice.", o.Job.Seq)
		why = fmt.Sprintf("The first time wrote %s, the second %d. Each map records the last change that it holds, so nothing counts twice.", maps, o.Again)
	case lab.CrashWorker:
		did, why = fmt.Sprintf("The worker crashed after %s.", maps), "Its progress was in the same commit as the maps, so it goes on from there."
	case lab.SweepJobs:
		did, why = fmt.Sprintf("The sweep dropped %s and recalculated %s.", format.Counted(o.Swept, "job"), maps), "A sweep mends only the followers of jobs that it finds."
	case lab.RepairMaps:
		did, why = fmt.Sprintf("The repair recalculated %s.", maps), "It compares every stored map with a fresh count, and rewrites only those that differ."
	}
	return []canvas.Span{canvas.Bold.Span(did + " "), canvas.Plain.Span(why)}
}
