package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/job/train/label"
)

type dataWork struct {
	Teacher     label.TeacherConfig `json:"Lesson"`
	Skip        int
	Odds        bool
	Seed        uint64
	First, Last int // the records that the file had, and is to have
	Size        int // of a batch
}

type dataResult struct {
	Teacher string
	Records []dataset.Record
}

func (w *dataWork) do(ctx context.Context, permits *Permits, batch int) (r *dataResult, err error) {
	if w.Teacher.Program != "" {
		w.Teacher.Program, err = permits.program(w.Teacher.Program)
	}
	if err = cmp.Or(err, permits.options(w.Teacher.Options)); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "gatechess")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	first := w.First + batch*w.Size // it goes into the seed, so that no two batches play the same games
	job := label.Job{
		Path: filepath.Join(dir, "batch"), Positions: min(w.Size, w.Last-first), Skip: w.Skip, Odds: w.Odds, Threads: 1,
		Seed: rand.NewPCG(w.Seed, uint64(first)).Uint64(), Open: w.Teacher.Open, Progress: func(int) {},
	}
	info, err := label.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	records, err := dataset.Read(job.Path)
	return &dataResult{info.Teacher, records}, err
}

// Label implements cli.Remote.
func (c *Client) Label(ctx context.Context, job label.Job, teacher label.TeacherConfig) (info dataset.Info, err error) {
	if info, err = dataset.Stat(job.Path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return info, err
	}
	w := work{Data: &dataWork{teacher, job.Skip, job.Odds, job.Seed, info.Records, job.Positions, cmp.Or(c.Batch, 10_000)}}
	err = nil
	if c.attached {
		err = c.folder().get(workFile, &w)
	}
	d := w.Data
	if err != nil || info.Records >= d.Last {
		return info, err
	}
	if info.Records < d.First {
		return info, fmt.Errorf("%s has fewer positions than when the job began", job.Path)
	}
	if err := file.Check(job.Path, dataset.Kind); err != nil {
		return info, err
	}
	results, err := c.begin(ctx, w, progress{Batches: (d.Last - d.First + d.Size - 1) / d.Size})
	if err != nil {
		return info, err
	}
	var out *dataset.Writer // opened once the teacher's name is known
	defer func() {
		if out != nil {
			err = errors.Join(err, out.Close())
		}
	}()
	results.next = (info.Records - d.First) / d.Size
	for job.Progress(info.Records); info.Records < d.Last; job.Progress(info.Records) {
		r, err := results.must(ctx)
		if err != nil {
			return info, err
		}
		if out == nil {
			if out, err = dataset.Append(job.Path, r.Data.Teacher); err != nil {
				return info, err
			}
			info.Teacher = r.Data.Teacher
		}
		if r.Data.Teacher != info.Teacher {
			return info, fmt.Errorf("the workers have different teachers: %s and %s", info.Teacher, r.Data.Teacher)
		}
		if err := out.Write(r.Data.Records[(out.Records()-d.First)%d.Size:]); err != nil {
			return info, err
		}
		info.Records = out.Records()
	}
	return info, nil
}
