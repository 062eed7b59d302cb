package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/gatechess/gatechess/internal/rating"
)

// A work is what all batches of a job share. One of its kinds is set.
type work struct {
	Perft   *perftWork   `json:",omitzero"`
	Analyze *analyzeWork `json:",omitzero"`
	Match   *matchWork   `json:",omitzero"`
	Data    *dataWork    `json:",omitzero"`
}

// A result is a batch's, in the field of its kind.
type result struct {
	Pairs    rating.Pairs
	Count    *perftResult `json:",omitzero"`
	Searches [][]searched `json:",omitzero"`
	Games    *matchResult `json:",omitzero"`
	Data     *dataResult  `json:",omitzero"`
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
	// Nothing is ever sent to the bare queue. Its pollers tell a client which versions are about.
	roster := worker.New(c, w.Queue, worker.Options{LocalActivityWorkerOnly: true})
	for _, each := range []worker.Worker{batches, roster} {
		if err := each.Start(); err != nil {
			return fmt.Errorf("cannot work for %s: %w", w.Server, err)
		}
		defer each.Stop()
	}
	w.Say(fmt.Errorf("working for %s, %d batches at once, as version %s", w.Server, w.Slots, w.Version))
	if <-ctx.Done(); errors.Is(context.Cause(ctx), context.Canceled) {
		return nil
	}
	return context.Cause(ctx)
}

// batch is the activity. It can be repeated: a result that is there stands.
func (w *Worker) batch(ctx context.Context, job string, n int) (receipt, error) {
	info, began := activity.GetInfo(ctx), time.Now()
	alive, end := context.WithCancel(ctx)
	defer end()
	go func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			case <-alive.Done():
				return
			}
		}
	}()
	f, err := w.folderOf(job)
	var r result
	if err == nil && !f.has(resultFile(n)) {
		if r, err = w.do(ctx, f, n); ctx.Err() != nil {
			return receipt{}, errors.New("the worker was stopped") // work that was cut short proves nothing
		}
		if err == nil {
			err = f.put(resultFile(n), r)
		}
	}
	if err == nil { // another worker may have been first, and its games are those that the client counts
		r = result{}
		err = f.get(resultFile(n), &r)
	}
	if err != nil {
		host, _ := os.Hostname()
		w.Say(fmt.Errorf("%s: %w", job, err))
		const tries = 3 // the fault may pass, or be this worker's alone
		return receipt{}, temporal.NewApplicationErrorWithOptions(fmt.Sprintf("the worker on %s: %v", host, err), "", temporal.ApplicationErrorOptions{NonRetryable: info.Attempt >= tries})
	}
	return receipt{r.Pairs, info.StartedTime.Sub(info.ScheduledTime), time.Since(began)}, nil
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
		r.Games, r.Pairs, err = job.Match.do(ctx, &w.Permits, n)
	case job.Data != nil:
		r.Data, err = job.Data.do(ctx, &w.Permits, n)
	default:
		err = errors.New("the job has no work")
	}
	return r, err
}
