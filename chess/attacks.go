package chess

//go:generate go run ./internal/findmagics magics.go

// A magic hashes the blockers of a slider on one square to a slot of its table.
type magic struct {
	blockers Bitboard // the squares whose occupancy matters
	factor   uint64
	shift    uint8
}

func (m *magic) slot(occupied Bitboard) uint64 {
	return uint64(occupied&m.blockers) * m.factor >> (m.shift & 63)
}

var (
	pawnTable   [2][64]Bitboard
	knightTable [64]Bitboard
	kingTable   [64]Bitboard

	// Rows have one size so that no index needs a bounds check. Most squares use
	// the first quarter of theirs, and the rest is never paged in.
	bishopTable  [64][1 << 9]Bitboard
	rookTable    [64][1 << 12]Bitboard
	bishopMagics [64]magic
	rookMagics   [64]magic

	bishopLines, rookLines [64]Bitboard // attacks on an empty board
	betweenTable           [64][64]Bitboard
	lineTable              [64][64]Bitboard // the whole line through two squares
)

// PawnAttacks returns the squares that c's pawn attacks from s.
func PawnAttacks(c Color, s Square) Bitboard { return pawnTable[c&1][s&63] }

// KnightAttacks returns the squares that a knight attacks from s.
func KnightAttacks(s Square) Bitboard { return knightTable[s&63] }

// KingAttacks returns the squares that a king attacks from s.
func KingAttacks(s Square) Bitboard { return kingTable[s&63] }

// BishopAttacks returns the squares that a bishop attacks from s, up to and
// including the first occupied one in each direction.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	return bishopTable[s&63][bishopMagics[s&63].slot(occupied)&(1<<9-1)]
}

// RookAttacks is like BishopAttacks. A queen attacks the union of the two.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	return rookTable[s&63][rookMagics[s&63].slot(occupied)&(1<<12-1)]
}

// Between returns the squares strictly between a and b, or none if the two
// share no rank, file or diagonal.
func Between(a, b Square) Bitboard { return betweenTable[a&63][b&63] }

func lineThrough(a, b Square) Bitboard { return lineTable[a&63][b&63] }

// PieceAttacks returns the squares that a piece of type t attacks from s. There are none
// for a pawn, whose attacks depend on its colour; see [PawnAttacks].
func PieceAttacks(t PieceType, s Square, occupied Bitboard) Bitboard {
	switch t {
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King:
		return KingAttacks(s)
	}
	return 0
}

type step struct{ file, rank int }

var (
	bishopSteps = []step{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	rookSteps   = []step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	knightSteps = []step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// walk repeats each step from s until it meets an occupied square or the edge.
func walk(s Square, steps []step, occupied Bitboard) (reached Bitboard) {
	for _, d := range steps {
		for f, r := s.File()+d.file, s.Rank()+d.rank; uint(f|r) < 8; f, r = f+d.file, r+d.rank {
			to := Square(r<<3 | f).bit()
			reached |= to
			if occupied&to != 0 {
				break
			}
		}
	}
	return reached
}

func fillMagic(s Square, steps []step, factor uint64, row []Bitboard) magic {
	// A blocker on the last square of a ray hides nothing.
	edges := (Rank1|Rank8)&^(Rank1<<(8*s.Rank())) | (FileA|FileH)&^(FileA<<s.File())
	m := magic{blockers: walk(s, steps, 0) &^ edges, factor: factor}
	m.shift = uint8(64 - m.blockers.Count())
	for subset := m.blockers; ; subset = (subset - 1) & m.blockers {
		row[m.slot(subset)] = walk(s, steps, subset)
		if subset == 0 {
			return m
		}
	}
}

func init() {
	const full = ^Bitboard(0)
	for s := A1; s <= H8; s++ {
		pawnTable[White][s] = walk(s, []step{{-1, 1}, {1, 1}}, full)
		pawnTable[Black][s] = walk(s, []step{{-1, -1}, {1, -1}}, full)
		knightTable[s] = walk(s, knightSteps, full)
		kingTable[s] = walk(s, bishopSteps, full) | walk(s, rookSteps, full)
		bishopLines[s], rookLines[s] = walk(s, bishopSteps, 0), walk(s, rookSteps, 0)
		bishopMagics[s] = fillMagic(s, bishopSteps, bishopFactors[s], bishopTable[s][:])
		rookMagics[s] = fillMagic(s, rookSteps, rookFactors[s], rookTable[s][:])
	}
	for a := A1; a <= H8; a++ {
		for _, attacks := range []func(Square, Bitboard) Bitboard{BishopAttacks, RookAttacks} {
			for b := range attacks(a, 0).Squares() {
				betweenTable[a][b] = attacks(a, b.bit()) & attacks(b, a.bit())
				lineTable[a][b] = attacks(a, 0)&attacks(b, 0) | a.bit() | b.bit()
			}
		}
	}
}
