package cluster

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/rating"
)

type matchWork struct {
	Engines      []match.Spec
	Rules        match.Rules
	Timeout      time.Duration // of the Rules, which do not store it
	Openings     match.Openings
	RoundRobin   bool
	Games        int
	Test         *rating.SPRT
	Places       int          // of the schedule, in a batch; with none, the engines are only started
	Head         match.Head   // from an earlier run
	Lineup       match.Lineup // that each batch must find
	AllowRebuilt bool
}

type matchResult struct {
	Lineup  match.Lineup   `json:",omitzero"`
	Records []match.Record `json:",omitzero"`
}

func (w *matchWork) config() match.Config {
	c := match.Config{Engines: w.Engines, Rules: w.Rules, Openings: w.Openings, RoundRobin: w.RoundRobin, Games: w.Games, SPRT: w.Test, AllowRebuilt: w.AllowRebuilt}
	c.Rules.Timeout = w.Timeout
	return c
}

func (w *matchWork) do(ctx context.Context, permits *Permits, batch int) (r *matchResult, err error) {
	for i := range w.Engines {
		if err := permits.spec(&w.Engines[i]); err != nil {
			return nil, err
		}
	}
	if err := permits.rules(w.Rules); err != nil {
		return nil, err
	}
	m, err := match.Open(ctx, w.config())
	if err != nil {
		return nil, err
	}
	r = new(matchResult)
	if w.Places == 0 {
		r.Lineup = m.Lineup()
	} else {
		r.Records, err = m.PlayPlaces(batch*w.Places, (batch+1)*w.Places, w.Lineup, w.Head)
	}
	return r, errors.Join(err, m.Close())
}

// isOver counts the results in order, as the client does, so both find the same end.
func (w *matchWork) isOver(ctx context.Context, f folder, batches int) (bool, error) {
	next := 0
	return match.IsOver(ctx, w.config(), w.Head, func() ([]match.Record, error) {
		if next == batches {
			return nil, io.EOF
		}
		r := result{Games: new(matchResult)}
		err := f.get(resultFile(next), &r)
		next++
		return r.Games.Records, err
	})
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

// OpenMatch implements cli.Remote.
func (c *Client) OpenMatch(ctx context.Context, config match.Config) (*match.Match, error) {
	w := matchWork{
		Engines: config.Engines, Rules: config.Rules, Timeout: config.Rules.Timeout, Openings: config.Openings,
		RoundRobin: config.RoundRobin, Games: config.Games, Test: config.SPRT, AllowRebuilt: config.AllowRebuilt,
	}
	lineup, err := c.lineup(ctx, w)
	if err != nil {
		return nil, err
	}
	config.Resume = config.Resume || c.attached
	w.Places = (cmp.Or(c.Batch, 8) + 1) / 2 * 2 // whole pairs
	w.Lineup = lineup
	return match.OpenElsewhere(ctx, config, lineup, &games{client: c, ctx: ctx, work: w})
}

// games implements match.Source.
type games struct {
	client  *Client
	ctx     context.Context
	work    matchWork
	results *reader
}

func (g *games) Begin(head match.Head) (err error) {
	w, config := &g.work, g.work.config()
	w.Head = head // a job that is attached to keeps the one that it had
	g.results, err = g.client.begin(g.ctx, work{Match: w}, progress{Batches: (config.Places() + w.Places - 1) / w.Places, HasTest: w.Test != nil})
	return err
}

func (g *games) Next() ([]match.Record, error) {
	r, err := g.results.read(g.ctx)
	if errors.Is(err, io.EOF) && g.results.next < g.results.batches {
		g.client.running, err = false, errors.New("the job has ended before the match has: to go on, run its command again with --resume")
	}
	if err != nil {
		return nil, err
	}
	return r.Games.Records, nil
}

func (g *games) Enough() {
	g.client.enough(g.client.job)
	g.client.running = false
}
