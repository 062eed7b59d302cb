package modern

import "github.com/gatechess/gatechess/chess"

// isDraw reports whether the rules end the line. Inside the tree one repetition is
// enough, since whoever can force it once can force it again.
func (w *worker) isDraw(f *frame) bool {
	const fiftyMoves = 100
	p := &f.position
	if p.HalfmoveClock() >= fiftyMoves {
		return !p.IsCheckmate()
	}
	seen := false
	for back := 4; back <= f.reversible; back += 2 {
		if w.keys[w.rootKey+f.ply-back] == p.Hash() {
			if back < f.ply || seen {
				return true
			}
			seen = true
		}
	}
	return p.ByType(chess.Pawn) == 0 && p.IsInsufficientMaterial()
}

// upcomingRepetition reports whether the side to move has a draw in one move, which pruning would
// otherwise hide: back to a position in the tree, or to one that the game has had twice. The move
// becomes the frame's line.
func (w *worker) upcomingRepetition(f *frame) bool {
	earlier := f.before
	for back := 3; back <= min(f.reversible, f.ply-1); back += 2 {
		if earlier = earlier.before.before; f.leadsTo(&earlier.position) {
			return true
		}
	}
	for i := range w.repeated {
		if f.reversible >= f.ply && f.leadsTo(&w.repeated[i]) {
			return true
		}
	}
	return false
}

func (f *frame) leadsTo(earlier *chess.Position) bool {
	p := &f.position
	if them := p.Turn().Other(); earlier.ByColor(them) != p.ByColor(them) {
		return false
	}
	us, was := p.ByColor(p.Turn()), earlier.ByColor(p.Turn())
	from, to := us&^was, was&^us
	m := chess.NewMove(from.First(), to.First())
	if from == 0 || from&(from-1) != 0 || !p.IsLegal(m) {
		return false
	}
	next := *p
	next.PlayUnchecked(m)
	if next.Hash() != earlier.Hash() {
		return false
	}
	f.pv.moves[0], f.pv.length = m, 1
	return true
}
