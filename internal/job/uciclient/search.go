package uciclient

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
)

// A Request is a position and the limits of its search. A limit of zero is not sent.
type Request struct {
	// FEN is where Moves start. If empty, it is the start position.
	FEN   string
	Moves []chess.Move

	// Time and Increment are by colour.
	Time, Increment [2]time.Duration
	MovesToGo       int
	MoveTime        time.Duration
	Depth           int
	Nodes           int64

	// Line, if not nil, is told of each line with an exact score. The rank counts from 1,
	// and the moves are valid only during the call.
	Line func(rank int, score Score, pv []byte)

	// Timeout is how long to wait for the move. Zero is that of the Config.
	Timeout time.Duration
}

// A Reply is the engine's move, with the last that it said of its best line.
type Reply struct {
	// Move is the engine's own text, not yet checked against the position.
	Move  string
	Score Score
	Depth int
	Nodes int64
	// Time is measured here, from the request to the move.
	Time time.Duration
}

// A Score is for the side to move.
type Score struct {
	Known bool // the engine gave one
	Mate  bool // Value is in moves to mate, not in centipawns
	Value int
}

// Search asks for a move.
func (e *Engine) Search(r Request) (Reply, error) {
	var reply Reply
	e.command = r.appendCommands(e.command[:0])
	began, failed := time.Now(), false
	rest, err := e.ask(e.command, "bestmove", cmp.Or(r.Timeout, e.timeout), func(keyword, rest []byte) {
		if string(keyword) == "info" {
			reply.note(rest, r.Line)
		}
		failed = failed || strings.HasPrefix(e.ownNote(keyword, rest), "the search failed")
	})
	reply.Time = time.Since(began)
	if err != nil {
		return reply, err
	}
	if failed {
		e.release()
		e.err = fmt.Errorf("%w: its device failed during the search", ErrCrash)
		return reply, e.err
	}
	move, _ := cutWord(rest)
	if reply.Move = string(move); reply.Move == "" {
		e.release()
		e.err = fmt.Errorf("%w: bestmove without a move", ErrOutput)
	}
	return reply, e.err
}

func (r *Request) appendCommands(b []byte) []byte {
	if r.FEN == "" {
		b = append(b, "position startpos"...)
	} else {
		b = append(append(b, "position fen "...), r.FEN...)
	}
	if len(r.Moves) > 0 {
		b = append(b, " moves"...)
	}
	for _, m := range r.Moves {
		b = append(append(b, ' '), m.String()...)
	}
	b = append(b, "\ngo"...)
	b = appendTime(b, " wtime ", r.Time[chess.White])
	b = appendTime(b, " btime ", r.Time[chess.Black])
	b = appendTime(b, " winc ", r.Increment[chess.White])
	b = appendTime(b, " binc ", r.Increment[chess.Black])
	b = appendLimit(b, " movestogo ", int64(r.MovesToGo))
	b = appendTime(b, " movetime ", r.MoveTime)
	b = appendLimit(b, " depth ", int64(r.Depth))
	b = appendLimit(b, " nodes ", r.Nodes)
	return append(b, '\n')
}

// appendTime never rounds down to 0, which engines take for no limit.
func appendTime(b []byte, keyword string, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	return appendLimit(b, keyword, max(d.Milliseconds(), 1))
}

func appendLimit(b []byte, keyword string, n int64) []byte {
	if n == 0 {
		return b
	}
	return strconv.AppendInt(append(b, keyword...), n, 10)
}

// note takes in an info line, passing over whatever it does not understand.
func (r *Reply) note(info []byte, each func(int, Score, []byte)) {
	var line Reply
	var pv []byte
	rank, exact := int64(1), true
	number := func() (int64, bool) {
		word, _ := cutWord(info)
		n, err := strconv.ParseInt(string(word), 10, 64)
		return n, err == nil
	}
	const largest = 1 << 30 // so that no sum of scores overflows
	for len(info) > 0 {
		var keyword []byte
		switch keyword, info = cutWord(info); string(keyword) {
		case "string":
			info = nil
		case "multipv":
			rank, _ = number()
		case "lowerbound", "upperbound":
			exact = false
		case "pv":
			pv = info
		case "depth":
			n, _ := number()
			line.Depth = int(min(max(n, 0), largest))
		case "nodes":
			line.Nodes, _ = number()
		case "cp", "mate":
			if n, ok := number(); ok {
				line.Score = Score{Known: true, Mate: string(keyword) == "mate", Value: int(min(max(n, -largest), largest))}
			}
		}
	}
	if each != nil && line.Score.Known && exact && pv != nil {
		each(int(min(max(rank, 1), largest)), line.Score, pv)
	}
	if rank > 1 {
		return
	}
	r.Nodes = max(r.Nodes, line.Nodes)
	// A depth with no score is one that has only been begun.
	if line.Score.Known || !r.Score.Known {
		r.Score, r.Depth = line.Score, cmp.Or(line.Depth, r.Depth)
	}
}
