package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/base/text"
)

// Rules are what the referee goes by, beyond the laws of chess.
type Rules struct {
	Chess960 bool       `json:"chess960"`
	Draw     DrawRule   `json:"draw"`
	Resign   ResignRule `json:"resign"`
	// SyzygyPath, unless empty, has the tablebases by which a game ends as soon as they cover it.
	SyzygyPath string `json:"syzygy_path,omitzero"`
	tables     *syzygy.Tablebase
	// Margin is how far a move may overstep its time.
	Margin time.Duration `json:"margin"`
	// Timeout is how long an engine may take over anything that no clock limits.
	Timeout time.Duration `json:"-"`
}

// Open reads the files that the rules need.
func (r *Rules) Open() (err error) {
	if r.SyzygyPath != "" {
		r.tables, err = syzygy.Open(r.SyzygyPath)
	}
	return err
}

// A Fault is a way to lose other than over the board.
type Fault string

// The faults.
const (
	Crash       Fault = "crash"
	Hang        Fault = "hang"
	TimeLoss    Fault = "time_loss"
	IllegalMove Fault = "illegal_move" // or output that is no move
)

const (
	// hangGrace is how long after its flag has fallen a silent engine counts as hung.
	hangGrace = 2 * time.Second
	// signalDelay is time for a signal to reach us that has already killed an engine, as
	// when the computer shuts down.
	signalDelay = 50 * time.Millisecond
)

// A Game is a finished game. Its arrays are by colour.
type Game struct {
	Names  [2]string
	Limits [2]Limits
	Began  time.Time
	// Board has all the moves, and Replies go with those after the opening.
	Board   *chess.Game
	Replies []uci.Result

	Result      chess.Result
	Reason      string
	Adjudicated bool
	Fault       Fault // or ""
	Culprit     chess.Color
}

// Play plays one game. An engine's fault is a result, not an error. An error means that
// there is no game to count: ctx has ended, or an engine cannot be started.
func Play(ctx context.Context, white, black *Player, opening Opening, rules Rules) (*Game, error) {
	board, err := opening.play(rules.Chess960)
	if err != nil {
		return nil, err
	}
	r := &referee{Game: Game{Board: board, Began: time.Now()}, rules: rules, players: [2]*Player{white, black}}
	for side, p := range r.players {
		if err := p.start(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		r.Names[side], r.Limits[side], r.clocks[side] = p.name, p.spec.Limits, newClock(p.spec.Limits)
	}
	r.run()
	if r.err != nil {
		return nil, r.err
	}
	if r.Fault == Crash {
		time.Sleep(signalDelay)
	}
	if err := ctx.Err(); err != nil {
		white.Close()
		black.Close()
		return nil, err
	}
	if r.Fault != "" {
		r.players[r.Culprit].Close()
	}
	return &r.Game, nil
}

type referee struct {
	Game
	rules   Rules
	players [2]*Player
	clocks  [2]clock
	err     error // the referee's own
}

func (r *referee) run() {
	for side, p := range r.players {
		if err := p.engine.NewGame(); err != nil {
			r.failed(chess.Color(side), err)
			return
		}
	}
	for r.Result == chess.NoResult && r.err == nil {
		r.move()
	}
}

func (r *referee) move() {
	side := r.Board.Position().Turn()
	player := r.players[side]
	// The end of the match kills the engine, so there is no search to stop.
	reply, err := player.engine.Search(context.Background(), r.Board, r.limits(side), nil)
	if player.spec.countsChipTime() {
		reply.Elapsed = reply.Time
	}
	bad, isBadMove := errors.AsType[*uci.MoveError](err)
	switch allowed, timed := r.clocks[side].allowance(); {
	case err != nil && !isBadMove:
		r.failed(side, err)
	case timed && reply.Elapsed > allowed+r.rules.Margin:
		r.flagFell(side, reply.Elapsed-allowed)
	case errors.Is(err, chess.ErrMalformedMove):
		r.forfeit(side, IllegalMove, "played a malformed move: "+text.Quote(bad.Text))
	case isBadMove:
		r.forfeit(side, IllegalMove, "played an illegal move: "+text.Quote(bad.Text))
	default:
		r.err = r.Board.Play(reply.Move)
		r.clocks[side].charge(reply.Elapsed)
		reply.PV, reply.Others = nil, nil
		r.Replies = append(r.Replies, reply)
		r.judge(side)
	}
}

func (r *referee) limits(side chess.Color) uci.Limits {
	ours, theirs := &r.clocks[side], &r.clocks[side.Other()]
	// Only an engine with a clock hears of clocks, and then it expects two.
	if ours.Clock.Time == 0 || theirs.Clock.Time == 0 {
		theirs = ours
	}
	l := uci.Limits{MovesToGo: ours.movesToGo(), MoveTime: ours.MoveTime, Depth: ours.Depth, Nodes: ours.Nodes, Timeout: cmp.Or(r.rules.Timeout, time.Minute)}
	l.Time[side], l.Increment[side] = ours.left, ours.Clock.Increment
	l.Time[side.Other()], l.Increment[side.Other()] = theirs.left, theirs.Clock.Increment
	if allowed, timed := ours.allowance(); timed && !r.players[side].spec.countsChipTime() {
		l.Timeout = allowed + r.rules.Margin + hangGrace
	}
	return l
}

// judge ends the game, if the move just made has ended it.
func (r *referee) judge(mover chess.Color) {
	if r.Board.ClaimableDraw() != chess.NoReason {
		_ = r.Board.ClaimDraw() // it has just been found valid
	}
	switch outcome := r.Board.Outcome(); {
	case outcome.Reason == chess.Checkmate:
		r.Result, r.Reason = outcome.Result, mover.String()+" mates"
	case outcome.Over():
		r.Result, r.Reason = outcome.Result, "Draw by "+outcome.Reason.String()
	case r.rules.Resign.Lost(r.Replies):
		r.Result, r.Reason, r.Adjudicated = lossFor(mover), mover.Other().String()+" wins by adjudication", true
	case r.rules.Draw.Drawn(r.Replies, r.Board.Position().FullmoveNumber()):
		r.Result, r.Reason, r.Adjudicated = chess.Draw, "Draw by adjudication", true
	case r.rules.tables != nil && r.Board.Position().HalfmoveClock() == 0: // only then does WDL tell of the fifty-move rule
		r.consultTables(mover)
	}
}

func (r *referee) consultTables(mover chess.Color) {
	switch result, err := r.rules.tables.WDL(r.Board.Position()); {
	case errors.Is(err, syzygy.ErrNoTable):
		return
	case err != nil:
		r.err = err
	case result == syzygy.Win:
		r.Result, r.Reason = lossFor(mover), mover.Other().String()+" wins by the tablebases"
	case result == syzygy.Loss:
		r.Result, r.Reason = lossFor(mover.Other()), mover.String()+" wins by the tablebases"
	default:
		r.Result, r.Reason = chess.Draw, "Draw by the tablebases"
	}
	r.Adjudicated = true
}

func (r *referee) failed(side chess.Color, err error) {
	switch {
	case errors.Is(err, uci.ErrHang):
		r.forfeit(side, Hang, err.Error())
	case errors.Is(err, uci.ErrOutput):
		r.forfeit(side, IllegalMove, "gave "+err.Error())
	default:
		r.forfeit(side, Crash, err.Error())
	}
}

func (r *referee) flagFell(side chess.Color, over time.Duration) {
	r.forfeit(side, TimeLoss, fmt.Sprintf("overstepped its time by %v", over.Round(time.Millisecond)))
	if r.Board.RunOutOfTime(side) == nil && r.Board.Outcome().Result == chess.Draw {
		r.Result, r.Reason = chess.Draw, fmt.Sprintf("%s, but %v cannot mate", r.Reason, side.Other())
	}
}

func (r *referee) forfeit(side chess.Color, fault Fault, what string) {
	r.Result, r.Reason, r.Fault, r.Culprit = lossFor(side), side.String()+" "+what, fault, side
}

func lossFor(side chess.Color) chess.Result {
	if side == chess.White {
		return chess.BlackWins
	}
	return chess.WhiteWins
}
