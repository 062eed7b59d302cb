package records

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gatechess/gatechess/internal/base/file"
)

// An Output is where the records that a job makes are written.
type Output struct {
	Path   string // "-" is Stdout
	Kind   file.Kind
	Stdout io.Writer // may get part of what a job that fails has made
	// IsInput says that Path is also a file that the job reads.
	IsInput bool
	// CloseInput, if set, is called before the file is replaced: Windows replaces no open file.
	CloseInput func() error
}

// Write runs job, and returns its error. The file at Path is replaced only if the job
// got to its end. Bad records that it skipped do not hinder that, unless there was
// no good one, or the file to be replaced is the only place that has them.
func (o Output) Write(ctx context.Context, job func(io.Writer) error) error {
	if o.Path == "-" {
		out := bufio.NewWriterSize(o.Stdout, 1<<16)
		return cmp.Or(job(out), out.Flush())
	}
	file, err := file.Create(o.Path, o.Kind)
	if err != nil {
		return err
	}
	defer file.Discard()
	err = job(file)
	var skipped *skippedError
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
	case !errors.As(err, &skipped) || skipped.good == 0:
		if file.Flush() != nil { // the cause is the write, and Commit names the file without replacing it
			return file.Commit()
		}
		return err
	case o.IsInput:
		return fmt.Errorf("%w\n%s is left as it was, so that nothing is lost: mend it, or write to another file", err, o.Path)
	}
	if o.CloseInput != nil {
		_ = o.CloseInput() // its opener reports that
	}
	return cmp.Or(file.Commit(), err)
}
