package screen_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

func newEnv(t *testing.T) *screen.Env {
	env := screen.NewEnv(func(time.Duration, func()) {})
	t.Cleanup(env.Close)
	return env
}

func settle(env *screen.Env) {
	for env.Busy() {
		env.Next()()
	}
}

func TestATaskDropsWhatItReplaces(t *testing.T) {
	env := newEnv(t)
	task := env.Task()
	var got []string
	note := func(s string) { got = append(got, s) }
	screen.Run(task, func(ctx context.Context) (string, error) {
		<-ctx.Done()
		return "stale", ctx.Err()
	}, note)
	screen.Stream(task, func(_ context.Context, report func(string)) (string, error) {
		report("a third")
		report("half")
		return "all", nil
	}, note, note)
	settle(env)
	if want := []string{"half", "all"}; !slices.Equal(got, want) || task.Running() || env.Notice.Failed {
		t.Errorf("got %q and %+v, want %q", got, env.Notice, want)
	}
}

func TestReleaseWaitsForCancelledWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env := newEnv(t)
		var order []string
		proceed := make(chan struct{})
		task := env.Task()
		task.Do(func(context.Context) error {
			<-proceed
			order = append(order, "read")
			return nil
		})
		task.Cancel()
		env.Release(func() error {
			order = append(order, "closed")
			return nil
		})
		synctest.Wait() // a release that did not wait has run by now
		close(proceed)
		settle(env)
		if want := []string{"read", "closed"}; !slices.Equal(order, want) {
			t.Errorf("got %q, want %q", order, want)
		}
	})
}

func TestAPanicReachesTheEventLoop(t *testing.T) {
	env := newEnv(t)
	env.Go(func(context.Context) { panic("in the background") })
	defer func() {
		if report := fmt.Sprint(recover()); !strings.Contains(report, "in the background") || !strings.Contains(report, "task_test.go") {
			t.Errorf("the panic lacks its cause or its stack: %s", report)
		}
	}()
	env.Next()()
}

func TestATimerDropsWhatItReplaces(t *testing.T) {
	env := screen.NewEnv(func(_ time.Duration, fire func()) { go fire() })
	defer env.Close()
	var got []string
	timer := env.Timer()
	timer.After(time.Hour, func() { got = append(got, "stale") })
	timer.After(time.Hour, func() { got = append(got, "current") })
	env.Next()()
	env.Next()()
	if !slices.Equal(got, []string{"current"}) || timer.Running() {
		t.Errorf("got %q", got)
	}
}

func TestAQueryCancelsForAKeyAndFinishesForARevision(t *testing.T) {
	env := newEnv(t)
	query := env.Query()
	var got []string
	read := func(key string, revision int) {
		screen.Read(query, key, revision, func(context.Context) (string, error) {
			return fmt.Sprint(key, revision), nil
		}, func(s string) { got = append(got, s) })
	}
	for i, step := range []struct {
		do   func()
		want string
	}{
		{func() { read("a", 1); read("b", 1); read("b", 2) }, "b1"},
		{func() { read("b", 3) }, "b3"},
		{func() { query.Suspend(); read("b", 3) }, ""},
		{func() { read("c", 1); query.Suspend(); read("c", 1) }, "c1"},
		{func() { read("d", 1); query.Stop(); read("d", 1) }, ""},
		{func() { query.Reset(); read("d", 1) }, "d1"},
	} {
		got = nil
		step.do()
		if settle(env); strings.Join(got, " ") != step.want {
			t.Errorf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}
