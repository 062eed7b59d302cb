package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/job/tune"
)

// A work is what all batches of a job share. One of its kinds is set.
type work struct {
	Perft   *perftWork   `json:",omitzero"`
	Analyze *analyzeWork `json:",omitzero"`
	Match   *matchWork   `json:",omitzero"`
	Data    *dataWork    `json:",omitzero"`
	Tune    *tuneWork    `json:",omitzero"`
}

// settings are those of an analysis or a teacher. A match checks its engines itself.
func (w *work) settings() (settings []uci.Option) {
	if w.Data != nil {
		return w.Data.Teacher.Options
	}
	if w.Analyze != nil {
		for _, s := range w.Analyze.Choice.Settings {
			settings = append(settings, uci.Option{Name: s.Key, Value: s.Value})
		}
	}
	return settings
}

// A result is a batch's, in the field of its kind.
type result struct {
	Files    program.Files  `json:",omitzero"` // that the job's settings name
	Count    *perftResult   `json:",omitzero"`
	Searches [][]searched   `json:",omitzero"`
	Games    *matchResult   `json:",omitzero"`
	Outcomes []tune.Outcome `json:",omitzero"`
	Data     *dataResult    `json:",omitzero"`
}

// A Worker does batches.
type Worker struct {
	Options
	Permits
	Slots int // batches at once
}

// Run works until ctx ends. Batches under way then go to other workers.
func (w *Worker) Run(ctx context.Context) error {
	if err := os.MkdirAll(w.Shared, 0o777); err != nil {
		return fmt.Errorf("cannot use the shared folder: %w", err)
	}
	c, err := w.dial(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	batches := worker.New(c, w.workQueue(), worker.Options{
		MaxConcurrentActivityExecutionSize: w.Slots, MaxHeartbeatThrottleInterval: heartbeat, OnFatalError: fail,
		StickyScheduleToStartTimeout: 2 * time.Second, BackgroundActivityContext: ctx, WorkerStopTimeout: patience,
		DeadlockDetectionTimeout: time.Minute, // the batches may keep every core busy
	})
	batches.RegisterWorkflowWithOptions(runJob, workflow.RegisterOptions{Name: workflowName})
	batches.RegisterActivityWithOptions(w.batch, activity.RegisterOptions{Name: activityName})
	batches.RegisterActivityWithOptions(w.judge, activity.RegisterOptions{Name: judgeName})
	// Nothing is ever sent to the bare queue. Its pollers tell a client which versions are about.
	roster := worker.New(c, w.Queue, worker.Options{LocalActivityWorkerOnly: true})
	for _, each := range []worker.Worker{batches, roster} {
		if err := each.Start(); err != nil {
			return fmt.Errorf("cannot work for %s: %w", w.Server, err)
		}
		defer each.Stop()
	}
	w.Say(fmt.Errorf("working for %s, %d batches at once, as version %s", w.Server, w.Slots, w.Version))
	<-ctx.Done()
	if errors.Is(context.Cause(ctx), context.Canceled) {
		return nil
	}
	return context.Cause(ctx)
}

// batch is an activity. It can be repeated: a result that is there stands.
func (w *Worker) batch(ctx context.Context, job string, n int) (receipt, error) {
	info, began := activity.GetInfo(ctx), time.Now()
	err := w.try(ctx, job, func(f folder) error {
		if f.has(resultFile(n)) {
			return nil
		}
		r, err := w.do(ctx, f, n)
		if err := cmp.Or(ctx.Err(), err); err != nil { // work that was cut short proves nothing
			return err
		}
		return f.put(resultFile(n), r)
	})
	return receipt{info.StartedTime.Sub(info.ScheduledTime), time.Since(began)}, err
}

// judge is an activity. It reports whether the first so many batches end a match's test.
func (w *Worker) judge(ctx context.Context, job string, batches int) (over bool, err error) {
	err = w.try(ctx, job, func(f folder) (err error) {
		var shared work
		f.refresh()
		if err = f.get(workFile, &shared); err == nil && shared.Match != nil {
			over, err = shared.Match.isOver(ctx, f, batches)
		}
		return err
	})
	return over, err
}

// tries is how often an activity may fail. The fault may pass, or be one worker's alone.
const tries = 3

// try does an activity's work, with heartbeats. They carry the number of its failures to the
// next attempt, since Temporal's own count includes every takeover from a stopped worker.
func (w *Worker) try(ctx context.Context, job string, do func(folder) error) error {
	failures := 0
	_ = activity.GetHeartbeatDetails(ctx, &failures) // there are none at first
	alive, end := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx, failures)
			case <-alive.Done():
				return
			}
		}
	})
	f, err := w.folderOf(job)
	if err == nil {
		err = do(f)
	}
	end()
	beating.Wait()
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return errors.New("the worker was stopped")
	}
	failures++
	activity.RecordHeartbeat(ctx, failures)
	host, _ := os.Hostname()
	w.Say(fmt.Errorf("%s: %w", job, err))
	return temporal.NewApplicationErrorWithOptions(fmt.Sprintf("the worker on %s: %v", host, err), "", temporal.ApplicationErrorOptions{NonRetryable: failures >= tries})
}

func (w *Worker) do(ctx context.Context, f folder, n int) (r result, err error) {
	var job work
	switch err = f.get(workFile, &job); {
	case err != nil:
	case job.Perft != nil:
		r.Count, err = job.Perft.do(ctx, &w.Permits, n)
	case job.Analyze != nil:
		r.Searches, err = job.Analyze.do(ctx, &w.Permits, f, n)
	case job.Match != nil:
		r.Games, err = job.Match.do(ctx, &w.Permits, n)
	case job.Tune != nil:
		r.Outcomes, err = job.Tune.do(ctx, &w.Permits, n)
	case job.Data != nil:
		r.Data, err = job.Data.do(ctx, &w.Permits, n)
	default:
		err = errors.New("the job has no work")
	}
	if err == nil {
		r.Files, err = program.FilesOf(uci.Config{Options: job.settings()})
	}
	return r, err
}
