package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
)

// A Command is how a job was begun.
type Command struct {
	Args []string
	Dir  string
}

// A record is the file that makes a folder a job's.
type record struct {
	Format, Batches int
	Version         string
	Command
}

func (o *Options) recordOf(job string) (f folder, r record, err error) {
	if f, err = o.folderOf(job); err == nil && !f.has(commandFile) {
		err = fmt.Errorf("there is no job %s in %s", job, o.Shared)
	} else if err == nil {
		err = f.get(commandFile, &r)
	}
	return f, r, err
}

const commandFormat = 1

// A Client does one job: it begins it, or attaches to it, and reads its results in order.
type Client struct {
	Options
	Command
	Batch int // the size of one; 0 for the usual one of the job's kind

	job      string
	attached bool
	temporal client.Client
	running  bool // the job has been begun, and may not have ended
}

// Attach makes the client that of an earlier job, and returns the command to run again.
func (c *Client) Attach(job string) (Command, error) {
	_, r, err := c.recordOf(job)
	if err == nil && (r.Format != commandFormat || r.Version != c.Version) {
		err = fmt.Errorf("job %s needs version %s of this program, not %s", job, r.Version, c.Version)
	}
	if err == nil {
		c.job, c.attached = job, true
	}
	return r.Command, err
}

func (c *Client) folder() folder {
	if c.job == "" {
		c.job = "job-" + time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
	}
	f, _ := c.folderOf(c.job)
	return f
}

// Input implements cli.Remote.
func (c *Client) Input(open func() (io.ReadCloser, error)) (io.ReadCloser, error) {
	err := c.folder().fill(inputFile, func(w io.Writer) error {
		in, err := open()
		if err != nil {
			return err
		}
		_, err = io.Copy(w, in)
		return errors.Join(err, in.Close())
	})
	if err != nil {
		return nil, err
	}
	return os.Open(c.folder().path(inputFile))
}

// Close ends a job that the command is done with, and says how to go on with any other.
func (c *Client) Close(succeeded bool) {
	switch {
	case c.running && succeeded:
		c.enough(c.job)
	case c.running:
		c.Say(fmt.Errorf("the job goes on: follow it with `gatechess-cluster attach %s`, or end it with `gatechess-cluster cancel %[1]s`", c.job+c.Flags))
	case c.job != "" && !c.folder().has(commandFile):
		_ = os.RemoveAll(string(c.folder())) // it never began
	}
	if c.temporal != nil {
		c.temporal.Close()
	}
}

// enough ends a workflow, unless it has ended by itself.
func (c *Client) enough(id string) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = c.temporal.SignalWorkflow(ctx, id, "", enoughSignal, nil)
}

func (c *Client) connect(ctx context.Context) (err error) {
	if c.temporal == nil {
		c.temporal, err = c.dial(ctx)
	}
	return err
}

// workerVersions returns that of each worker that has lately asked the pool's queue for work.
func (c *Client) workerVersions(ctx context.Context) (versions []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	described, err := c.temporal.DescribeTaskQueue(ctx, c.Queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	const longPoll = 75 * time.Second
	for _, poller := range described.GetPollers() {
		if version, _, _ := strings.Cut(poller.GetIdentity(), " on "); time.Since(poller.GetLastAccessTime().AsTime()) < longPoll {
			versions = append(versions, version)
		}
	}
	return versions, err
}

// countWorkers fails if there are none, but gives those that are just starting a moment.
func (c *Client) countWorkers(ctx context.Context) (int, error) {
	var versions []string
	for try := 0; try < 10 && !slices.Contains(versions, c.Version); try++ {
		if try > 0 {
			time.Sleep(200 * time.Millisecond)
		}
		var err error
		if versions, err = c.workerVersions(ctx); err != nil {
			return 0, fmt.Errorf("asking %s for its workers: %w", c.Server, err)
		}
	}
	others := slices.DeleteFunc(slices.Clone(versions), func(v string) bool { return v == c.Version })
	slices.Sort(others)
	if len(others) > 0 {
		c.Say(fmt.Errorf("workers of another version are refused: %d of %s, while this is %s", len(others), strings.Join(slices.Compact(others), " or "), c.Version))
	}
	if len(others) == len(versions) {
		return 0, fmt.Errorf("there are no workers for the queue %s: start one with `gatechess-cluster worker%s`", c.Queue, c.Flags)
	}
	return len(versions) - len(others), nil
}

// start begins a workflow, unless it has been begun before. Work that is stored stands.
func (c *Client) start(ctx context.Context, w work, p progress) error {
	f, err := c.folderOf(p.Job)
	if err == nil {
		err = c.connect(ctx)
	}
	workers := 0
	if err == nil && !c.attached {
		workers, err = c.countWorkers(ctx)
	}
	p.Window = min(max(4*workers, firstWindow), mostWindow)
	if err == nil {
		err = f.put(workFile, w)
	}
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*patience)
	defer cancel()
	_, err = c.temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: p.Job, TaskQueue: c.workQueue(), WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
	}, workflowName, p)
	return err
}

// begin starts the job itself, and returns the reader of its results.
func (c *Client) begin(ctx context.Context, w work, p progress) (*reader, error) {
	f := c.folder()
	p.Job = c.job
	if err := c.start(ctx, w, p); err != nil {
		return nil, err
	}
	c.running = true
	if !c.attached {
		c.Say(fmt.Errorf("job %s has begun", c.job))
	}
	return &reader{Client: c, id: c.job, from: f, batches: p.Batches}, f.put(commandFile, record{commandFormat, p.Batches, c.Version, c.Command})
}
