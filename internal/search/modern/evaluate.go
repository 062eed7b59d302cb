package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/ending"
)

// The network is unsure how far a won position is ahead. Material beyond what wins is
// added to it, so that the search does not give pieces away for a simpler ending.
const (
	wonScore       = 1200
	winningLead    = 500 // in centipawns of material
	scorePerExcess = 4
)

// rawEval is the score of the frame's position by itself, as the transposition table keeps it.
func (w *worker) rawEval(f *frame) int {
	p := &f.position
	if hasBareKing(p) {
		if ending.IsDrawn(p) {
			return draw
		}
		if score, known := bareKing(p); known {
			return score
		}
	}
	score := w.network.Evaluate(f.ply) + tempo
	if score > wonScore {
		score += min(excess(p, p.Turn()), (score-wonScore)*scorePerExcess)
	} else if score < -wonScore {
		score -= min(excess(p, p.Turn().Other()), (-score-wonScore)*scorePerExcess)
	}
	return min(max(score, -mostEval), mostEval)
}

func excess(p *chess.Position, side chess.Color) int {
	lead := 0
	for t := chess.Pawn; t <= chess.Queen; t++ {
		lead += t.Value() * (p.Pieces(side, t).Count() - p.Pieces(side.Other(), t).Count())
	}
	return max(lead-winningLead, 0) * scorePerExcess
}

func hasBareKing(p *chess.Position) bool {
	white, black := p.ByColor(chess.White), p.ByColor(chess.Black)
	return white&(white-1) == 0 || black&(black-1) == 0
}

// evaluate returns the raw evaluation, which the transposition table may know, and sets the
// frame's static one from it.
func (w *worker) evaluate(f *frame, ttEntry entry) (raw int) {
	f.correction = w.correction(f) // first, so that its loads overlap the network's work
	raw = ttEntry.eval()
	if ttEntry == 0 || raw == noScore {
		raw = w.rawEval(f)
	}
	if hasBareKing(&f.position) && (raw == draw || f.position.ByType(chess.Pawn) == 0) { // it is known, not guessed
		f.eval, f.correction = raw, 0
		return raw
	}
	// An advantage that makes no progress fades, as the fifty-move rule comes nearer.
	f.eval = raw*(fadePlies-min(f.position.HalfmoveClock(), 100))/fadePlies + f.correction
	if w.noise > 0 {
		f.eval += w.noiseOf(f.position.Hash())
	}
	return raw
}

// bareKing scores a lone king against men that can force mate. The network says that
// those are won, but not which way the mate lies.
func bareKing(p *chess.Position) (score int, known bool) {
	const (
		darkSquares          = 0xaa55aa55aa55aa55
		easyMate, hardMate   = 3000, 2000
		edgeStep, cornerStep = 60, 200
		kingStep, knightStep = 40, 8
	)
	strong := chess.White
	if p.ByColor(chess.White).Count() == 1 {
		strong = chess.Black
	}
	king, prey := p.King(strong), p.King(strong.Other())
	bishops, knights := p.ByType(chess.Bishop), p.ByType(chess.Knight)
	switch bothColours := bishops&darkSquares != 0 && bishops&^darkSquares != 0; {
	case p.ByType(chess.Queen)|p.ByType(chess.Rook) != 0 || bothColours:
		score = easyMate + edgeStep*(fromCentre(prey.File())+fromCentre(prey.Rank()))
	case bishops != 0 && knights != 0:
		// Mate needs a corner of the bishop's colour: far from the other long diagonal.
		file := prey.File()
		if bishops&darkSquares != 0 {
			file = 7 - file
		}
		score = hardMate + cornerStep*distance(file, prey.Rank()) - knightStep*steps(knights.First(), prey)
	default:
		return draw, p.ByType(chess.Pawn) == 0 && knights.Count() < 3
	}
	score = min(score+excess(p, strong)-kingStep*steps(king, prey), mostEval)
	if p.Turn() != strong {
		score = -score
	}
	return score, true
}

func distance(a, b int) int   { return abs(a - b) }
func fromCentre(line int) int { return distance(2*line, 7) / 2 }

// steps is the distance along ranks and files.
func steps(a, b chess.Square) int { return distance(a.File(), b.File()) + distance(a.Rank(), b.Rank()) }
