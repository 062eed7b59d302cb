package uci

import (
	"strconv"
	"time"

	"github.com/gatechess/gatechess/chess"
)

// An Info is one line that the engine writes as it searches. What the line lacks is zero.
type Info struct {
	Depth, SelDepth int
	// MultiPV is the rank of the line, from 1.
	MultiPV int
	Score   Score
	// WDL is the expected wins, draws and losses in 1000 games.
	WDL [3]int
	// PV is the engine's line as far as it is legal. The caller may keep it.
	PV []chess.Move
	// CurrMove is the first move that is being searched.
	CurrMove chess.Move

	Nodes, TBHits int64
	HashFull      int
	Time          time.Duration
	// Text is what follows "string", and may be unfit to print.
	Text string
}

// A Score is for the side to move.
type Score struct {
	// Known says that the engine gave one.
	Known bool
	// Mate says that Value is in moves to mate, not in centipawns.
	Mate  bool
	Value int
	// LowerBound and UpperBound say that the true score is at least, or at most, this one.
	LowerBound, UpperBound bool
}

// parseInfo passes over whatever it does not understand.
func parseInfo(line []byte, root *chess.Position) Info {
	info := Info{MultiPV: 1}
	number := func() (int64, bool) {
		word, rest := cutWord(line)
		n, err := strconv.ParseInt(string(word), 10, 64)
		if err == nil {
			line = rest
		}
		return n, err == nil
	}
	const largest = 1 << 30 // so that no sum of scores overflows
	count := func() int {
		n, _ := number()
		return int(min(max(n, 0), largest))
	}
	for len(line) > 0 {
		var keyword []byte
		keyword, line = cutWord(line)
		switch string(keyword) {
		case "string":
			info.Text, line = string(line), nil
		case "depth":
			info.Depth = count()
		case "seldepth":
			info.SelDepth = count()
		case "multipv":
			info.MultiPV = max(count(), 1)
		case "cp", "mate":
			if n, ok := number(); ok {
				info.Score.Known, info.Score.Mate, info.Score.Value = true, string(keyword) == "mate", int(min(max(n, -largest), largest))
			}
		case "lowerbound":
			info.Score.LowerBound = true
		case "upperbound":
			info.Score.UpperBound = true
		case "wdl":
			info.WDL = [3]int{count(), count(), count()}
		case "nodes":
			info.Nodes, _ = number()
		case "tbhits":
			info.TBHits, _ = number()
		case "hashfull":
			info.HashFull = count()
		case "time":
			info.Time = time.Duration(count()) * time.Millisecond
		case "currmove":
			word, _ := cutWord(line)
			info.CurrMove, _ = root.ParseUCI(string(word))
		case "pv":
			info.PV = legalLine(*root, line)
		}
	}
	return info
}

func legalLine(p chess.Position, words []byte) (moves []chess.Move) {
	for {
		var word []byte
		word, words = cutWord(words)
		if len(word) == 0 {
			return moves
		}
		m, err := p.ParseUCI(string(word))
		if err != nil {
			return moves
		}
		p.PlayUnchecked(m)
		moves = append(moves, m)
	}
}
