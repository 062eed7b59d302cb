package uci

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
)

// evalBatch is the positions that are sent at once. They fit the smallest pipe, so the
// engine can never be waiting to write while we are.
const evalBatch = 32

// Evaluate returns the static evaluation of each position, in centipawns for the side to move.
// It uses the command "eval", which is no part of UCI: Stockfish and gatechess have it. No
// position may be in check.
func (e *Engine) Evaluate(positions ...chess.Position) ([]int, error) {
	for i := range positions {
		switch p := &positions[i]; {
		case p.Occupied() == 0 || p.InCheck():
			return nil, fmt.Errorf("%w: %v has no static evaluation", chess.ErrInvalidPosition, p)
		case p.IsChess960() && !e.chess960:
			return nil, fmt.Errorf("%v is of Chess960, and the engine was not started for that", p)
		}
	}
	scores := make([]int, 0, len(positions))
	for batch := range slices.Chunk(positions, evalBatch) {
		var commands strings.Builder
		for i := range batch {
			commands.WriteString("position fen " + batch[i].FEN() + "\neval\n")
		}
		wanted := len(scores) + len(batch)
		_, err := e.ask(commands.String()+"isready\n", "readyok", e.timeout, func(keyword, rest []byte) {
			if pawns, ok := finalEvaluation(keyword, rest); ok {
				scores = append(scores, int(math.Round(100*pawns)))
			}
		})
		if err != nil {
			return nil, err
		}
		if len(scores) != wanted {
			return nil, e.fail(fmt.Errorf(`%w: "eval" does not give one "Final evaluation" for each position`, ErrOutput))
		}
	}
	for i := range positions {
		if positions[i].Turn() == chess.Black {
			scores[i] = -scores[i]
		}
	}
	return scores, nil
}

// finalEvaluation reads a line such as "Final evaluation +0.18 (white side)".
func finalEvaluation(keyword, rest []byte) (pawns float64, ok bool) {
	second, rest := cutWord(rest)
	if string(keyword) != "Final" || !bytes.HasPrefix(second, []byte("evaluation")) {
		return 0, false
	}
	number, _ := cutWord(rest)
	pawns, err := strconv.ParseFloat(string(number), 64)
	return pawns, err == nil && math.Abs(pawns) < 1e6
}
