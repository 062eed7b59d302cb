package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// Limits end a search. One that is zero is not sent, and with none the search goes on until its
// context ends.
type Limits struct {
	// Time and Increment are the clocks, by colour.
	Time, Increment [2]time.Duration
	MovesToGo       int
	MoveTime        time.Duration
	Depth           int
	Nodes           int64
	Mate            int
	// SearchMoves, unless empty, are the only moves to choose from.
	SearchMoves []chess.Move
	// PonderHit, unless nil, makes this a search on the opponent's time, in a game that has
	// the expected move. Close it when that move is played; otherwise end the context.
	PonderHit <-chan struct{}
	// Timeout, unless zero, is the time after which the engine has hung, whatever it says. Without
	// it, an engine has hung if it overruns its clock, or falls silent and ignores "isready".
	Timeout time.Duration
}

// A Result is the engine's move, with the last that it said of its lines.
type Result struct {
	// Move is legal, or in mate and stalemate [chess.NoMove].
	Move chess.Move
	// Ponder is the expected reply, or [chess.NoMove].
	Ponder chess.Move
	// Info is the best line, with the greatest counts that the engine gave.
	Info
	// Others are the next best lines, if the option MultiPV asks for any.
	Others []Info
	// Elapsed is measured here, from the request to the move.
	Elapsed time.Duration
}

// Search asks for a move in the game's position. If report is not nil, it is given each line of
// information. The end of ctx stops the search, which is a normal end.
func (e *Engine) Search(ctx context.Context, game *chess.Game, limits Limits, report func(Info)) (r Result, err error) {
	if err := e.check(game, limits); err != nil {
		return r, err
	}
	root, began := game.Position(), time.Now()
	var heard atomic.Bool
	var supervisor sync.WaitGroup
	finished, failed := make(chan struct{}), false
	e.send(commands(game, limits), cmp.Or(limits.Timeout, e.timeout))
	supervisor.Go(func() { e.supervise(ctx, limits, root.Turn(), &heard, finished) })
	answer, err := e.ask("", "bestmove", cmp.Or(limits.Timeout, forever), func(keyword, rest []byte) {
		heard.Store(true)
		if string(keyword) != "info" {
			return
		}
		failed = failed || strings.HasPrefix(e.ownNote(keyword, rest), "the search failed")
		info := parseInfo(rest, root)
		r.note(info)
		if report != nil {
			report(info)
		}
	})
	r.Elapsed = time.Since(began)
	close(finished)
	supervisor.Wait()
	switch {
	case err != nil:
		return r, err
	case failed:
		return r, e.fail(fmt.Errorf("%w: its device failed during the search", ErrCrash))
	}
	if r.Move, r.Ponder, err = parseBestMove(answer, *root); err != nil {
		return r, e.fail(err)
	}
	return r, nil
}

func (e *Engine) check(game *chess.Game, limits Limits) error {
	switch {
	case game == nil || game.Position().Occupied() == 0:
		return fmt.Errorf("%w: there is no game to search", chess.ErrInvalidPosition)
	case game.Position().IsChess960() && !e.chess960:
		return errors.New("the game is of Chess960, and the engine was not started for that")
	}
	for _, m := range limits.SearchMoves {
		if !game.Position().IsLegal(m) {
			return fmt.Errorf("%w %v among the moves to search", chess.ErrIllegalMove, m)
		}
	}
	return e.err
}

const forever = 100 * 365 * 24 * time.Hour

// supervise sends what a search needs once it has begun, and kills an engine that owes an answer.
func (e *Engine) supervise(ctx context.Context, limits Limits, turn chess.Color, heard *atomic.Bool, finished <-chan struct{}) {
	stop, hit := ctx.Done(), limits.PonderHit
	silence, due := time.NewTicker(e.timeout), time.NewTimer(forever)
	defer silence.Stop()
	defer due.Stop()
	startClock := func() {
		if allowed := cmp.Or(limits.MoveTime, limits.Time[turn]); allowed > 0 && limits.Timeout == 0 {
			due.Reset(allowed + e.timeout)
		}
	}
	if hit == nil {
		startClock()
	}
	for asked := false; ; {
		select {
		case <-finished:
			return
		case <-stop:
			stop, hit = nil, nil
			e.send("stop\n", e.timeout)
			due.Reset(e.timeout)
		case <-hit:
			hit = nil
			e.send("ponderhit\n", e.timeout)
			startClock()
		case <-due.C:
			e.giveUp()
		case <-silence.C:
			isSilent := !heard.Swap(false) && limits.Timeout == 0
			if isSilent && asked {
				e.giveUp()
			} else if isSilent {
				e.pings.Add(1)
				e.send("isready\n", e.timeout)
			}
			asked = isSilent
		}
	}
}

// send cannot wait for ever: an engine that does not read has hung.
func (e *Engine) send(command string, timeout time.Duration) {
	defer time.AfterFunc(timeout, e.giveUp).Stop()
	_, _ = e.process.in.WriteString(command) // the reader finds out
}

func (e *Engine) giveUp() {
	e.hung.Store(true)
	e.process.kill()
}

func commands(game *chess.Game, l Limits) string {
	var b strings.Builder
	if start := game.PositionAt(0); *start == chess.StartPosition() {
		b.WriteString("position startpos")
	} else {
		b.WriteString("position fen " + start.FEN())
	}
	moves := func(keyword string, moves []chess.Move) {
		for _, m := range moves {
			b.WriteString(keyword + " " + m.String())
			keyword = ""
		}
	}
	moves(" moves", game.Moves())
	b.WriteString("\ngo")
	if l.PonderHit != nil {
		b.WriteString(" ponder")
	}
	// A time never rounds down to 0, which engines take for no limit.
	milliseconds := func(d time.Duration) int64 { return max(d.Milliseconds(), int64(min(d, 1)), -int64(max(d, -1))) }
	unlimited := b.Len()
	for _, limit := range []struct {
		keyword string
		value   int64
	}{
		{"wtime", milliseconds(l.Time[chess.White])}, {"btime", milliseconds(l.Time[chess.Black])},
		{"winc", milliseconds(l.Increment[chess.White])}, {"binc", milliseconds(l.Increment[chess.Black])},
		{"movestogo", int64(l.MovesToGo)}, {"movetime", milliseconds(l.MoveTime)}, {"depth", int64(l.Depth)}, {"nodes", l.Nodes}, {"mate", int64(l.Mate)},
	} {
		if limit.value != 0 {
			fmt.Fprintf(&b, " %s %d", limit.keyword, limit.value)
		}
	}
	if b.Len() == unlimited && l.PonderHit == nil {
		b.WriteString(" infinite")
	}
	moves(" searchmoves", l.SearchMoves)
	return b.String() + "\n"
}

// note keeps the last line of each rank. A depth with no score has only been begun.
func (r *Result) note(info Info) {
	nodes, hits, spent := max(r.Nodes, info.Nodes), max(r.TBHits, info.TBHits), max(r.Time, info.Time)
	switch rank := info.MultiPV - 2; {
	case rank < 0 && info.Score.Known:
		info.Depth = cmp.Or(info.Depth, r.Depth)
		if info.PV == nil {
			info.PV = r.PV
		}
		r.Info = info
	case rank < 0 && !r.Score.Known:
		r.Depth = cmp.Or(info.Depth, r.Depth)
	case rank < 0 || !info.Score.Known || info.PV == nil:
	case rank < len(r.Others):
		r.Others[rank] = info
	case rank == len(r.Others) && rank < chess.MaxMoves:
		r.Others = append(r.Others, info)
	}
	r.Nodes, r.TBHits, r.Time = nodes, hits, spent
}

// A MoveError is an answer that is no legal move. It wraps [ErrOutput] and the cause.
type MoveError struct {
	// Text is the engine's own, and may be unfit to print.
	Text string
	Err  error
}

// Error quotes the answer, and says what is wrong with it.
func (e *MoveError) Error() string {
	return fmt.Sprintf("%v: bestmove %s: %v", ErrOutput, text.Quote(e.Text), e.Err)
}

// Unwrap returns [ErrOutput] and the cause.
func (e *MoveError) Unwrap() []error { return []error{ErrOutput, e.Err} }

func parseBestMove(answer []byte, p chess.Position) (move, ponder chess.Move, err error) {
	word, rest := cutWord(answer)
	if len(p.LegalMoves()) == 0 {
		return chess.NoMove, chess.NoMove, nil
	}
	if len(word) == 0 {
		return chess.NoMove, chess.NoMove, fmt.Errorf("%w: bestmove without a move", ErrOutput)
	}
	if move, err = p.ParseUCI(string(word)); err != nil {
		return chess.NoMove, chess.NoMove, &MoveError{string(word), err}
	}
	p.PlayUnchecked(move)
	if keyword, rest := cutWord(rest); string(keyword) == "ponder" {
		word, _ = cutWord(rest)
		ponder, _ = p.ParseUCI(string(word))
	}
	return move, ponder, nil
}
