package chess

import (
	"strconv"
	"strings"
)

// ParseFEN reads a position in Forsyth-Edwards notation.
//
// Spacing is free, and the fields after the side to move may be left off the
// end. Castling letters come in any order, also as rook files (Shredder-FEN).
// [Setup.Position] says what is accepted and what is dropped. The error wraps
// [ErrInvalidPosition] and names the cause.
//
// The position is of standard chess, unless the castling rights of both sides all
// fit one Chess960 start position and not the standard one, or name rook files
// that only Chess960 has. Rights that could as well be stale ones of standard
// chess are an error.
func ParseFEN(fen string) (Position, error) { return parseFEN(fen, false) }

// ParseFEN960 is like [ParseFEN], but always reads Chess960, in X-FEN or Shredder-FEN.
func ParseFEN960(fen string) (Position, error) { return parseFEN(fen, true) }

func parseFEN(fen string, chess960 bool) (Position, error) {
	fields := [6]string{2: "-", 3: "-", 4: "0", 5: "1"}
	n := 0
	for field := range strings.FieldsSeq(fen) {
		if n == len(fields) {
			return Position{}, invalid("unexpected %s after the move number", quote(field))
		}
		fields[n] = field
		n++
	}
	if n == 0 {
		return Position{}, invalid("the FEN is empty")
	}

	s := Setup{Chess960: chess960}
	err := parseBoard(&s.Board, fields[0])
	if err != nil {
		return Position{}, err
	}
	switch fields[1] {
	case "w", "W":
	case "b", "B":
		s.Turn = Black
	case "":
		return Position{}, invalid("the side to move (w or b) is missing")
	default:
		return Position{}, invalid("the side to move is %s, not w or b", quote(fields[1]))
	}
	if err = s.parseCastling(fields[2]); err != nil {
		return Position{}, err
	}
	if s.PassedSquare = squareNamed(fields[3]); s.PassedSquare == NoSquare && fields[3] != "-" {
		return Position{}, invalid("the en-passant field %s is not a square or -", quote(fields[3]))
	}
	if s.HalfmoveClock, err = strconv.Atoi(fields[4]); err != nil {
		return Position{}, invalid("the halfmove clock %s is not a number of plies", quote(fields[4]))
	}
	if s.FullmoveNumber, err = strconv.Atoi(fields[5]); err != nil {
		return Position{}, invalid("the move number %s is not a number of moves", quote(fields[5]))
	}
	return s.Position()
}

func parseBoard(board *Packed, field string) error {
	field = strings.TrimSuffix(field, "/")
	if ranks := strings.Count(field, "/") + 1; ranks != 8 {
		return invalid("the board %s needs 8 ranks but has %d", quote(field), ranks)
	}
	rank := 7
	for row := range strings.SplitSeq(field, "/") {
		file := 0
		for _, r := range row {
			if r >= '1' && r <= '8' {
				file += int(r - '0')
				continue
			}
			if r > 'z' || pieceOfLetter(byte(r)) == NoPiece {
				return invalid("%q on rank %d is not a piece letter", r, rank+1)
			}
			board.Set(NewSquare(file, rank), pieceOfLetter(byte(r)))
			file++
		}
		if file != 8 {
			return invalid("rank %d needs 8 squares but has %d", rank+1, file)
		}
		rank--
	}
	return nil
}

// FEN returns the position in Forsyth-Edwards notation, with an en-passant square
// only if the capture is legal. Chess960 comes as X-FEN: KQkq for the outermost
// rooks, and otherwise the rook's file.
func (p *Position) FEN() string {
	text := make([]byte, 0, 96)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.board[NewSquare(file, rank)]; {
			case piece != NoPiece:
				text = append(text, pieceLetters[piece])
			case file > 0 && p.board[NewSquare(file-1, rank)] == NoPiece:
				text[len(text)-1]++
			default:
				text = append(text, '1')
			}
		}
		text = append(text, '/')
	}
	text = append(text[:len(text)-1], ' ', "wb"[p.turn], ' ')
	text = p.appendCastling(text)
	text = append(append(text, ' '), p.EnPassant().String()...)
	text = strconv.AppendInt(append(text, ' '), int64(p.halfmove), 10)
	text = strconv.AppendInt(append(text, ' '), int64(p.fullmove), 10)
	return string(text)
}

// ExplicitFEN is like [Position.FEN], but names the rooks' files (Shredder-FEN) where
// [ParseFEN] could take the castling rights of Chess960 for stale ones.
func (p *Position) ExplicitFEN() string {
	fen := p.FEN()
	if !p.chess960 || p.castling == 0 {
		return fen
	}
	if again, err := ParseFEN(fen); err == nil && again.castling == p.castling {
		return fen
	}
	fields := strings.Fields(fen)
	fields[2] = fileLetters(p.castling)
	return strings.Join(fields, " ")
}

func (p *Position) appendCastling(text []byte) []byte {
	if p.castling == 0 {
		return append(text, '-')
	}
	for c := White; c <= Black; c++ {
		rooks := p.Pieces(c, Rook) & backRank(c)
		for rights := p.castling & rooks; rights != 0; rights ^= rights.last().bit() {
			rook := rights.last()
			letter := 'A' + byte(rook.File())
			if rook > p.King(c) && rook == rooks.last() {
				letter = 'K'
			} else if rook < p.King(c) && rook == rooks.First() {
				letter = 'Q'
			}
			text = append(text, letter+byte(c)*('a'-'A'))
		}
	}
	return text
}
