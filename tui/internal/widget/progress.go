package widget

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A ProgressDialog shows long work that the user waits for, and can stop.
// A screen puts [ProgressDialog.Keys] first among its groups, switches the others off while
// the work runs, and draws it last.
type ProgressDialog struct {
	env *screen.Env
	// At most one of these two is running.
	reading *screen.Task
	writing *screen.Mutation

	poll     *screen.Timer
	title    string
	progress model.Progress
}

// NewProgressDialog returns an idle dialog.
func NewProgressDialog(env *screen.Env) *ProgressDialog {
	return &ProgressDialog{env: env, reading: env.Task(), poll: env.Timer()}
}

// ReadWithProgress is [screen.Stream] for work that changes nothing, and so can be dropped at once.
func ReadWithProgress[T any](d *ProgressDialog, title string, work func(context.Context, model.ProgressFunc) (T, error), done func(T)) {
	d.title, d.progress = title, model.Progress{}
	screen.Stream(d.reading, func(ctx context.Context, report func(model.Progress)) (T, error) { return work(ctx, report) }, d.show, done)
	d.reading.HoldKeys()
}

// WriteWithProgress is [screen.Mutate] for work that is fit for [screen.Mutation.Stoppable].
func WriteWithProgress[T any](d *ProgressDialog, title string, work func(context.Context, model.ProgressFunc) (T, error), done func(T)) {
	d.title, d.progress = title, model.Progress{}
	report, deliver := screen.Latest(d.show)
	d.poll.Every(screen.FrameTime, deliver)
	d.writing = screen.Mutate(d.env, func(ctx context.Context) (T, error) { return work(ctx, report) }, func(result T) {
		d.poll.Stop()
		done(result)
	}).Else(d.poll.Stop).Stoppable(title)
	d.writing.HoldKeys()
}

func (d *ProgressDialog) show(p model.Progress) { d.progress = p }

// Running reports whether the work is under way.
func (d *ProgressDialog) Running() bool { return d.reading.Running() || d.writing.Running() }

// Stop drops work that reads. Work that writes runs on until it can say whether it stopped in time.
func (d *ProgressDialog) Stop() {
	d.writing.Stop()
	if d.reading.Running() {
		d.reading.Cancel()
		d.env.SayStopped(d.title)
	}
}

// Keys returns the key that stops it.
func (d *ProgressDialog) Keys() screen.Group {
	return screen.Group{Off: !d.Running(), Bindings: []screen.Binding{
		screen.Bind("esc", "cancel", "Cancel", d.Stop).Unless(d.writing.Stopping(), "It has been asked to stop, and will say whether it did."),
	}}
}

// Draw draws the dialog over c, once its work has reported: quick work makes no flash.
func (d *ProgressDialog) Draw(c canvas.Canvas) {
	if !d.Running() || d.progress == (model.Progress{}) && d.env.Holding() {
		return
	}
	inside := c.Dialog(d.title, 50, 2)
	pen := inside.Line(0)
	if d.progress.Total > 0 {
		pen.Right(canvas.Muted, format.WholePercent(d.progress.Share()))
	}
	if d.writing.Stopping() {
		pen.Put(canvas.Warn, "Stopping, if it is not too late…")
	} else {
		pen.Put(canvas.Plain, d.progress.Stage)
	}
	Gauge(inside.Row(1), canvas.Accent, format.Share(d.progress.Done, d.progress.Total))
}
