package syzygy

import (
	"errors"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// An indexer numbers the placings of a table's pieces. They fall into groups: first the leading
// one, whose placing takes up the board's symmetries; then any pawns of the other side; then
// one group for each remaining kind of piece. The index has a digit for each group.
type indexer struct {
	pieces []chess.Piece // in the order of the groups
	groups []group
	size   uint64
}

type group struct {
	length int
	weight uint64 // of its digit
}

// The placings of a leading group without pawns: three different pieces, or the two kings.
const (
	triples   = 6*63*62 + 4*28*62 + 4*7*28 + 4*7*6
	kingPairs = 462
)

// newIndexer takes the places, among the digits, of the leading group and of the other pawns.
// With pawns, there is an indexer for each file, from a to d, of the leading one.
func newIndexer(m material, pieces []chess.Piece, places [2]int, file int) (x indexer, err error) {
	x = indexer{pieces: pieces, size: 1}
	lead, placings := 2, uint64(kingPairs)
	switch {
	case m.hasPawns():
		lead = m.of(pieces[0].Color(), chess.Pawn)
		placings = leadingPawns[lead][file][6]
	case m.hasLonePiece():
		lead, placings = 3, triples
	}
	x.groups = []group{{length: lead}}
	for i := lead; i < len(pieces); i++ {
		if i == lead || pieces[i] != pieces[i-1] {
			x.groups = append(x.groups, group{})
		}
		x.groups[len(x.groups)-1].length++
	}
	radices, free := []uint64{placings}, 64-lead
	fixed := 1 // the groups whose places are given
	for i, g := range x.groups[1:] {
		squares := free
		if i == 0 && pieces[lead].Type() == chess.Pawn {
			squares, fixed = 48-lead, 2
		}
		radices, free = append(radices, binomial[squares][g.length]), free-g.length
	}
	for place, next := 0, fixed; place < len(x.groups); place++ {
		i := slices.Index(places[:fixed], place)
		if i < 0 {
			i, next = next, next+1
		}
		if i == len(x.groups) {
			return x, errors.New("its groups of pieces are out of order")
		}
		x.groups[i].weight, x.size = x.size, x.size*radices[i]
	}
	return x, nil
}

// leadingPawn returns the one among pawns that is nearest to an edge, and then to the first rank.
func leadingPawn(pawns chess.Bitboard) (lead chess.Square) {
	lead = pawns.First()
	for s := range pawns.Squares() {
		if pawnNumber(s) > pawnNumber(lead) {
			lead = s
		}
	}
	return lead
}

// pawnNumber counts the squares that are left to other pawns if one on s leads.
func pawnNumber(s chess.Square) int {
	return 47 - 12*min(s.File(), 7-s.File()) - 2*(s.Rank()-1) - s.File()/4
}

// index takes the squares in the order of x.pieces, and changes them.
func (x *indexer) index(squares []chess.Square) uint64 {
	lead := squares[:x.groups[0].length]
	if x.pieces[0].Type() == chess.Pawn {
		sortBy(lead, func(s chess.Square) int { return -pawnNumber(s) })
	}
	if lead[0].File() > 3 {
		transform(squares, func(s chess.Square) chess.Square { return s ^ 7 })
	}
	var index uint64
	if x.pieces[0].Type() == chess.Pawn {
		index = pawnsIndex(lead)
	} else {
		index = piecesIndex(squares, lead)
	}
	index *= x.groups[0].weight

	at := len(lead)
	for _, g := range x.groups[1:] {
		own := squares[at : at+g.length]
		slices.Sort(own)
		for i, s := range own {
			number := int(s)
			if x.pieces[at].Type() == chess.Pawn {
				number -= 8
			}
			for _, taken := range squares[:at] {
				number -= count(taken < s)
			}
			index += binomial[number][i+1] * g.weight
		}
		at += g.length
	}
	return index
}

func pawnsIndex(lead []chess.Square) uint64 {
	sortBy(lead[1:], pawnNumber)
	index := leadingPawns[len(lead)][lead[0].File()][lead[0].Rank()-1]
	for i, s := range lead[1:] {
		index += binomial[pawnNumber(s)][i+1]
	}
	return index
}

// piecesIndex turns the board until the first piece is in the triangle a1-d1-d4, and the
// first that is off the long diagonal is below it.
func piecesIndex(squares, lead []chess.Square) uint64 {
	if lead[0].Rank() > 3 {
		transform(squares, func(s chess.Square) chess.Square { return s ^ 56 })
	}
	off := slices.IndexFunc(lead, func(s chess.Square) bool { return s.Rank() != s.File() })
	if off >= 0 && lead[off].Rank() > lead[off].File() {
		transform(squares, func(s chess.Square) chess.Square { return s>>3 | s&7<<3 })
	}
	if len(lead) == 2 {
		return uint64(kingPairNumber[lead[0]][lead[1]])
	}
	a, b, c := lead[0], lead[1], lead[2]
	beforeB, beforeC := count(a < b), count(a < c)+count(b < c)
	const oneOn, twoOn, threeOn = 6 * 63 * 62, 6*63*62 + 4*28*62, 6*63*62 + 4*28*62 + 4*7*28
	switch off {
	case 0:
		return uint64((triangleNumber[a]*63+int(b)-beforeB)*62 + int(c) - beforeC)
	case 1:
		return uint64(oneOn + (a.Rank()*28+belowDiagonal(b))*62 + int(c) - beforeC)
	case 2:
		return uint64(twoOn + (a.Rank()*7+b.Rank()-beforeB)*28 + belowDiagonal(c))
	}
	return uint64(threeOn + (a.Rank()*7+b.Rank()-beforeB)*6 + c.Rank() - beforeC)
}

// belowDiagonal numbers the 28 squares from b1 to h7.
func belowDiagonal(s chess.Square) int { return int(s) - (s.Rank()+1)*(s.Rank()+2)/2 }

func transform(squares []chess.Square, f func(chess.Square) chess.Square) {
	for i, s := range squares {
		squares[i] = f(s)
	}
}

func sortBy(squares []chess.Square, key func(chess.Square) int) {
	slices.SortFunc(squares, func(a, b chess.Square) int { return key(a) - key(b) })
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

var binomial = func() (table [65][mostPieces]uint64) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k < mostPieces && n > 0; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// leadingPawns counts, by their number and the leader's file, the placings in which it has
// advanced less than so many ranks.
var leadingPawns = func() (table [mostPieces - 1][4][7]uint64) {
	for n := 1; n < len(table); n++ {
		for file := range 4 {
			for i := range 6 {
				table[n][file][i+1] = table[n][file][i] + binomial[pawnNumber(chess.NewSquare(file, i+1))][n-1]
			}
		}
	}
	return table
}()

// triangle is in the order of its numbers: the long diagonal comes last.
var triangle = [...]chess.Square{chess.B1, chess.C1, chess.D1, chess.C2, chess.D2, chess.D3, chess.A1, chess.B2, chess.C3, chess.D4}

var triangleNumber, kingPairNumber = func() (single [64]int, pairs [chess.D4 + 1][64]int16) {
	next := int16(0)
	for _, bothOnDiagonal := range [...]bool{false, true} {
		for i, a := range triangle {
			single[a] = i
			for b := range chess.Square(64) {
				onDiagonal := a.Rank() == a.File()
				if a == b || chess.KingAttacks(a).Has(b) || onDiagonal && b.Rank() > b.File() || (onDiagonal && b.Rank() == b.File()) != bothOnDiagonal {
					continue
				}
				pairs[a][b] = next
				next++
			}
		}
	}
	return single, pairs
}()
