package chess

import (
	"fmt"
	"strings"
)

// SAN returns m in standard algebraic notation, such as "Nbd7", "exd8=Q+" or
// "O-O". An illegal move has none, and comes back in UCI notation.
func (p *Position) SAN(m Move) string {
	if !p.IsLegal(m) {
		return m.String()
	}
	from, to := m.From(), m.To()
	text := make([]byte, 0, 8)
	switch t := p.board[from].Type(); {
	case m.IsCastling() && to > from:
		text = append(text, "O-O"...)
	case m.IsCastling():
		text = append(text, "O-O-O"...)
	default:
		if t != Pawn {
			text = p.appendOrigin(append(text, pieceLetters[t]), m)
		} else if p.IsCapture(m) {
			text = append(text, 'a'+byte(from.File()))
		}
		if p.IsCapture(m) {
			text = append(text, 'x')
		}
		text = to.appendName(text)
		if m.Promotion() != NoPieceType {
			text = append(text, '=', pieceLetters[m.Promotion()])
		}
	}
	after := *p
	after.PlayUnchecked(m)
	if after.IsCheckmate() {
		text = append(text, '#')
	} else if after.InCheck() {
		text = append(text, '+')
	}
	return string(text)
}

// appendOrigin appends as much of m's source as tells it from the same move by
// another piece of the kind.
func (p *Position) appendOrigin(text []byte, m Move) []byte {
	from, to := m.From(), m.To()
	t := p.board[from].Type()
	var rivals Bitboard
	for s := range (PieceAttacks(t, to, p.Occupied()) & p.Pieces(p.turn, t) &^ from.bit()).Squares() {
		if p.IsLegal(NewMove(s, to)) {
			rivals |= s.bit()
		}
	}
	switch {
	case rivals == 0:
		return text
	case rivals&(FileA<<from.File()) == 0:
		return append(text, 'a'+byte(from.File()))
	case rivals&(Rank1<<(8*from.Rank())) == 0:
		return append(text, '1'+byte(from.Rank()))
	}
	return from.appendName(text)
}

// ParseSAN reads a legal move in standard algebraic notation.
//
// It also takes what people write instead: zeros in castling, figurines, UCI and
// long algebraic ("Ng1-f3"), more disambiguation than is needed, a promotion
// without "=", and "e.p.". Marks for capture, check and comment ("x+#!?") are
// not held against the move. The error wraps [ErrMalformedMove],
// [ErrIllegalMove] or [ErrAmbiguousMove].
func (p *Position) ParseSAN(text string) (Move, error) {
	if m := p.commonSAN(text); m != NoMove {
		return m, nil
	}
	return p.anySAN(strings.Clone(text)) // the copy lets a caller keep text on its stack
}

// commonSAN is the fast path for ordinary moves written in the standard way. It
// returns NoMove for all else, errors included. It keeps off the sliders' tables,
// which do not stay in the cache while a file is read.
func (p *Position) commonSAN(text string) Move {
	n := len(text)
	if n > 2 && text[n-1] == '+' {
		n--
	}
	if n < 2 || text[n-2]-'a' > 7 || text[n-1]-'1' > 7 {
		return NoMove
	}
	to, t, head := Square(text[n-1]-'1')<<3|Square(text[n-2]-'a'), Pawn, text[:n-2]
	us, occupied := p.turn, p.Occupied()
	from := p.ByColor(us)
	if from&to.bit() != 0 {
		return NoMove
	}
	if head != "" && head[0] <= 'Z' {
		t, head = pieceOfLetter(head[0]).Type(), head[1:]
	}
	if head != "" && head[0]-'a' <= 7 {
		from, head = from&(FileA<<(head[0]-'a')), head[1:]
	}
	capture := head == "x"
	if head != "" && !capture {
		return NoMove
	}

	from &= p.byType[t&7]
	switch t {
	case Pawn:
		behind := to.bit().forward(us.Other())
		switch {
		case to.bit()&(Rank1|Rank8) != 0, capture != (occupied&to.bit() != 0), !capture && n > 2:
			return NoMove
		case capture:
			from &= PawnAttacks(us.Other(), to)
		default:
			from &= behind | (behind & thirdRank(us) &^ occupied).forward(us.Other())
		}
	case Knight:
		from &= KnightAttacks(to)
	case Bishop:
		from = unblocked(from&bishopLines[to&63], to, occupied)
	case Rook:
		from = unblocked(from&rookLines[to&63], to, occupied)
	case Queen:
		from = unblocked(from&(bishopLines[to&63]|rookLines[to&63]), to, occupied)
	default:
		from &= KingAttacks(to)
	}
	if from == 0 || from.several() {
		return NoMove
	}
	king := p.King(us)
	if t == King {
		king = to
	}
	if p.attacked(king, p.ByColor(us.Other())&^to.bit(), occupied&^from|to.bit()) {
		return NoMove
	}
	return NewMove(from.First(), to)
}

// unblocked returns those of the sliders, all in line with s, that reach it.
func unblocked(sliders Bitboard, s Square, occupied Bitboard) Bitboard {
	for rest := sliders; rest != 0; rest &= rest - 1 {
		if Between(s, rest.First())&occupied != 0 {
			sliders &^= rest & -rest
		}
	}
	return sliders
}

// attacked reports whether any of the waiting side's men in enemies attacks s.
func (p *Position) attacked(s Square, enemies, occupied Bitboard) bool {
	t := &p.byType
	near := PawnAttacks(p.turn, s)&t[Pawn] | KnightAttacks(s)&t[Knight] | KingAttacks(s)&t[King]
	far := bishopLines[s&63]&(t[Bishop]|t[Queen]) | rookLines[s&63]&(t[Rook]|t[Queen])
	return near&enemies|unblocked(far&enemies, s, occupied) != 0
}

func (p *Position) anySAN(text string) (Move, error) {
	core := trimSAN(text)
	if kingside, ok := castlingSAN(core); ok {
		if m := p.castlingToward(kingside); m != NoMove {
			return m, nil
		}
		return NoMove, fmt.Errorf("%w %s: %v cannot castle on that side", ErrIllegalMove, quote(text), p.turn)
	}
	d, ok := describeSAN(core)
	if !ok {
		return NoMove, fmt.Errorf("%w %s", ErrMalformedMove, quote(text))
	}
	if d.fullSource() && (d.piece == NoPieceType || d.piece == p.board[d.from.First()].Type()) {
		return p.FindMove(d.from.First(), d.to, d.promotion)
	}

	found, candidates := NoMove, p.sanCandidates(d)
	for from := range candidates.Squares() {
		m := NewPromotion(from, d.to, d.promotion)
		if d.piece <= Pawn && d.to == p.EnPassant() && d.promotion == NoPieceType {
			m = NewEnPassant(from, d.to)
		}
		if !p.IsLegal(m) {
			continue
		}
		if found != NoMove {
			return NoMove, fmt.Errorf("%w %s: it could be %s or %s", ErrAmbiguousMove, quote(text), p.SAN(found), p.SAN(m))
		}
		found = m
	}
	if found == NoMove {
		why := fmt.Sprintf(": %v has no %v that can go to %v", p.turn, max(d.piece, Pawn), d.to)
		if candidates != 0 {
			why = p.whyIllegal(NewMove(candidates.First(), d.to))
		}
		return NoMove, fmt.Errorf("%w %s%s", ErrIllegalMove, quote(text), why)
	}
	return found, nil
}

// sanCandidates returns the pieces that d could mean, legal or not.
func (p *Position) sanCandidates(d sanMove) Bitboard {
	if d.piece > Pawn {
		return d.from & p.Pieces(p.turn, d.piece) & PieceAttacks(d.piece, d.to, p.Occupied())
	}
	if d.from == ^Bitboard(0) && !d.capture {
		d.from = FileA << d.to.File()
	}
	if d.capture {
		d.from &^= FileA << d.to.File()
	}
	them := p.turn.Other()
	behind := (d.to.bit() &^ backRank(p.turn)).forward(them)
	return d.from & p.Pieces(p.turn, Pawn) & (PawnAttacks(them, d.to) | behind | (behind & thirdRank(p.turn)).forward(them))
}

// sanMove is what the text of a move says, before any position is asked.
type sanMove struct {
	piece, promotion PieceType // NoPieceType where none is written
	from             Bitboard
	to               Square
	capture          bool
}

func (d sanMove) fullSource() bool { return !d.from.several() }

var figurines = strings.NewReplacer(
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P",
	"×", "x", "‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "†", "+", "‡", "#",
	"\ufe0e", "", "\ufe0f", "", "\u00a0", " ")

// trimSAN turns figurines into letters and drops the marks around a move.
func trimSAN(text string) string {
	for i := range len(text) {
		if text[i] >= 0x80 {
			text = figurines.Replace(text)
			break
		}
	}
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	for text != "" {
		switch last := len(text) - 1; text[last] {
		case '+', '#', '!', '?', ' ':
			text = text[:last]
		case '.', 'p':
			for _, mark := range [...]string{"e.p.", "e.p", "ep"} {
				if before, ok := strings.CutSuffix(text, mark); ok {
					return strings.TrimRight(before, "+#!? ")
				}
			}
			return text
		default:
			return text
		}
	}
	return text
}

func castlingSAN(core string) (kingside, ok bool) {
	switch core {
	case "O-O", "0-0", "o-o", "OO":
		return true, true
	case "O-O-O", "0-0-0", "o-o-o", "OOO":
		return false, true
	}
	return false, false
}

// describeSAN reads [piece][file][rank][x-:]square[=piece] from both ends.
func describeSAN(core string) (d sanMove, ok bool) {
	core = strings.TrimSuffix(core, ")")
	if n := len(core); n > 2 && pieceOfLetter(core[n-1]) != NoPiece {
		d.promotion = pieceOfLetter(core[n-1]).Type()
		core = core[:n-1]
		if strings.IndexByte("=(/", core[n-2]) >= 0 {
			core = core[:n-2]
		}
	}
	if len(core) < 2 {
		return d, false
	}
	d.to, core = squareNamed(core[len(core)-2:]), core[:len(core)-2]

	d.from = ^Bitboard(0)
	if core != "" && core[0] <= 'Z' && pieceOfLetter(core[0]) != NoPiece {
		d.piece, core = pieceOfLetter(core[0]).Type(), core[1:]
	}
	if core != "" && core[0] >= 'a' && core[0] <= 'h' {
		d.from, core = d.from&(FileA<<(core[0]-'a')), core[1:]
	}
	if core != "" && core[0] >= '1' && core[0] <= '8' {
		d.from, core = d.from&(Rank1<<(8*(core[0]-'1'))), core[1:]
	}
	d.capture = core == "x" || core == ":"
	return d, d.to != NoSquare && (core == "" || core == "-" || d.capture)
}
