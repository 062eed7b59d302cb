package suite

import (
	"context"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Counter does a perft; see [backend.Mover].
type Counter interface {
	Perft(ctx context.Context, pos *chess.Position, depth int) (backend.Count, error)
}

// A Check is what the counts of one line came to.
type Check struct {
	Record  epd.Record
	Verdict Verdict
	// Count is the first that was wrong, or else the deepest. It and Expected are
	// zero if the Verdict is Unchecked.
	Count    backend.Count
	Expected uint64
}

// CheckCounts checks every count of the file up to maxDepth. The error is nil only
// if at least one was checked, all were right, and no line was bad.
func CheckCounts(ctx context.Context, f records.File, counter Counter, maxDepth int, report func(Check) error) (Tally, error) {
	tally, err := run(ctx, f, 0, inTurn(func(record epd.Record) (Check, Verdict, error) {
		check, err := checkRecord(ctx, record, counter, maxDepth)
		return check, check.Verdict, err
	}), report)
	switch {
	case err != nil:
		return tally, err
	case tally.Failed > 0:
		return tally, fmt.Errorf("%s: the count is wrong in %d of %d lines checked", f.Name, tally.Failed, tally.Failed+tally.Passed)
	case tally.Passed == 0:
		return tally, fmt.Errorf("%s: nothing was checked: no line has a count such as \"D1 20\" within the depth limit", f.Name)
	}
	return tally, nil
}

func checkRecord(ctx context.Context, record epd.Record, counter Counter, maxDepth int) (Check, error) {
	check := Check{Record: record}
	expected, err := record.PerftCounts()
	if err != nil {
		return check, err
	}
	for _, want := range expected {
		if want.Depth > maxDepth {
			break
		}
		if check.Count, err = counter.Perft(ctx, &record.Position, want.Depth); err != nil {
			return check, err
		}
		check.Verdict, check.Expected = Passed, want.Nodes
		if check.Count.Nodes != want.Nodes {
			check.Verdict = Failed
			break
		}
	}
	return check, nil
}
