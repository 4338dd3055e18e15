package screen

import (
	"context"

	"github.com/bloomvine/bloomvine/model"
)

// NoRevision is the revision for a [Query] whose result depends on its key alone.
const NoRevision = 0

// A Query is a [Task] that runs again when its input changes. A screen calls [Read] in every Refresh,
// with the input in two parts. A new key asks for something else, and cancels the work under way.
// A new revision asks for the same again, later: the work under way finishes first, so that a
// stream of changes cannot starve it. Work that fails is not tried again with the same input.
type Query struct {
	// Progress is for the work's reports. It is zero at each start.
	Progress model.Progress

	task          *Task
	key, revision any // as given to the last start, or nil
	stopped       bool
}

// Query returns a query that has read nothing.
func (e *Env) Query() *Query { return &Query{task: e.Task()} }

// Read is [Run], if the work is due.
func Read[K, R comparable, T any](q *Query, key K, revision R, work func(context.Context) (T, error), done func(T)) {
	if due(q, key, revision) {
		Run(q.task, work, done)
	}
}

// ReadStream is [Stream], if the work is due.
func ReadStream[K, R comparable, P, T any](q *Query, key K, revision R, work func(context.Context, func(P)) (T, error), progress func(P), done func(T)) {
	if due(q, key, revision) {
		Stream(q.task, work, progress, done)
	}
}

func due[K, R comparable](q *Query, key K, revision R) bool {
	if q.key == key && (q.revision == revision || q.Running()) {
		return false
	}
	*q = Query{task: q.task, key: key, revision: revision}
	return true
}

// SetProgress is a function for [ReadStream] to report to.
func (q *Query) SetProgress(p model.Progress) { q.Progress = p }

// Running reports whether a result is still to come.
func (q *Query) Running() bool { return q.task.Running() }

// HoldKeys is as [Task.HoldKeys].
func (q *Query) HoldKeys() { q.task.HoldKeys() }

// Reset cancels any work, and makes the next [Read] due.
func (q *Query) Reset() {
	q.task.Cancel()
	*q = Query{task: q.task}
}

// Suspend is [Query.Reset] for work that is unfinished, as when its pane is hidden.
func (q *Query) Suspend() {
	if q.Running() {
		q.Reset()
	}
}

// Stop cancels unfinished work, which is not due again until its input changes.
func (q *Query) Stop() {
	q.stopped = q.stopped || q.Running()
	q.task.Cancel()
}

// Stopped reports whether the result is out of date because of [Query.Stop].
func (q *Query) Stopped() bool { return q.stopped }
