// Package report prints the commands' results, for a person or as JSON.
package report

import (
	"io"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/annotate"
	"github.com/gatechess/gatechess/internal/bench"
	"github.com/gatechess/gatechess/internal/book"
	"github.com/gatechess/gatechess/internal/fpga"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/search/capture"
	"github.com/gatechess/gatechess/internal/suite"
)

// A Printer prints results as they come. Each method returns the writer's error.
type Printer interface {
	// Moves prints the legal moves of pos.
	Moves(pos *chess.Position, moves []chess.Move) error
	// Perft prints a count, and if divide is set its parts.
	Perft(pos *chess.Position, count rig.Count, divide bool) error
	// Captures prints what the exchanges of pos win.
	Captures(pos *chess.Position, result capture.Result) error

	// Check prints a line of a perft suite, and Checked the sum of them.
	Check(suite.Check) error
	Checked(suite.Tally) error

	// Board, Depth and Conclusion tell the search of one position as it goes.
	Board(pos *chess.Position, machine string) error
	Depth(pos *chess.Position, info engine.Info) error
	Conclusion(suite.Analysis) error

	// Analysis prints a line of a file, and Analyzed the sum of them.
	Analysis(suite.Analysis) error
	Analyzed(suite.Tally) error

	// Step prints a position of a game, and Annotated the sum of the games.
	Step(annotate.Step) error
	Annotated(annotate.Tally) error

	// BookMade prints what went into a book, and BookMoves what one has for pos.
	BookMade(path string, summary book.Summary) error
	BookMoves(pos *chess.Position, choices []polyglot.Choice) error

	// Bench prints a position of the benchmark, and Benched the sum of them.
	Bench(bench.Result) error
	Benched(total bench.Total, depth int) error

	// Exported, Synthesized and Built print what has been made of a chip.
	Exported(d *fpga.Design, dir string, files []string) error
	Synthesized(*fpga.Design, fpga.Target, fpga.Area) error
	Built(*fpga.Design, fpga.Board, fpga.Bitstream) error
}

// New returns a Printer of text, or of one JSON object per line.
func New(w io.Writer, json bool) Printer {
	if json {
		return jsonPrinter{w}
	}
	return textPrinter{w}
}

func perSecond(n uint64, d time.Duration) uint64 {
	return uint64(float64(n) / max(d, time.Microsecond).Seconds())
}

func each(moves []chess.Move, name func(chess.Move) string) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = name(m)
	}
	return names
}
