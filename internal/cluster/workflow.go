package cluster

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/gatechess/gatechess/internal/rating"
)

// The names that Temporal knows.
const (
	workflowName = "gatechess-job"
	activityName = "gatechess-batch"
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
	Test          *rating.SPRT
	Pairs         rating.Pairs // of the batches before Next
}

func (p *progress) decided() bool {
	return p.Test != nil && p.Test.Verdict(p.Pairs) != rating.Undecided
}

// A receipt is the activity's answer.
type receipt struct {
	Pairs          rating.Pairs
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

// runJob hands out the batches. It adds their pairs up in order, as the client reads them, so
// that short games do not bias a sequential test.
func runJob(ctx workflow.Context, p progress) error {
	batches, stop := workflow.WithCancel(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 30 * 24 * time.Hour, HeartbeatTimeout: silence, DisableEagerExecution: true,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: time.Second / 2, MaximumInterval: time.Minute, MaximumAttempts: 20},
	}))
	defer stop()
	first, end := p.Next, min(p.Batches, p.Next+fewestPerRun)
	selector, finished := workflow.NewSelector(ctx), map[int]rating.Pairs{}
	enough, signals := false, workflow.GetSignalChannel(ctx, enoughSignal)
	selector.AddReceive(signals, func(workflow.ReceiveChannel, bool) { enough = signals.ReceiveAsync(nil) })
	var err error
	started, running := p.Next, 0
	for p.Next < end && err == nil && !enough && !p.decided() {
		end = max(end, min(p.Batches, first+min(6*p.Window, mostPerRun)))
		for ; started < end && running < p.Window; started, running = started+1, running+1 {
			batch := started
			selector.AddFuture(workflow.ExecuteActivity(batches, activityName, p.Job, batch), func(f workflow.Future) {
				var r receipt
				if err = f.Get(ctx, &r); err == nil {
					finished[batch] = r.Pairs
					p.fit(r)
				}
				running--
			})
		}
		selector.Select(ctx)
		for pairs, ok := finished[p.Next]; ok && !p.decided(); pairs, ok = finished[p.Next] {
			for score, count := range pairs {
				p.Pairs[score] += count
			}
			p.Next++
		}
	}
	if err != nil || enough || signals.Len() > 0 || p.decided() || p.Next == p.Batches {
		return err
	}
	return workflow.NewContinueAsNewError(ctx, workflowName, p)
}
