package classic

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search"
)

// The values of the pieces, from the thesis' Table 2.1.
const (
	pawnValue   = 100
	knightValue = 300
	bishopValue = 310
	rookValue   = 500
	queenValue  = 900
)

// The terms of Table 2.2. Each square that a bishop or queen reaches, or a rook
// along its file, counts one more.
const (
	doubledPawn       = -8
	pawnOnSeventh     = 50
	centrePawnAtHome  = -16 // the table has the e-pawn; here also the d-pawn
	pawnInCentre      = 6   // likewise
	earlyQueen        = -8
	attackOnCentre    = 3
	knightOnEdge      = -4 // the table has the end ranks; here also the end files
	kingBishopAtHome  = -5
	queenBishopAtHome = -3
	kingsideForfeit   = -30
	queensideForfeit  = -15
	kingsideShelter   = 12
	queensideShelter  = 7
)

// Terms that the table does not list, without which a won ending is not won.
const (
	pawnOnSixth    = 20
	pawnOnFifth    = 4
	kingOffCentre  = -6 // per step, in the ending
	kingFarFromFoe = -3 // per step, against a bare king

	// As the enemy's pieces fall from the first value to the second, a king's wish
	// for shelter turns into a wish for the centre.
	middlegamePieces = 2200
	endingPieces     = 1000
)

// Sets of squares, as White sees them.
const (
	edge = chess.FileA | chess.FileH | chess.Rank1 | chess.Rank8

	centre         chess.Bitboard = 1<<chess.D4 | 1<<chess.E4 | 1<<chess.D5 | 1<<chess.E5
	centrePawnHome chess.Bitboard = 1<<chess.D2 | 1<<chess.E2
	knightHome     chess.Bitboard = 1<<chess.B1 | 1<<chess.G1
	bishopHome     chess.Bitboard = 1<<chess.C1 | 1<<chess.F1
	kingside       chess.Bitboard = 1<<chess.G1 | 1<<chess.H1
	kingsidePawns  chess.Bitboard = 1<<chess.F2 | 1<<chess.G2 | 1<<chess.H2
	queenside      chess.Bitboard = 1<<chess.A1 | 1<<chess.B1 | 1<<chess.C1
	queensidePawns                = queenside << 8
)

// A survey is a position as the evaluation sees it, whichever board it came from.
type survey struct{ movegen.Survey }

func (s *survey) pieces(c chess.Color, t chess.PieceType) chess.Bitboard {
	return s.Men[chess.NewPiece(c, t)&15]
}

func (s *survey) isBare(c chess.Color) bool {
	return s.pieces(c, chess.Pawn)|s.pieces(c, chess.Knight)|s.pieces(c, chess.Bishop)|s.pieces(c, chess.Rook)|s.pieces(c, chess.Queen) == 0
}

// take fills the survey in from the library's board, with the attacks only if asked.
func (s *survey) take(p *chess.Position, attacks bool) {
	s.Turn, s.CastlingRooks = p.Turn(), p.CastlingRooks()
	white := p.ByColor(chess.White)
	for t := chess.Pawn; t <= chess.King; t++ {
		s.Men[t], s.Men[t+8] = p.ByType(t)&white, p.ByType(t)&^white
	}
	for c := chess.White; c <= chess.Black && attacks; c++ {
		s.Reach[c], s.Centre[c] = activity(p, c)
	}
}

// score returns the static score of the board b, which s describes, for the side to move.
func (o *options) score(s *survey, b movegen.Board) search.Score {
	us, them := s.Turn&1, s.Turn.Other()&1
	ours, theirs := pieceMaterial(s, us), pieceMaterial(s, them)
	score := ours - theirs + pawnValue*(s.pieces(us, chess.Pawn).Count()-s.pieces(them, chess.Pawn).Count())
	if o.positional {
		score += placement(s, us) + attackTerms(s, us) + kingTerms(s, us, theirs)
		score -= placement(s, them) + attackTerms(s, them) + kingTerms(s, them, ours)
	}
	if o.random {
		score += noise(b.Hash(), o.seed)
	}
	return search.Score(score)
}

func attackTerms(s *survey, c chess.Color) int { return s.Reach[c&1] + attackOnCentre*s.Centre[c&1] }

// pieceMaterial is the value of c's men, pawns apart.
func pieceMaterial(s *survey, c chess.Color) int {
	return knightValue*s.pieces(c, chess.Knight).Count() + bishopValue*s.pieces(c, chess.Bishop).Count() +
		rookValue*s.pieces(c, chess.Rook).Count() + queenValue*s.pieces(c, chess.Queen).Count()
}

// asWhite turns the board over for Black, so that one rule serves both sides.
func asWhite(c chess.Color, b chess.Bitboard) chess.Bitboard {
	if c == chess.Black {
		return chess.Bitboard(bits.ReverseBytes64(uint64(b)))
	}
	return b
}

// placement scores where c's men stand.
func placement(s *survey, c chess.Color) int {
	pawns, knights := asWhite(c, s.pieces(c, chess.Pawn)), asWhite(c, s.pieces(c, chess.Knight))
	bishops, queens := asWhite(c, s.pieces(c, chess.Bishop)), asWhite(c, s.pieces(c, chess.Queen))

	files := pawns | pawns>>32
	files |= files >> 16
	files |= files >> 8
	score := doubledPawn*(pawns.Count()-(files&chess.Rank1).Count()) +
		pawnOnFifth*(pawns&(chess.Rank1<<32)).Count() +
		pawnOnSixth*(pawns&(chess.Rank1<<40)).Count() +
		pawnOnSeventh*(pawns&(chess.Rank1<<48)).Count() +
		centrePawnAtHome*(pawns&centrePawnHome).Count() +
		pawnInCentre*(pawns&centre).Count() +
		knightOnEdge*(knights&edge).Count()

	if bishops.Has(chess.F1) {
		score += kingBishopAtHome
	}
	if bishops.Has(chess.C1) {
		score += queenBishopAtHome
	}
	// The opening is told from the board, since the transposition table knows no move numbers.
	if undeveloped := knights&knightHome | bishops&bishopHome; undeveloped.Count() >= 2 && queens&^chess.Rank1 != 0 {
		score += earlyQueen
	}
	return score
}

// activity counts the squares that c's sliders reach, and the attacks of its men, the king
// apart, on the centre.
func activity(p *chess.Position, c chess.Color) (reached, central int) {
	occupied, open := p.Occupied(), ^p.ByColor(c)
	queens, pawns := p.Pieces(c, chess.Queen), asWhite(c, p.Pieces(c, chess.Pawn))
	central = (pawns << 7 & centre).Count() + (pawns << 9 & centre).Count()
	for b := p.Pieces(c, chess.Knight); b != 0; b &= b - 1 {
		central += (chess.KnightAttacks(b.First()) & centre).Count()
	}
	for b := p.Pieces(c, chess.Bishop) | queens; b != 0; b &= b - 1 {
		attacks := chess.BishopAttacks(b.First(), occupied)
		reached += (attacks & open).Count()
		central += (attacks & centre).Count()
	}
	for b := p.Pieces(c, chess.Rook) | queens; b != 0; b &= b - 1 {
		from := b.First()
		attacks := chess.RookAttacks(from, occupied)
		central += (attacks & centre).Count()
		if !queens.Has(from) {
			attacks &= chess.FileA << (from & 7)
		}
		reached += (attacks & open).Count()
	}
	return reached, central
}

// kingTerms scores c's king against enemy pieces of that value.
func kingTerms(s *survey, c chess.Color, enemyPieces int) int {
	if enemyPieces >= middlegamePieces {
		return shelter(s, c)
	}
	king := s.pieces(c, chess.King).First()
	if s.isBare(c.Other()) {
		foe := s.pieces(c.Other(), chess.King).First()
		return kingFarFromFoe * (distance(king.File(), foe.File()) + distance(king.Rank(), foe.Rank()))
	}
	ending := kingOffCentre * (distance(2*king.File(), 7)/2 + distance(2*king.Rank(), 7)/2)
	const span = middlegamePieces - endingPieces
	danger := max(enemyPieces-endingPieces, 0)
	return (shelter(s, c)*danger + ending*(span-danger)) / span
}

func distance(a, b int) int { return max(a-b, b-a) }

// shelter scores castling. A king counts as castled if it stands on a wing with
// no rook shut in behind it; any other king pays for the rights that it has lost.
func shelter(s *survey, c chess.Color) (score int) {
	king, pawns := asWhite(c, s.pieces(c, chess.King)), asWhite(c, s.pieces(c, chess.Pawn))
	rooks, rights := asWhite(c, s.pieces(c, chess.Rook))&chess.Rank1, asWhite(c, s.CastlingRooks)&chess.Rank1
	left := king - 1
	switch {
	case king&kingside != 0 && rooks&^left == 0:
		if (pawns & kingsidePawns).Count() >= 2 {
			score = kingsideShelter
		}
	case king&queenside != 0 && rooks&left == 0:
		if (pawns & queensidePawns).Count() >= 2 {
			score = queensideShelter
		}
	default:
		if rights&^left == 0 {
			score += kingsideForfeit
		}
		if rights&left == 0 {
			score += queensideForfeit
		}
	}
	return score
}

// noise is the random term, from -2 to 2. It is drawn from the position and the
// seed, not from a stream, so that a position searched twice scores the same.
func noise(key uint64, seed int) int {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	high, low := bits.Mul64(key^uint64(seed)*golden, golden)
	return int((high^low)%5) - 2
}
