package label

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/search/modern"
)

// The shape of a game, in plies and centipawns.
const (
	fewestRandomPlies = 2
	mostRandomPlies   = 9
	longestGame       = 240
	// A game ends when the teacher has so often found it decided, or after so many plies without a capture or a pawn move.
	decidedScore = 700
	decidedTimes = 2
	stalledPlies = 30

	// A shallow search blunders early, and its games would all be lopsided. So in each
	// game the side ahead may give back whatever it has beyond a lead that is drawn up to this.
	mostMaxLead = 500
	// nearBest is how much worse than the best any move may be.
	nearBest = 12

	// mostScore keeps out labels that only say "won".
	mostScore = 2500
)

// A game turns one game into records.
type game struct {
	teacher Teacher
	skip    int
	odds    bool
	player  *modern.Searcher // of the plies that are skipped
	rng     *rand.Rand
	seen    map[uint64]bool
	visited []uint64 // since the last capture or pawn move
	records []dataset.Record
	moves   []chess.Move
	quiet   []chess.Position // that wait for a static evaluation
}

// opening makes random moves. One game in eight starts from a shuffled back rank.
func (g *game) opening() chess.Position {
	for {
		p := chess.StartPosition()
		if g.rng.IntN(8) == 0 {
			shuffled, _ := chess.StartPosition960(g.rng.IntN(960))
			p, _ = chess.Setup{Board: shuffled.Packed()}.Position() // without castling, any engine can play it
		}
		moves := p.LegalMoves()
		for n := fewestRandomPlies + g.rng.IntN(mostRandomPlies-fewestRandomPlies+1); n > 0 && len(moves) > 0; n-- {
			p.PlayUnchecked(moves[g.rng.IntN(len(moves))])
			moves = p.LegalMoves()
		}
		if len(moves) > 0 {
			return p
		}
	}
}

// play returns the records of a new game, valid until the next call.
func (g *game) play(ctx context.Context) ([]dataset.Record, error) {
	clear(g.seen)
	g.records, g.visited = g.records[:0], nil
	if g.teacher.IsStatic() {
		return g.playStatic(ctx)
	}
	result, err := g.playOut(ctx)
	for i := range g.records {
		switch r := &g.records[i]; {
		case r.Result == dataset.Unknown || result == chess.Draw:
		case result == winFor(r.Turn):
			r.Result = dataset.Won
		default:
			r.Result = dataset.Lost
		}
	}
	return g.records, err
}

func winFor(c chess.Color) chess.Result {
	if c == chess.White {
		return chess.WhiteWins
	}
	return chess.BlackWins
}

// winByScore is the win of the side that a score for the side to move favours.
func winByScore(p *chess.Position, score int) chess.Result {
	if score > 0 {
		return winFor(p.Turn())
	}
	return winFor(p.Turn().Other())
}

// playOut labels the game's positions as drawn, and returns how it really ends.
func (g *game) playOut(ctx context.Context) (chess.Result, error) {
	p, maxLead, decided := g.opening(), g.rng.IntN(mostMaxLead), 0
	for ply, wait := 0, g.rng.IntN(g.skip+1); ply < longestGame && p.HalfmoveClock() < stalledPlies; ply++ {
		if p.IsCheckmate() {
			return winFor(p.Turn().Other()), nil
		}
		if p.IsInsufficientMaterial() || p.IsStalemate() {
			break
		}
		g.visited = append(g.visited[max(len(g.visited)-p.HalfmoveClock(), 0):], p.Hash())
		// Positions a ply apart teach nearly the same, so the teacher sees only some.
		wait--
		if wait >= 0 {
			g.moves = p.AppendLegalQuiets(p.AppendLegalCaptures(g.moves[:0]))
			move, _ := g.player.OnePlyMove(&p, g.moves, g.visited, math.MaxInt)
			p.PlayUnchecked(move)
			continue
		}
		wait = g.skip/2 + g.rng.IntN(g.skip+1)

		// A record has no counters, so its label must not depend on them.
		shown := withoutClock(&p)
		lines, err := g.teacher.Search(ctx, &shown)
		if err != nil {
			return chess.Draw, err
		}
		move, score := g.choose(lines, maxLead), lines[0].Centipawns
		if lines[0].Mate {
			return winByScore(&p, score), nil
		}
		for _, line := range lines {
			g.label(p, line, dataset.Drawn)
		}
		if g.odds {
			if err := g.labelAtOdds(ctx, shown.Setup()); err != nil {
				return chess.Draw, err
			}
		}
		decided++
		if max(score, -score) < decidedScore {
			decided = 0
		} else if decided == decidedTimes {
			return winByScore(&p, score), nil
		}
		p.PlayUnchecked(move)
	}
	return chess.Draw, nil
}

// labelAtOdds labels the position with a man or two taken off. In a game,
// lost material mostly has compensation, so a simple evaluation would learn to undervalue it.
func (g *game) labelAtOdds(ctx context.Context, setup chess.Setup) error {
	setup.CastlingRooks, setup.PassedSquare = 0, 0
	for taken, wanted, tries := 0, 1+g.rng.IntN(2), 0; taken < wanted && tries < 100; tries++ {
		s := chess.Square(g.rng.IntN(64))
		if man := setup.Board.At(s).Type(); man != chess.NoPieceType && man != chess.King {
			setup.Board.Set(s, chess.NoPiece)
			taken++
		}
	}
	p, invalid := setup.Position()
	if invalid != nil || p.IsInsufficientMaterial() || len(p.LegalMoves()) == 0 {
		return nil // a king is now exposed, or the game is over
	}
	lines, err := g.teacher.Search(ctx, &p)
	for _, line := range lines {
		g.label(p, line, dataset.Unknown)
	}
	return err
}

// choose picks evenly among the moves that are good enough.
func (g *game) choose(lines []Line, maxLead int) chess.Move {
	floor, good := min(lines[0].Centipawns-nearBest, maxLead), 1
	for good < len(lines) && !lines[good].Mate && lines[good].Centipawns >= floor {
		good++
	}
	return lines[g.rng.IntN(good)].Moves[0]
}

// label gives the line's score to the first quiet position along it: one that is not
// in check, and from which the line does not go on by capture, promotion or check.
func (g *game) label(p chess.Position, line Line, result dataset.Result) {
	if line.Mate || max(line.Centipawns, -line.Centipawns) > mostScore {
		return
	}
	score := -line.Centipawns
	p.PlayUnchecked(line.Moves[0])
	for _, m := range line.Moves[1:] {
		next := p
		next.PlayUnchecked(m)
		if !p.InCheck() && !p.IsCapture(m) && m.Promotion() == chess.NoPieceType && !next.InCheck() {
			break
		}
		p, score = next, -score
	}
	if !p.InCheck() && !g.seen[p.Hash()] {
		g.seen[p.Hash()] = true
		g.records = append(g.records, dataset.Record{Board: p.Packed(), Centipawns: int16(score), Turn: p.Turn(), Result: result})
	}
}
