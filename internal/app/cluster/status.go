package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
)

// A Status is how far a job is.
type Status struct {
	Job     string   `json:"job"`
	State   string   `json:"state"`
	Done    int      `json:"done"`
	Batches int      `json:"batches"`
	Working int      `json:"working"` // batches in the hands of workers
	Args    []string `json:"args"`
}

// Statuses describes the named jobs, or for none all those in the shared folder.
func (c *Client) Statuses(ctx context.Context, jobs []string) (statuses []Status, err error) {
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	if len(jobs) == 0 {
		entries, _ := os.ReadDir(c.Shared) // no folder, no jobs
		for _, entry := range entries {
			if folder(filepath.Join(c.Shared, entry.Name())).has(commandFile) {
				jobs = append(jobs, entry.Name())
			}
		}
	}
	for _, job := range jobs {
		s, err := c.status(ctx, job)
		if err != nil {
			return statuses, err
		}
		statuses = append(statuses, s)
	}
	return statuses, nil
}

func (c *Client) status(ctx context.Context, job string) (Status, error) {
	f, r, err := c.recordOf(job)
	if err != nil {
		return Status{}, err
	}
	s := Status{Job: job, Args: r.Args, Batches: r.Batches, State: "forgotten"}
	entries, _ := os.ReadDir(string(f))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "result-") {
			s.Done++
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	d, err := c.describe(ctx, job)
	if errors.As(err, new(*serviceerror.NotFound)) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	switch d.GetWorkflowExecutionInfo().GetStatus() {
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		s.State = "done"
	case enums.WORKFLOW_EXECUTION_STATUS_FAILED:
		s.State = "failed"
	case enums.WORKFLOW_EXECUTION_STATUS_RUNNING, enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		s.State = "running"
		if isStalled(d) {
			s.State = "waiting"
		}
	default:
		s.State = "cancelled"
	}
	for _, batch := range d.GetPendingActivities() {
		if batch.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED && s.State == "running" {
			s.Working++
		}
	}
	return s, nil
}

// Cancel ends a job. It needs no worker, and the results so far stay.
func (c *Client) Cancel(ctx context.Context, job string) error {
	if _, err := c.folderOf(job); err != nil {
		return err
	}
	if err := c.connect(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := c.temporal.TerminateWorkflow(ctx, job, "", "cancelled by its user")
	if errors.As(err, new(*serviceerror.NotFound)) {
		return fmt.Errorf("no job %s is running", job)
	}
	return err
}
