package trust_test

import (
	"context"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// TestAJobCountsOnce holds the sequences that a plain reading of "apply the change
// to each follower" gets wrong. Each is checked while pending, and again on disk.
func TestAJobCountsOnce(t *testing.T) {
	deliver := func(r *rig, receipt trust.Receipt) {
		_, err := r.faults().Deliver(receipt.Seq)
		r.must(err)
	}
	for name, c := range map[string]struct {
		play   func(*rig)
		viewer model.Name
		want   string
	}{
		"the second job is worked first": {func(r *rig) { deliver(r, r.do("+GA +AB -AB")) }, "G", "A:direct:0"},
		"the follower leaves meanwhile":  {func(r *rig) { r.do("+GA +AB -GA") }, "G", ""},
		"the follower comes meanwhile":   {func(r *rig) { r.do("+HA +AB +GA") }, "G", "A:direct:0 B:indirect:1"},
		"a crash before the job is deleted": {func(r *rig) {
			deliver(r, r.do("+GA +AB"))
			r.restart()
		}, "G", "A:direct:0 B:indirect:1"},
		"a recalculation meanwhile": {func(r *rig) {
			r.do("+GA +AB")
			r.must(r.Recalculate(r.t.Context(), topic, "G"))
		}, "G", "A:direct:0 B:indirect:1"},
		"a repeated statement":          {func(r *rig) { r.do("+GA +AB +AB") }, "G", "A:direct:0 B:indirect:1"},
		"withdrawing what was not said": {func(r *rig) { r.do("+GA +GC +CB -AB") }, "G", "A:direct:0 C:direct:0 B:indirect:1"},
		"mutual trust":                  {func(r *rig) { r.do("+AB +BA") }, "A", "B:direct:0"},
		"direct and indirect at once":   {func(r *rig) { r.do("+AB +BC +AC") }, "A", "C:direct:1 B:direct:0"},
		"direct trust is withdrawn":     {func(r *rig) { r.do("+AB +BC +AC -AC") }, "A", "B:direct:0 C:indirect:1"},
		"trust turns to distrust":       {func(r *rig) { r.do("+BC +AB !AB") }, "A", ""},
		"that distrust is withdrawn":    {func(r *rig) { r.do("+BC +AB !AB -AB") }, "A", ""},
		"distrust hides a vouched user": {func(r *rig) { r.do("+AB +BC !AC") }, "A", "B:direct:0"},
		"lifting it shows them again":   {func(r *rig) { r.do("+AB +BC !AC -AC") }, "A", "B:direct:0 C:indirect:1"},
		"distrust is not passed on":     {func(r *rig) { r.do("+AB +AD !BC +DC") }, "A", "B:direct:0 D:direct:0 C:indirect:1"},
		"a follower leaves and is back": {func(r *rig) { r.do("+GA +AB -GA +AC +GA") }, "G", "A:direct:0 B:indirect:1 C:indirect:1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.play(r)
			r.expect(c.viewer, c.want)
			r.drain()
			r.expect(c.viewer, c.want)
			if jobs, drifts := r.pending(), r.drifts(); len(jobs)+len(drifts) > 0 {
				t.Errorf("after draining, jobs %v and drifts %v are left", jobs, drifts)
			}
		})
	}
}

// followed returns a rig in which A has so many followers.
func followed(t tester, followers int) *rig {
	var statements []model.Change
	for i := range followers {
		statements = append(statements, model.Change{From: model.Name(fmt.Sprintf("fan%05d", i)), To: "A", Weight: 1})
	}
	r := newRig(t)
	_, err := r.Load(t.Context(), []*model.Graph{graphOf(t, topic, statements...)}, trust.LoadOptions{})
	r.must(err)
	return r
}

func TestProgressSurvivesARestart(t *testing.T) {
	r := followed(t, 10)
	r.do("+AB +AC")
	done, err := r.Step(topic, 4)
	r.must(err)
	if want := (trust.Delivery{Visited: 4, Updated: 4}); done != want {
		t.Errorf("the first step did %+v, want %+v", done, want)
	}
	r.restart()
	if job := r.pending()[1]; job.Done != 4 || job.Followers != 10 || job.Change.String() != "A trusts C" {
		t.Errorf("the second job is %+v, want A trusts C at 4 of 10", job)
	}
	done, err = r.Step(topic, 100)
	r.must(err)
	if want := (trust.Delivery{Visited: 6, Updated: 6, Retired: 2}); done != want {
		t.Errorf("the second step did %+v, want %+v", done, want)
	}
}

func TestALostJobDriftsUntilRepaired(t *testing.T) {
	r := newRig(t)
	r.must(r.faults().Lose(r.do("+GA +HA +AB").Seq))
	missing := []trust.Difference{{User: "B", Stored: 0, True: 1}}
	if got, want := r.drifts(), []trust.Drift{{Viewer: "G", Differences: missing}, {Viewer: "H", Differences: missing}}; !reflect.DeepEqual(got, want) {
		t.Fatalf("the drifts are %v, want %v", got, want)
	}
	r.do("-AB +AB") // a later change builds on the wrong count
	r.expect("G", "A:direct:0")

	r.must(r.Recalculate(t.Context(), topic, "G"))
	r.drain()
	r.expect("G", "A:direct:0 B:indirect:1")
	if drifts := r.drifts(); len(drifts) != 1 || drifts[0].Viewer != "H" {
		t.Errorf("after repairing G the drifts are %v, want only H", drifts)
	}
}

func TestTheSweeperDropsOnlyOldJobs(t *testing.T) {
	r := newRig(t)
	r.must(r.faults().Stall(r.do("+GA +HA +AB").Seq))
	r.drain()
	swept, err := r.Sweep(t.Context(), topic, time.Hour)
	r.must(err)
	if len(swept.Jobs) != 0 || len(r.pending()) != 1 {
		t.Fatalf("a young job was swept or delivered: %+v", swept)
	}
	swept, err = r.Sweep(t.Context(), topic, 0)
	r.must(err)
	if len(swept.Jobs) != 1 || swept.Jobs[0].Change.String() != "A trusts B" || swept.Recalculated != 2 || len(r.pending()) != 0 {
		t.Errorf("the sweep did %+v, want A trusts B dropped and 2 maps recalculated", swept)
	}
	if rows := r.rows("H", trust.Query{Source: trust.OnDisk}); len(rows) != 2 {
		t.Errorf("H's stored map is %v, want A and B", rows)
	}
}

func TestAJobThatStallsHalfwayHoldsUpNoOther(t *testing.T) {
	r := followed(t, 10)
	stalled := r.do("+AB").Seq
	_, err := r.Step(topic, 4)
	r.must(err)
	r.must(r.faults().Stall(stalled))
	r.do("+AC")
	r.drain()
	if jobs := r.pending(); len(jobs) != 1 || jobs[0].Seq != stalled {
		t.Errorf("the jobs left are %+v, want only the stalled one", jobs)
	}
}

func TestALongQueueIsRetiredWhole(t *testing.T) {
	r := newRig(t)
	r.do("+GA")
	changes := make([]model.Change, 40_001)
	for i := range changes {
		changes[i] = model.Change{From: "A", To: "B", Weight: model.Weight(1 - i%2)}
	}
	_, err := r.Apply(topic, changes...)
	r.must(err)
	r.drain()
	r.restart()
	r.expect("G", "A:direct:0 B:indirect:1")
	if jobs := r.pending(); len(jobs) != 0 {
		t.Errorf("%d jobs are left", len(jobs))
	}
}

// TestReadsAreExactBesideTheWorker has A's trustmap and a fan's map read from one
// view, while a writer and the worker race with it.
func TestReadsAreExactBesideTheWorker(t *testing.T) {
	r := followed(t, 3000)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		if err := trust.NewWorker(r.Engine).Run(ctx); err != nil {
			t.Error(err)
		}
	})
	const changes = 30
	running.Go(func() {
		for i := range changes {
			if _, err := r.Apply(topic, model.Change{From: "A", To: model.Name(fmt.Sprint("idol", i)), Weight: 1}); err != nil {
				t.Error(err)
			}
		}
	})
	for finished := false; ; {
		changed := r.Changed()
		r.view(func(v *trust.View) error {
			m, err := v.Map(2000, trust.Query{})
			if idols := v.Stats().Trusts - 3000; m.Indirect != idols {
				t.Errorf("a fan sees %d of A's %d idols", m.Indirect, idols)
			}
			finished = m.Indirect == changes && v.Stats().Pending == 0
			return err
		})
		if finished || t.Failed() {
			return
		}
		<-changed
	}
}

func TestOnlyChangesMoveTheRevision(t *testing.T) {
	r := newRig(t)
	r.do("+GA")
	before := r.Revision(topic)
	r.do("+AB")
	changed := r.Revision(topic)
	r.do("+AB")
	r.drain()
	if before == changed || changed != r.Revision(topic) {
		t.Errorf("revisions: %d, %d after a change, %d after a repeat and the worker", before, changed, r.Revision(topic))
	}
}
