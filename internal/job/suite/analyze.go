package suite

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
)

// An Analysis is a search of one record.
type Analysis struct {
	Record      epd.Record
	Info        engine.Info
	Best, Avoid []chess.Move
	Mate        *int // the moves to mate, negative for the side that is mated; nil if not given
	// Verdict is Passed if the move found is among Best, if there are any, and not among
	// Avoid, and the score is Mate or a shorter one. With none of them it is Unchecked.
	Verdict Verdict
}

// Analyze searches a record from an empty transposition table, so that the result does not
// depend on the records before it. The game ends in the record's position. The report may be nil.
func Analyze(ctx context.Context, e backend.Searcher, record epd.Record, game *chess.Game, limits engine.Limits, report func(engine.Info)) (Analysis, error) {
	a := Analysis{Record: record}
	var err error
	if a.Best, err = record.BestMoves(); err != nil {
		return a, err
	}
	if a.Avoid, err = record.AvoidMoves(); err != nil {
		return a, err
	}
	mate, hasMate, err := record.Mate()
	if err != nil {
		return a, err
	}
	if hasMate {
		a.Mate = &mate
	}
	e.NewGame()
	if a.Info, err = e.Search(ctx, game, limits, report); err != nil {
		return a, err
	}
	switch move := a.Info.BestMove(); {
	case a.Best != nil && !slices.Contains(a.Best, move), slices.Contains(a.Avoid, move), hasMate && !proves(a.Info.Score, mate):
		a.Verdict = Failed
	case a.Best != nil || a.Avoid != nil || hasMate:
		a.Verdict = Passed
	}
	return a, nil
}

// proves reports whether the score is a mate by the right side, in no more than those moves.
func proves(s engine.Score, mate int) bool {
	if mate > 0 {
		return s.IsMate && s.Mate > 0 && s.Mate <= mate
	}
	return s.IsMate && s.Mate <= 0 && s.Mate >= mate
}

// AnalyzeAll searches every record of the file. An unsolved one is no error. Unless
// w is nil, the records are written to it with what was found.
func AnalyzeAll(ctx context.Context, f records.File, pool *backend.Pool, limits engine.Limits, w io.Writer, report func(Analysis) error) (Tally, error) {
	return run(ctx, f.WithRemarksTo(w, false), pool.Ahead(), func(record epd.Record) begun[Analysis] {
		var a Analysis
		done := make(chan error, 1)
		pool.Go(func(ctx context.Context, e backend.Searcher) {
			err := ctx.Err()
			if err == nil {
				a, err = Analyze(ctx, e, record, chess.NewGameFrom(record.Position), limits, nil)
			}
			done <- err
		})
		return func() (Analysis, Verdict, error) {
			err := <-done
			return a, a.Verdict, err
		}
	}, func(a Analysis) error {
		if err := report(a); err != nil || w == nil {
			return err
		}
		return records.WritePosition(w, a.annotated())
	})
}

// epdMate is the evaluation that EPD gives a mate, less the plies to it.
const epdMate = 32767

// annotated returns the record with the search in EPD's own operations, in place of an earlier search's.
func (a Analysis) annotated() epd.Record {
	score := a.Info.Score.Centipawns
	if mate := a.Info.Score.Mate; mate > 0 {
		score = epdMate - (2*mate - 1)
	} else if a.Info.Score.IsMate {
		score = -epdMate - 2*mate
	}
	r := a.Record
	r.Operations = slices.DeleteFunc(slices.Clone(r.Operations), func(op epd.Operation) bool {
		return slices.Contains([]string{"acd", "acn", "acs", "ce", "pm", "pv"}, strings.ToLower(op.Opcode))
	})
	add := func(opcode string, operands ...string) {
		r.Operations = append(r.Operations, epd.Operation{Opcode: opcode, Operands: operands})
	}
	add("acd", strconv.Itoa(a.Info.Depth))
	add("acn", strconv.FormatUint(a.Info.Nodes, 10))
	if _, had := a.Record.Operands("acs"); had {
		add("acs", strconv.Itoa(int(a.Info.Time.Seconds())))
	}
	add("ce", strconv.Itoa(score))
	if line := r.Position.LineSAN(a.Info.PV); len(line) > 0 {
		if _, had := a.Record.Operands("pm"); had {
			add("pm", line[0])
		}
		add("pv", line...)
	}
	return r
}
