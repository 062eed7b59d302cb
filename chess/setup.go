package chess

import "fmt"

// maxCounter keeps the move counters far from overflow.
const maxCounter = 1_000_000_000

// Setup is a position taken apart, unchecked and free to change: what a board
// editor or a file holds.
type Setup struct {
	Board Packed
	Turn  Color
	// CastlingRooks are the rooks that may still castle.
	CastlingRooks Bitboard
	// PassedSquare is the square that a pawn has just passed with a double step.
	// Any square where none can have, such as the zero value, means none.
	PassedSquare   Square
	HalfmoveClock  int
	FullmoveNumber int // 0 is read as 1
	Chess960       bool
}

// Setup takes the position apart. [Setup.Position] puts it together again.
func (p *Position) Setup() Setup {
	return Setup{
		Board:          p.Packed(),
		Turn:           p.turn,
		CastlingRooks:  p.castling,
		PassedSquare:   p.PassedSquare(),
		HalfmoveClock:  p.HalfmoveClock(),
		FullmoveNumber: p.FullmoveNumber(),
		Chess960:       p.chess960,
	}
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidPosition, fmt.Sprintf(format, args...))
}

// Position checks the setup. It accepts whatever the rules can play from, even
// if no game could reach it: one king and at most 16 men and 8 pawns a side, no
// pawn on a back rank, and the waiting side not in check. Castling rights and a
// passed square that the board contradicts are dropped.
func (s Setup) Position() (Position, error) {
	switch {
	case s.Turn > Black:
		return Position{}, invalid("the side to move is neither White nor Black")
	case s.HalfmoveClock < 0 || s.HalfmoveClock > maxCounter:
		return Position{}, invalid("the halfmove clock %d is not between 0 and %d", s.HalfmoveClock, maxCounter)
	case s.FullmoveNumber < 0 || s.FullmoveNumber > maxCounter:
		return Position{}, invalid("the move number %d is not between 1 and %d", s.FullmoveNumber, maxCounter)
	}
	p := Position{turn: s.Turn, halfmove: int32(s.HalfmoveClock), fullmove: int32(max(s.FullmoveNumber, 1)), chess960: s.Chess960}
	for square := A1; square <= H8; square++ {
		if piece := s.Board.At(square); piece.Type() >= Pawn && piece.Type() <= King {
			p.put(square, piece)
		} else if piece != NoPiece {
			return Position{}, invalid("code %d on %v is not a piece", piece, square)
		}
	}
	if err := p.checkBoard(); err != nil {
		return Position{}, err
	}

	p.checkers = p.attackersOf(p.King(p.turn), p.turn.Other(), p.Occupied())
	p.castling = p.possibleCastling(White, s.CastlingRooks) | p.possibleCastling(Black, s.CastlingRooks)
	p.hash ^= castlingKey(p.castling) ^ blackKey*uint64(p.turn)
	if p.canHavePassed(s.PassedSquare) {
		p.setPassed(s.PassedSquare)
	}
	return p, nil
}

// Mirror returns the same position for the other side: the ranks are reversed and the colours
// swapped, with the turn and all rights.
func (p *Position) Mirror() Position {
	s := p.Setup()
	s.Board, s.Turn, s.CastlingRooks, s.PassedSquare = Packed{}, s.Turn.Other(), s.CastlingRooks.Mirror(), s.PassedSquare^56
	for square := range p.Occupied().Squares() {
		piece := p.board[square]
		s.Board.Set(square^56, NewPiece(piece.Color().Other(), piece.Type()))
	}
	mirrored, _ := s.Position() // only the empty board fails, and that is its own mirror
	return mirrored
}

func (p *Position) checkBoard() error {
	for c := White; c <= Black; c++ {
		switch kings, pawns, men := p.Pieces(c, King).Count(), p.Pieces(c, Pawn).Count(), p.ByColor(c).Count(); {
		case kings == 0:
			return invalid("%v has no king", c)
		case kings > 1:
			return invalid("%v has %d kings", c, kings)
		case pawns > 8:
			return invalid("%v has %d pawns, more than 8", c, pawns)
		case men > 16:
			return invalid("%v has %d men, more than 16", c, men)
		}
	}
	if stray := p.byType[Pawn] & (Rank1 | Rank8); stray != 0 {
		return invalid("a pawn cannot stand on %v", stray.First())
	}
	if waiting := p.turn.Other(); p.attackersOf(p.King(waiting), p.turn, p.Occupied()) != 0 {
		return invalid("%v is in check, but it is %v's move", waiting, p.turn)
	}
	return nil
}

// possibleCastling keeps those of the claimed rooks with which c could castle:
// at most the outermost on each wing.
func (p *Position) possibleCastling(c Color, claimed Bitboard) Bitboard {
	king := p.Pieces(c, King) & backRank(c)
	rooks := claimed & p.Pieces(c, Rook) & backRank(c)
	if !p.chess960 {
		king &= E1.bit() | E8.bit()
		rooks &= FileA | FileH
	}
	if king == 0 {
		return 0
	}
	return (rooks & (king - 1)).First().Bitboard() | (rooks &^ (king - 1)).last().Bitboard()
}

func (p *Position) canHavePassed(s Square) bool {
	them := p.turn.Other()
	passed := s.Bitboard() & thirdRank(them)
	return passed.forward(them)&p.Pieces(them, Pawn) != 0 && (passed|passed.forward(p.turn))&p.Occupied() == 0
}

// backRankSetup is the start of a game with that order of pieces.
func backRankSetup(order [8]PieceType) Setup {
	s := Setup{CastlingRooks: Rank1 | Rank8}
	for file, t := range order {
		s.Board.Set(NewSquare(file, 0), NewPiece(White, t))
		s.Board.Set(NewSquare(file, 1), NewPiece(White, Pawn))
		s.Board.Set(NewSquare(file, 6), NewPiece(Black, Pawn))
		s.Board.Set(NewSquare(file, 7), NewPiece(Black, t))
	}
	return s
}

// StartPosition960 returns the Chess960 start position with Scharnagl's number
// n, from 0 to 959. Number 518 has the standard order.
func StartPosition960(n int) (Position, error) {
	if n < 0 || n > 959 {
		return Position{}, invalid("Chess960 start positions are numbered 0 to 959, not %d", n)
	}
	var order [8]PieceType
	place := func(t PieceType, skip int) { // on the first free file after skip free ones
		for file := range order {
			if order[file] == NoPieceType {
				skip--
				if skip < 0 {
					order[file] = t
					return
				}
			}
		}
	}
	order[n%4*2+1], order[n/4%4*2] = Bishop, Bishop
	place(Queen, n/16%6)
	knights := [10][2]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}[n/96]
	place(Knight, knights[1])
	place(Knight, knights[0])
	for _, t := range []PieceType{Rook, King, Rook} {
		place(t, 0)
	}
	s := backRankSetup(order)
	s.Chess960 = true
	return s.Position()
}
