package widget

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
)

// A Job is long work that the user waits for, behind a progress bar, and can cancel.
// A screen puts [Job.Keys] first among its groups, switches the others off while
// the job runs, and draws it last.
type Job struct {
	env      *screen.Env
	task     *screen.Task
	title    string
	progress workspace.Progress
}

// NewJob returns an idle job.
func NewJob(env *screen.Env) *Job { return &Job{env: env, task: env.Task()} }

// RunJob is [screen.Stream] for a job.
func RunJob[T any](j *Job, title string, work func(context.Context, func(workspace.Progress)) (T, error), done func(T)) {
	j.title, j.progress = title, workspace.Progress{}
	screen.Stream(j.task, work, func(p workspace.Progress) { j.progress = p }, done)
	j.task.HoldKeys()
}

// Running reports whether the job is under way.
func (j *Job) Running() bool { return j.task.Running() }

// Keys returns the key that cancels.
func (j *Job) Keys() screen.Group {
	return screen.Group{Off: !j.Running(), Bindings: []screen.Binding{
		screen.Bind("esc", "cancel", "Cancel", func() {
			j.task.Cancel()
			j.env.Say("Cancelled.")
		}),
	}}
}

// Draw draws a running job over c, once it has reported: quick work makes no flash.
func (j *Job) Draw(c canvas.Canvas) {
	if !j.Running() || j.progress == (workspace.Progress{}) && j.env.Holding() {
		return
	}
	inside := c.Dialog(j.title, 50, 2)
	pen := inside.Line(0)
	if j.progress.Total > 0 {
		pen.Right(canvas.Muted, Percent(Share(j.progress.Done, j.progress.Total)))
	}
	pen.Put(canvas.Plain, j.progress.Stage)
	Gauge(inside.Row(1), canvas.Accent, Share(j.progress.Done, j.progress.Total))
}
