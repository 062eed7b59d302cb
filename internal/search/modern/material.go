package modern

import "github.com/gatechess/gatechess/chess"

// victim returns what a move takes, if anything.
func victim(p *chess.Position, m chess.Move) chess.PieceType {
	switch {
	case m.IsEnPassant():
		return chess.Pawn
	case m.IsCastling():
		return chess.NoPieceType
	}
	return p.PieceAt(m.To()).Type()
}

// gainOf returns what a move adds to the mover's lead in material.
func gainOf(p *chess.Position, m chess.Move) int {
	return victim(p, m).Value() + m.Promotion().Value()
}

// isNoisy reports whether a move changes the material.
func isNoisy(p *chess.Position, m chess.Move) bool {
	return p.IsCapture(m) || m.Promotion() != chess.NoPieceType
}
