package evaluator

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// MaxScore bounds every evaluation, far below the scores of mates.
const MaxScore = 1<<13 - 1

// Sums are weights added up: the bases as White's less Black's, and each side's extras.
type Sums struct {
	Base  int32
	Extra [2]int32
}

// Add counts a weight for a side, or with a sign of -1 takes it out again.
func (s *Sums) Add(w Weight, black uint8, sign int32) {
	s.Base += int32(w.Base) * sign * (1 - 2*int32(black))
	s.Extra[black&1] += int32(w.Extra) * sign
}

// SquareIndex returns the weight of a piece on a square.
func SquareIndex(black uint8, kind array.Kind, s array.Square) int {
	return Squares + int(kind&7)<<6 | int((s^56*black)&63)
}

// Material is belle_material.sv: the counts of each side's men.
type Material struct {
	count   [2][8]int8
	bishops [2][2]int8 // by the colour of their squares
	force   [2]int8
	lead    int8 // White's, in pawns
}

var (
	forceOf = [8]int8{array.Knight: 1, array.Bishop: 1, array.Rook: 2, array.Queen: 4}
	// Pawns is each kind's worth in pawns.
	Pawns = [8]int8{array.Pawn: 1, array.Knight: 3, array.Bishop: 3, array.Rook: 5, array.Queen: 9}
)

// Add counts a man on a square, or with a sign of -1 takes it off.
func (m *Material) Add(black uint8, kind array.Kind, s array.Square, sign int8) {
	m.count[black&1][kind&7] += sign
	if kind == array.Bishop {
		m.bishops[black&1][(s^s>>3)&1] += sign
	}
	m.force[black&1] += sign * forceOf[kind&7]
	m.lead += sign * Pawns[kind&7] * (1 - 2*int8(black))
}

// HasPieces reports whether a side has more than pawns and one minor piece. With less,
// zugzwang is too common for a null move.
func (m *Material) HasPieces(black uint8) bool { return m.force[black&1] > 1 }

// IsInsufficient reports whether all that is left beside the kings is one minor piece, or
// bishops on squares of one colour.
func (m *Material) IsInsufficient() bool {
	return m.count[0][array.Pawn]|m.count[1][array.Pawn] == 0 && (m.force[0]+m.force[1] <= 1 || m.onlyBishops(0)&m.onlyBishops(1) != 0)
}

// onlyBishops has a bit for each colour of square, set if all a side's pieces are bishops on it.
func (m *Material) onlyBishops(black uint8) uint8 {
	b, force := &m.bishops[black&1], m.force[black&1]
	return chip.Bit(force == b[1])<<1 | chip.Bit(force == b[0])
}

// Stage is how far from the ending a side is, by its enemy's pieces: 12 at the start.
func (m *Material) Stage(black uint8) int32 { return int32(min(m.force[black&1^1], 15)) }

// combination tells the bishop pair, queen with knight, and a lone minor with no pawns.
func (m *Material) combination(black uint8) int {
	c, b := &m.count[black&1], &m.bishops[black&1]
	return int(chip.Bit(b[0] > 0 && b[1] > 0)<<2 | chip.Bit(c[array.Queen] > 0 && c[array.Knight] > 0)<<1 |
		chip.Bit(c[array.Pawn] == 0 && m.force[black&1] == 1))
}

// trade tells the leader's lead and pawns, and the other side's pieces.
func (m *Material) trade() (leader uint8, index int) {
	leader = chip.Bit(m.lead < 0)
	lead := int(max(m.lead, -m.lead))
	return leader, min(lead>>1, 3)<<6 | int(min(m.count[leader][array.Pawn], 7))<<3 | int(min((m.force[leader^1]+1)>>1, 7))
}

// shelter is the pawns on three ranks of the king's wing, from the edge inward, if it is at home.
func shelter(b *array.Board, black uint8) int {
	king, pawns := b.King(black)^56*black, b.Plane(black, array.Pawn)
	if king >= 16 {
		return 0
	}
	if black != 0 {
		pawns = bits.ReverseBytes64(pawns)
	}
	if king&4 != 0 {
		pawns = bits.ReverseBytes64(bits.Reverse64(pawns))
	}
	return int(pawns>>8&7 | pawns>>13&070 | pawns>>18&0700)
}

// A Term is a weight that counts for a side.
type Term struct {
	Index uint16
	Black uint8
}

// appendFastTerms appends the terms that are looked up afresh in each position.
func appendFastTerms(terms []Term, b *array.Board, m *Material, mover uint8) []Term {
	terms = append(terms,
		Term{uint16(Shelters + shelter(b, 0)), 0}, Term{uint16(Shelters + shelter(b, 1)), 1},
		Term{uint16(Combinations + m.combination(mover)<<3 + m.combination(mover^1)), mover})
	if m.lead != 0 {
		leader, index := m.trade()
		terms = append(terms, Term{uint16(Trades + index), leader})
	}
	return terms
}

// AddFast adds those terms to the sums of the men on their squares.
func (s *Sums) AddFast(w *Weights, b *array.Board, m *Material, mover uint8) {
	var room [4]Term
	for _, t := range appendFastTerms(room[:0], b, m, mover) {
		s.Add(w[t.Index], t.Black, 1)
	}
}

// Score blends the sums by the stages, for the side to move.
func (s *Sums) Score(m *Material, mover uint8) int32 {
	score := s.Base + s.Extra[0]*m.Stage(0)>>4 - s.Extra[1]*m.Stage(1)>>4
	score = min(max(score*(1-2*int32(mover)), -MaxScore-1), MaxScore)
	if m.cannotWin(mover ^ chip.Bit(score < 0)) {
		return score >> 3
	}
	return score
}

// cannotWin reports whether a side has no pawns, and at most a minor piece more than its
// enemy, only two knights, or only bishops of one colour.
func (m *Material) cannotWin(black uint8) bool {
	c, force := &m.count[black&1], m.force[black&1]
	return c[array.Pawn] == 0 && (force <= m.force[black&1^1]+1 || force == 2 && c[array.Knight] == 2 || m.onlyBishops(black) != 0)
}
