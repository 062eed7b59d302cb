package cluster

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/gatechess/gatechess/internal/match"
	"github.com/gatechess/gatechess/internal/rating"
)

type matchWork struct {
	Engines  []match.Spec
	Rules    match.Rules
	Timeout  time.Duration // of the Rules, which do not store it
	Openings match.Openings
	Games    int
	Places   int        // of the schedule, in a batch; with none, the engines are only started
	Head     match.Head // from an earlier run
}

type matchResult struct {
	Lineup  match.Lineup   `json:",omitzero"`
	Records []match.Record `json:",omitzero"`
}

func (w *matchWork) do(ctx context.Context, permits *Permits, batch int) (r *matchResult, pairs rating.Pairs, err error) {
	for i := range w.Engines {
		if err := permits.spec(&w.Engines[i]); err != nil {
			return nil, pairs, err
		}
	}
	w.Rules.Timeout = w.Timeout
	m, err := match.Open(ctx, match.Config{Engines: w.Engines, Rules: w.Rules, Openings: w.Openings, Games: w.Games})
	if err != nil {
		return nil, pairs, err
	}
	if r = new(matchResult); w.Places == 0 {
		r.Lineup, err = m.Lineup()
	} else {
		r.Records, pairs, err = m.PlayPlaces(batch*w.Places, (batch+1)*w.Places, w.Head)
	}
	return r, pairs, errors.Join(err, m.Close())
}

// lineup has a worker start the engines, so that a match that cannot begin leaves no files.
func (c *Client) lineup(ctx context.Context, w matchWork) (match.Lineup, error) {
	const lineupFile = "lineup.json"
	var lineup match.Lineup
	if job := c.folder(); job.has(lineupFile) {
		err := job.get(lineupFile, &lineup)
		return lineup, err
	}
	probe := c.job + "-lineup"
	f, _ := c.folderOf(probe)
	defer func() { _ = os.RemoveAll(string(f)) }()
	if err := c.start(ctx, work{Match: &w}, progress{Job: probe, Batches: 1}); err != nil {
		return lineup, err
	}
	defer c.enough(probe)
	r, err := (&reader{Client: c, id: probe, from: f, batches: 1}).must(ctx)
	if err != nil {
		return lineup, err
	}
	// The workflow reads the result too, so its folder must stay until then.
	_ = c.temporal.GetWorkflow(ctx, probe, "").Get(ctx, nil)
	return r.Games.Lineup, c.folder().put(lineupFile, r.Games.Lineup)
}

// OpenMatch implements command.Remote.
func (c *Client) OpenMatch(ctx context.Context, config match.Config) (*match.Match, error) {
	w := matchWork{Engines: config.Engines, Rules: config.Rules, Timeout: config.Rules.Timeout, Openings: config.Openings, Games: config.Games}
	lineup, err := c.lineup(ctx, w)
	if err != nil {
		return nil, err
	}
	config.Resume = config.Resume || c.attached
	return match.OpenElsewhere(ctx, config, lineup, func(head match.Head) (func() ([]match.Record, error), error) {
		w.Head, w.Places = head, (cmp.Or(c.Batch, 8)+1)/2*2 // whole pairs
		job := work{Match: &w}
		if c.attached { // it keeps the head that it had, since the results are counted from there
			w.Head = match.Head{}
			if err := c.folder().get(workFile, &job); err != nil {
				return nil, err
			}
		}
		batches := (config.Places() + w.Places - 1) / w.Places
		results, err := c.begin(ctx, job, progress{Batches: batches, Test: config.SPRT, Pairs: w.Head.Pairs})
		return func() ([]match.Record, error) {
			r, err := results.read(ctx)
			if errors.Is(err, io.EOF) && results.next < batches {
				results.running, err = false, errors.New("the job has ended before the match has: to go on, run its command again with --resume")
			}
			if err != nil {
				return nil, err
			}
			return r.Games.Records, nil
		}, err
	})
}
