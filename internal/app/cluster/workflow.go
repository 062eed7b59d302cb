package cluster

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// The names that Temporal knows.
const (
	workflowName = "gatechess-job"
	activityName = "gatechess-batch"
	judgeName    = "gatechess-judge"
	enoughSignal = "enough" // the client needs no more results
)

const (
	heartbeat = 2 * time.Second
	// silence is how long a batch's worker may be unheard before another takes over.
	silence = 10 * time.Second

	// The window is the batches under way at once. Temporal allows 2,000 pending activities.
	firstWindow, leastWindow, mostWindow = 8, 4, 1500
	// A batch adds at most six events to a history, which Temporal ends at 51,200.
	fewestPerRun, mostPerRun = 200, 6000
)

// A progress is all that one run of the workflow hands to the next.
type progress struct {
	Job           string
	Next, Batches int
	Window        int
	HasTest       bool
	Judged        int // the batches that the test has been judged on
}

// testIsDue lets the results grow by a sixteenth, since a judgement reads them all.
func (p *progress) testIsDue() bool { return p.HasTest && p.Next > p.Judged+p.Judged/16 }

// A receipt is the answer of a batch.
type receipt struct {
	Waited, Worked time.Duration // for a worker, and by it
}

// fit sizes the window to the workers, however they come and go. Temporal hands tasks out in no
// strict order, so a longer queue would only hold back the results that are wanted first.
func (p *progress) fit(r receipt) {
	if r.Waited < max(r.Worked/4, 100*time.Millisecond) {
		p.Window = min(p.Window+1, mostWindow)
	} else if r.Waited > r.Worked+time.Second/2 {
		p.Window = max(p.Window-1, leastWindow)
	}
}

// runJob hands out the batches. Whether a sequential test is over depends on which games are
// repeats, which is more than Temporal can carry, so an activity judges that from the results.
func runJob(ctx workflow.Context, p progress) error {
	batches, stop := workflow.WithCancel(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 30 * 24 * time.Hour, HeartbeatTimeout: silence, DisableEagerExecution: true,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: time.Second / 2, MaximumInterval: time.Minute, MaximumAttempts: 20},
	}))
	defer stop()
	first, end := p.Next, min(p.Batches, p.Next+fewestPerRun)
	selector, finished := workflow.NewSelector(ctx), map[int]bool{}
	enough, signals := false, workflow.GetSignalChannel(ctx, enoughSignal)
	selector.AddReceive(signals, func(workflow.ReceiveChannel, bool) { enough = signals.ReceiveAsync(nil) })
	var err error
	started, running, judging := p.Next, 0, false
	for (p.Next < end || judging) && err == nil && !enough {
		if judged := p.Next; !judging && judged < end && p.testIsDue() {
			judging = true
			selector.AddFuture(workflow.ExecuteActivity(batches, judgeName, p.Job, judged), func(f workflow.Future) {
				err = f.Get(ctx, &enough)
				p.Judged, judging = judged, false
			})
		}
		end = max(end, min(p.Batches, first+min(6*p.Window, mostPerRun)))
		for ; started < end && running < p.Window; started, running = started+1, running+1 {
			batch := started
			selector.AddFuture(workflow.ExecuteActivity(batches, activityName, p.Job, batch), func(f workflow.Future) {
				var r receipt
				if err = f.Get(ctx, &r); err == nil {
					finished[batch] = true
					p.fit(r)
				}
				running--
			})
		}
		selector.Select(ctx)
		for finished[p.Next] {
			p.Next++
		}
	}
	if err != nil || enough || signals.Len() > 0 || p.Next == p.Batches {
		return err
	}
	return workflow.NewContinueAsNewError(ctx, workflowName, p)
}
