package modern

import "github.com/gatechess/gatechess/chess"

// The network counts material better than it sees a mating attack. So where the side that
// is well ahead has a cornered king, neither side's moves are pruned by the evaluation.

// isCornered reports whether a side's king has as many attacked squares around it as free ones.
func isCornered(p *chess.Position, side chess.Color, attacked chess.Bitboard) bool {
	const mostFlights = 3
	ring, heavy := chess.KingAttacks(p.King(side)), p.ByType(chess.Queen)|p.ByType(chess.Rook)
	return heavy&p.ByColor(side.Other()) != 0 && (ring&attacked).Count() >= min((ring&^attacked&^p.ByColor(side)).Count(), mostFlights)
}

// defending reports whether the side to move may have taken a sacrifice.
func (n *node) defending() bool {
	return n.depth <= dangerDepth && n.eval > n.beta+sacrificeMargin && isCornered(&n.position, n.position.Turn(), n.threats)
}

// isAttacking reports whether the side to move may have made one.
func (n *node) isAttacking() bool {
	return n.ply > 0 && n.eval < n.alpha-sacrificeMargin && isCornered(&n.position, n.position.Turn().Other(), n.before.threats)
}

// givesCheck sees only direct checks by a piece.
func givesCheck(p *chess.Position, m chess.Move) bool {
	t := p.PieceAt(m.From()).Type()
	return t != chess.King && chess.PieceAttacks(t, p.King(p.Turn().Other()), p.Occupied()).Has(m.To())
}
