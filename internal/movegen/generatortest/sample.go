package generatortest

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

func (w *walker) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *walker) pick(moves []chess.Move) chess.Move {
	if len(moves) == 0 {
		return chess.NoMove
	}
	return moves[w.rng.IntN(len(moves))]
}

func isSpecial(m chess.Move) bool {
	return m.IsCastling() || m.IsEnPassant() || m.Promotion() != chess.NoPieceType
}

// randomRequest is any request that is allowed at ply. At ply 0 its scope is All.
func (w *walker) randomRequest(p *chess.Position, ply int) movegen.Request {
	r := movegen.Request{LeastValuable: w.oneIn(2), ChecksFirst: w.oneIn(2)}
	if ply > 0 && w.oneIn(3) {
		r.Scope = movegen.Captures + movegen.Scope(w.rng.IntN(2))
	}
	if w.oneIn(2) {
		r.Hash = w.pick(p.LegalMoves())
	}
	if w.oneIn(3) {
		r.Killer = w.pick(p.LegalMoves())
	} else if w.oneIn(2) {
		r.Killer = w.pick(w.foreignMoves(p))
	}
	return r
}

// legalSample returns every special move of p, and a few others.
func (w *walker) legalSample(p *chess.Position) (sample []chess.Move) {
	moves := p.LegalMoves()
	for _, m := range moves {
		if isSpecial(m) || w.rng.IntN(len(moves)) < 4 {
			sample = append(sample, m)
		}
	}
	return sample
}

// foreignMoves returns moves that are legal in some position and look as if they
// might be in p. Most are not: the path is blocked, the king is left in check, or
// the squares are right and the kind of move is wrong.
func (w *walker) foreignMoves(p *chess.Position) []chess.Move {
	moves := []chess.Move{
		chess.NewCastling(chess.E1, chess.G1), chess.NewCastling(chess.E1, chess.C1),
		chess.NewCastling(chess.E8, chess.G8), chess.NewCastling(chess.E8, chess.C8),
	}
	for _, m := range p.LegalMoves() {
		if isSpecial(m) && m.From() != m.To() {
			moves = append(moves, chess.NewMove(m.From(), m.To()))
		}
	}
	us := p.Turn()
	for from := range p.Occupied().Squares() {
		if !p.ByColor(us).Has(from) && !w.oneIn(8) {
			continue
		}
		reach := reachOnEmptyBoard(p.PieceAt(from), from)
		for to := range reach.Squares() {
			if w.rng.IntN(reach.Count()) < 2 {
				moves = append(moves, chess.NewMove(from, to))
			}
		}
		// Whatever stands there, a pawn in its place could have made these.
		ahead := reachOnEmptyBoard(chess.NewPiece(us, chess.Pawn), from)
		for to := range ahead.Squares() {
			switch rank := from.Rank() ^ 7*int(us); {
			case rank == 6:
				moves = append(moves, chess.NewPromotion(from, to, chess.Knight+chess.PieceType(w.rng.IntN(4))))
			case rank == 4 && to.File() != from.File():
				moves = append(moves, chess.NewEnPassant(from, to))
			}
		}
	}
	return moves
}

func reachOnEmptyBoard(piece chess.Piece, from chess.Square) chess.Bitboard {
	switch piece.Type() {
	case chess.Pawn:
		step := 1 - 2*int(piece.Color())
		return chess.PawnAttacks(piece.Color(), from) |
			chess.NewSquare(from.File(), from.Rank()+step).Bitboard() |
			chess.NewSquare(from.File(), from.Rank()+2*step).Bitboard()
	case chess.Knight:
		return chess.KnightAttacks(from)
	case chess.Bishop:
		return chess.BishopAttacks(from, 0)
	case chess.Rook:
		return chess.RookAttacks(from, 0)
	case chess.Queen:
		return chess.BishopAttacks(from, 0) | chess.RookAttacks(from, 0)
	}
	return chess.KingAttacks(from)
}
