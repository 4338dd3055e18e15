package queue

import (
	"context"
	"fmt"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// jobsAround is how many jobs are read on each side of the cursor: more than any screen shows.
const jobsAround = 100

// jobs is the pane that lists the queue.
type jobs struct {
	list  widget.List
	query *screen.Query
	page  queueview.JobPage
}

func (j *jobs) refresh(place session.Place) {
	type jobsKey struct {
		session.Place
		first int
	}
	first := max(j.list.Cursor()/jobsAround-1, 0) * jobsAround
	screen.Read(j.query, jobsKey{place, first}, place.NextCommit(), func(context.Context) (queueview.JobPage, error) {
		return queueview.ReadJobs(place, first, 3*jobsAround)
	}, func(page queueview.JobPage) {
		j.page = page
		j.list.SetLen(page.Total)
	})
}

func (j *jobs) selected() *trust.Job { return j.page.At(j.list.Cursor()) }

func (j *jobs) draw(c canvas.Canvas, names *naming.Directory, focused bool, advice string) {
	inside := c.Pane("Jobs", focused)
	if j.page.Total == 0 {
		explain(inside, "No job is pending.\n"+advice)
		return
	}
	c.Caption(canvas.Warn, format.Count(j.page.Total)+" pending")
	most := 1
	for _, job := range j.page.Jobs {
		most = max(most, job.Followers)
	}
	columns := jobColumns{seq: 3, reached: max(2*len(format.Short(most))+1, len("reached"))}
	for _, job := range j.page.Jobs {
		columns.seq = max(columns.seq, len(fmt.Sprint(job.Seq)))
	}
	heading := columns.cut(widget.Heading(inside, 0))
	for i, title := range []string{"job", "change", "followers", "reached", "age"} {
		heading[i].Text(0, 0, canvas.Muted, title)
	}
	rows := inside.Below(1)
	if job := j.selected(); job != nil && !job.Damaged && canvas.Width(names.InChange(job.Change).String()) > heading[1].W {
		rows.Pad(2).Text(0, rows.H-1, canvas.Muted, names.FitChange(job.Change, rows.W-4))
		rows = rows.Sub(0, 0, rows.W, rows.H-1)
	}
	j.list.Draw(rows, focused, func(c canvas.Canvas, row int) {
		if job := j.page.At(row); job != nil {
			drawJob(columns.cut(c), names, job)
		}
	})
}

// jobColumns holds the widths that depend on the numbers to be shown.
type jobColumns struct{ seq, reached int }

func (w jobColumns) cut(c canvas.Canvas) []canvas.Canvas {
	age := 0
	if c.W >= 60 {
		age = 5
	}
	cols := c.Cols(w.seq, 1, canvas.Flex(2), 1, canvas.Flex(1), 1, w.reached, min(age, 1), age)
	return []canvas.Canvas{cols[0], cols[2], cols[4], cols[6], cols[8]}
}

func drawJob(cols []canvas.Canvas, names *naming.Directory, job *trust.Job) {
	cols[0].Line(0).Right(canvas.Muted, fmt.Sprint(job.Seq))
	if job.Damaged {
		cols[1].Text(0, 0, canvas.Plain, "by "+names.Fit(job.Change.From, cols[1].W-len("by ")))
		cols[2].Text(0, 0, canvas.Bad|canvas.Bold, "✗ damaged")
		return
	}
	cols[1].Text(0, 0, canvas.Plain, names.FitChange(job.Change, cols[1].W))
	if job.Stalled {
		cols[2].Text(0, 0, canvas.Warn|canvas.Bold, "‖ stalled")
	} else {
		widget.Gauge(cols[2], canvas.Good, format.Share(job.Done, job.Followers))
	}
	cols[3].Line(0).Right(canvas.Plain, format.Short(job.Done)+"/"+format.Short(job.Followers))
	cols[4].Line(0).Right(canvas.Muted, age(time.Since(job.Queued)))
}

// age is coarse, since an idle screen is not drawn again.
func age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "< 1m"
	case d < 2*time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return fmt.Sprintf("%dh", d/time.Hour)
}
