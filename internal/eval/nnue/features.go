package nnue

import "github.com/gatechess/gatechess/chess"

// Features is the inputs of one king bucket: a piece on a square.
const Features = 2 * 6 * 64

// kingLayouts give the bucket of a king on files a to d, a rank a line from its own side. They
// are finest at home, where a king's square matters most.
var kingLayouts = map[int]*[32]uint8{
	1: {},
	4: {0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
	8: {
		0, 0, 1, 2,
		3, 3, 4, 4,
		5, 5, 6, 6,
		5, 5, 6, 6,
		7, 7, 7, 7,
		7, 7, 7, 7,
		7, 7, 7, 7,
		7, 7, 7, 7,
	},
	16: {
		0, 1, 2, 3,
		4, 5, 6, 7,
		8, 8, 9, 9,
		10, 10, 11, 11,
		12, 12, 13, 13,
		12, 12, 13, 13,
		14, 14, 15, 15,
		14, 14, 15, 15,
	},
}

// A Perspective is how one side sees the board: it plays upward, with its king on files a to d.
type Perspective struct {
	Bucket uint8
	flip   chess.Square // of ranks for Black, and of files for a king on e to h
	side   chess.Piece  // the colour bit of its own pieces
}

// Perspectives are by side and by that side's king square.
type Perspectives [2][64]Perspective

// Perspectives returns those of the shape's king buckets.
func (s Shape) Perspectives() (all Perspectives) {
	for side := range chess.Color(2) {
		for king := range chess.Square(64) {
			flip := chess.Square(side)*56 | king>>2&1*7
			seen := king ^ flip
			all[side][king] = Perspective{kingLayouts[s.KingBuckets][4*seen.Rank()+seen.File()], flip, chess.NewPiece(side, chess.Pawn) & 8}
		}
	}
	return all
}

// pieceFeatures are by chess.Piece, with the own pieces as White's.
var pieceFeatures = [16]uint16{1: 0, 64, 128, 192, 256, 320, 9: 384, 448, 512, 576, 640, 704}

// Row returns the row of weights of a piece on a square.
func (p Perspective) Row(piece chess.Piece, s chess.Square) int {
	return int(p.Bucket)*Features + int(pieceFeatures[(piece^p.side)&15]) + int(s^p.flip)
}
