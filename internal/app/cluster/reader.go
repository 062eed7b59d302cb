package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/temporal"

	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A reader takes a workflow's results in order.
type reader struct {
	*Client
	id            string
	from          folder
	next, batches int
	trouble       string        // the last that was told
	files         program.Files // of the last result
}

// read returns io.EOF after the last result, which a sequential test can bring early.
func (r *reader) read(ctx context.Context) (result result, err error) {
	lastLook, ended := time.Now(), false
	for pause := time.Millisecond; r.next == r.batches || !r.from.has(resultFile(r.next)); pause = min(2*pause, 100*time.Millisecond) {
		if r.next == r.batches || ended {
			return result, io.EOF
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(pause):
		}
		if time.Since(lastLook) > time.Second {
			if ended, err = r.look(ctx); err != nil {
				return result, err
			}
			r.from.refresh()
			lastLook = time.Now()
		}
	}
	r.next++
	if r.next == r.batches && r.id == r.job {
		r.running = false
	}
	if err := r.from.get(resultFile(r.next-1), &result); err != nil {
		return result, err
	}
	if what := r.files.Difference(result.Files); r.files != nil && what != "" {
		return result, fmt.Errorf("%s was not the same for all batches: make it the same on all workers, and begin a new job", what)
	}
	r.files = result.Files
	return result, nil
}

// look asks how the workflow is. It tells of trouble that may pass, once.
func (r *reader) look(ctx context.Context) (ended bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	d, err := r.describe(ctx, r.id)
	trouble := ""
	switch status := d.GetWorkflowExecutionInfo().GetStatus(); {
	case errors.As(err, new(*serviceerror.NotFound)):
		r.running = false
		return true, fmt.Errorf("the server has forgotten job %s: was it started again without its database?", r.id)
	case err != nil:
		trouble = "the server does not answer; the job will go on when it does"
	case status == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		return true, nil
	case status == enums.WORKFLOW_EXECUTION_STATUS_FAILED:
		r.running, err = false, r.temporal.GetWorkflow(ctx, r.id, "").Get(ctx, nil)
		if cause, ok := errors.AsType[*temporal.ApplicationError](err); ok {
			err = errors.New(cause.Message())
		}
		return true, fmt.Errorf("the job has failed: %w", err)
	case status != enums.WORKFLOW_EXECUTION_STATUS_RUNNING && status != enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		r.running = false
		return true, fmt.Errorf("job %s has been cancelled", r.id)
	case isStalled(d):
		trouble = "no worker is free to take the job; it waits for one"
	}
	if trouble != r.trouble && trouble != "" && !errors.Is(ctx.Err(), context.Canceled) {
		r.Say(errors.New(trouble))
	}
	r.trouble = trouble
	return false, nil
}

func (c *Client) describe(ctx context.Context, id string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	d, err := c.temporal.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, err
	}
	return d.RawResponse, nil
}

// isStalled reports whether work has waited some seconds, with no batch in any worker's hands.
func isStalled(d *workflowservice.DescribeWorkflowExecutionResponse) (stalled bool) {
	if task := d.GetPendingWorkflowTask(); task != nil {
		stalled = time.Since(task.GetOriginalScheduledTime().AsTime()) > patience
	}
	for _, batch := range d.GetPendingActivities() {
		if batch.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED {
			return false
		}
		stalled = stalled || time.Since(batch.GetScheduledTime().AsTime()) > patience
	}
	return stalled
}

// must is read for a job that needs every result. A failure ends the whole command.
func (r *reader) must(ctx context.Context) (result, error) {
	got, err := r.read(ctx)
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the job has ended, but %s is missing", r.from.path(resultFile(r.next)))
	}
	return got, records.Fatal(err)
}
