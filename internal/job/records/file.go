// Package records takes a job through a file of positions or games. A bad record is
// reported and costs only itself, and an output file appears whole or not at all.
package records

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A File is a source of records.
type File struct {
	Name     string
	Text     io.Reader
	Chess960 bool
	// Fault is told of each bad record, as "name:line: cause".
	Fault func(error)
	// Remarks, if set, is given the comments below the last record.
	Remarks func([]string) error

	format text.Format
}

// Recognize returns the file with its format known.
func (f File) Recognize() (File, error) {
	var err error
	if f.format, f.Text, err = text.Sniff(f.Text); err != nil {
		return f, fmt.Errorf("%s: %w", f.Name, err)
	}
	return f, nil
}

// HoldsGames reports whether Recognize has found PGN.
func (f File) HoldsGames() bool { return f.format == text.PGN }

// Positions gives each line of EPD or FEN to use. An error from use ends the run
// unless it is from [Bad]. So that no bad file passes for a good one, bad records or
// the lack of any are an error in the end.
func (f File) Positions(ctx context.Context, use func(epd.Record) error) error {
	return f.PositionsAhead(ctx, 0, func(r epd.Record) func() error { return func() error { return use(r) } })
}

// Games is like Positions for PGN.
func (f File) Games(ctx context.Context, use func(*pgn.Game) error) error {
	return f.GamesAhead(ctx, 0, func(g *pgn.Game) func() error { return func() error { return use(g) } })
}

// PositionsAhead is Positions in two steps. Up to so many records are begun, on another goroutine,
// ahead of the one that is being finished. They are finished in order, on the caller's.
func (f File) PositionsAhead(ctx context.Context, ahead int, begin func(epd.Record) (finish func() error)) error {
	if f.HoldsGames() {
		return fmt.Errorf("%s holds games (PGN), where positions (EPD or FEN) are needed", f.Name)
	}
	reader := epd.NewReader(f.Text)
	reader.Chess960 = f.Chess960
	return f.each(ctx, ahead, "line", "position", reader.Remarks, func() step {
		record, err := reader.Read()
		if err == nil {
			return step{line: record.Line, finish: begin(record)}
		}
		if bad, ok := errors.AsType[*epd.LineError](err); ok {
			return step{line: bad.Line, err: Bad(bad.Err)}
		}
		return step{err: err}
	})
}

// GamesAhead is like PositionsAhead for PGN.
func (f File) GamesAhead(ctx context.Context, ahead int, begin func(*pgn.Game) (finish func() error)) error {
	if !f.HoldsGames() {
		return fmt.Errorf("%s holds no games: PGN is needed", f.Name)
	}
	reader := pgn.NewReader(f.Text)
	reader.Chess960 = f.Chess960
	return f.each(ctx, ahead, "game", "game", reader.Remarks, func() step {
		game, err := reader.Read()
		if err == nil {
			return step{line: game.Line, finish: begin(game)}
		}
		if bad, ok := errors.AsType[*pgn.LineError](err); ok {
			return step{line: bad.Line, err: Bad(bad.Err)}
		}
		return step{err: err}
	})
}

// A step is a record that has been begun, or why there is none. The last has no line.
type step struct {
	line   int
	finish func() error
	err    error
}

// readAhead calls next on a goroutine of its own, until the last step or the end of ctx.
func readAhead(ctx context.Context, ahead int, next func() step) func() step {
	steps := make(chan step, ahead)
	go func() {
		for last := false; !last && ctx.Err() == nil; {
			s := next()
			last = s.line == 0
			select {
			case steps <- s:
			case <-ctx.Done():
			}
		}
	}()
	return func() (s step) {
		select {
		case s = <-steps:
		case <-ctx.Done():
			s.err = ctx.Err()
		}
		return s
	}
}

// each finishes the steps until the file ends.
func (f File) each(ctx context.Context, ahead int, unit, content string, remarks func() []string, next func() step) error {
	if ahead > 0 {
		reading, stop := context.WithCancel(ctx)
		defer stop()
		next = readAhead(reading, ahead, next)
	}
	end := &skippedError{name: f.Name, unit: unit, content: content}
	for {
		s := next()
		err := s.err
		if err == nil {
			err = Fatal(s.finish())
		}
		if errors.Is(s.err, io.EOF) && end.good > 0 && f.Remarks != nil && len(remarks()) > 0 {
			if err := f.Remarks(remarks()); err != nil {
				return err
			}
		}
		bad, isBad := errors.AsType[badRecord](err)
		job, isJob := errors.AsType[jobError](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			end.good++
		case isBad:
			end.bad++
			f.Fault(fmt.Errorf("%s:%d: %w", f.Name, s.line, bad.error))
		case isJob:
			return job.error
		case !errors.Is(err, io.EOF):
			return fmt.Errorf("%s: %w", f.Name, err)
		case end.bad > 0 || end.good == 0:
			return end
		default:
			return nil
		}
	}
}

// CountPositions returns the number of positions in the named file, those of each game's
// main line included, or 0 if it cannot be read twice or is too long to count quickly.
func CountPositions(ctx context.Context, name string, chess960 bool) int {
	if info, err := os.Stat(name); name == "-" || err != nil || !info.Mode().IsRegular() {
		return 0
	}
	text, err := os.Open(name)
	if err != nil {
		return 0
	}
	defer text.Close() //nolint:errcheck // it was only read
	f, err := File{Text: text, Chess960: chess960, Fault: func(error) {}}.Recognize()
	if err != nil {
		return 0
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	n := 0
	if f.HoldsGames() {
		err = f.Games(ctx, func(g *pgn.Game) error { n += len(g.Moves) + 1; return nil })
	} else {
		err = f.Positions(ctx, func(epd.Record) error { n++; return nil })
	}
	if !ReadToEnd(err) {
		return 0
	}
	return n
}
