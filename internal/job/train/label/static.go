package label

import (
	"context"
	"math/rand/v2"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// One game in so many goes on when it is decided, so that won positions are in order too.
const playedOutGames = 8

// A move of the game costs several times what a position off it does.
const straysPerPly = 3

// playStatic is play for a teacher that does not search. The one-ply search makes every move.
func (g *game) playStatic(ctx context.Context) ([]dataset.Record, error) {
	p, maxLead, playsOut := g.opening(), g.rng.IntN(mostMaxLead), g.rng.IntN(playedOutGames) == 0
	if playsOut {
		maxLead *= mostScore / mostMaxLead
	}
	g.quiet = g.quiet[:0]
	for ply, decided := 0, 0; ply < longestGame && p.HalfmoveClock() < stalledPlies && !p.IsInsufficientMaterial(); ply++ {
		g.moves = p.AppendLegalMoves(g.moves[:0])
		if len(g.moves) == 0 {
			break
		}
		g.rng.Shuffle(len(g.moves), func(i, j int) { g.moves[i], g.moves[j] = g.moves[j], g.moves[i] })
		g.visited = append(g.visited[max(len(g.visited)-p.HalfmoveClock(), 0):], p.Hash())
		move, score := g.player.OnePlyMove(&p, g.moves, g.visited, maxLead)
		if !isNoisy(&p, move) {
			g.keep(p)
		}
		for range straysPerPly {
			g.stray(p)
		}
		decided++
		if max(score, -score) < decidedScore {
			decided = 0
		} else if decided > 2*decidedTimes && !playsOut {
			break
		}
		p.PlayUnchecked(move)
	}
	scores, err := g.teacher.Evaluate(ctx, g.quiet)
	for i, score := range scores {
		if p := &g.quiet[i]; max(score, -score) <= mostScore {
			g.records = append(g.records, dataset.Record{Board: p.Packed(), Centipawns: int16(score), Turn: p.Turn()})
		}
	}
	return g.records, err
}

func isNoisy(p *chess.Position, m chess.Move) bool {
	return p.IsCapture(m) || m.Promotion() != chess.NoPieceType
}

// stray leaves the game by a few random moves that hang nothing, as most lines of a search do,
// and keeps the position if no capture gains anything there.
func (g *game) stray(p chess.Position) {
	const mostPlies = 4
	for range 1 + g.rng.IntN(mostPlies) {
		g.moves = p.AppendLegalMoves(g.moves[:0])
		m, ok := safeMove(&p, g.moves, g.rng)
		if !ok {
			return
		}
		p.PlayUnchecked(m)
	}
	for range mostPlies {
		m := winningCapture(&p, g.moves[:0])
		if m == chess.NoMove {
			g.keep(p)
			return
		}
		p.PlayUnchecked(m)
	}
}

func safeMove(p *chess.Position, moves []chess.Move, rng *rand.Rand) (chess.Move, bool) {
	const tries = 4
	for range min(tries, len(moves)) {
		if m := moves[rng.IntN(len(moves))]; p.SEEAtLeast(m, 0) {
			return m, true
		}
	}
	return chess.NoMove, false
}

// winningCapture returns the capture or promotion that gains most by the exchange, if any gains.
func winningCapture(p *chess.Position, room []chess.Move) (best chess.Move) {
	most := 0
	for _, m := range p.AppendLegalCaptures(room) {
		if p.SEEAtLeast(m, most+1) {
			best, most = m, p.SEE(m)
		}
	}
	return best
}

// keep notes a position for the teacher, without the counters that a record lacks.
func (g *game) keep(p chess.Position) {
	if p.InCheck() || g.seen[p.Hash()] {
		return
	}
	g.seen[p.Hash()] = true
	g.quiet = append(g.quiet, withoutClock(&p))
}

func withoutClock(p *chess.Position) chess.Position {
	setup := p.Setup()
	setup.HalfmoveClock = 0
	shown, _ := setup.Position()
	return shown
}
