// Package suite works through files of positions: it checks perft counts, and
// judges a search by the best moves and the moves to avoid.
package suite

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/job/records"
)

// Only returns the record of a file that must hold just one.
func Only(ctx context.Context, f records.File) (only epd.Record, err error) {
	keep := func(r epd.Record) (epd.Record, Verdict, error) { return r, Unchecked, nil }
	_, err = run(ctx, f, 0, inTurn(keep), func(r epd.Record) error {
		if only.Line > 0 {
			return fmt.Errorf("%s:%d: a second position, where one was expected", f.Name, r.Line)
		}
		only = r
		return nil
	})
	return only, err
}

// A Tally counts the lines of a file by what became of them.
type Tally struct {
	Passed, Failed int
	Unchecked      int // they say nothing that could be checked
	Bad            int // they could not be read or worked on
}

// A Verdict is what became of a line that could be worked on.
type Verdict uint8

// The verdicts.
const (
	Unchecked Verdict = iota
	Passed
	Failed
)

func (t *Tally) add(v Verdict) {
	switch v {
	case Passed:
		t.Passed++
	case Failed:
		t.Failed++
	default:
		t.Unchecked++
	}
}

// A begun is work on a record. Calling it waits for the result.
type begun[R any] = func() (R, Verdict, error)

// inTurn does all the work when its result is asked for.
func inTurn[R any](work func(epd.Record) (R, Verdict, error)) func(epd.Record) begun[R] {
	return func(record epd.Record) begun[R] { return func() (R, Verdict, error) { return work(record) } }
}

// run begins the work on each record, up to so many ahead, and gives its result to report. A failure
// of the work costs only that line; one of report, or the end of ctx, ends the run.
func run[R any](ctx context.Context, f records.File, ahead int, begin func(epd.Record) begun[R], report func(R) error) (Tally, error) {
	var tally Tally
	fault := f.Fault
	f.Fault = func(err error) {
		tally.Bad++
		fault(err)
	}
	err := f.PositionsAhead(ctx, ahead, func(record epd.Record) func() error {
		wait := begin(record)
		return func() error {
			result, verdict, err := wait()
			if err != nil || ctx.Err() != nil { // work that was cut short proves nothing
				return cmp.Or(ctx.Err(), records.Bad(err))
			}
			tally.add(verdict)
			return report(result)
		}
	})
	return tally, err
}
