package network

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
)

// A side's output bucket is its lead in material, times Phases, plus the phase that the enemy's pieces give.
const (
	Leads   = 16
	Phases  = 16
	Buckets = Leads * Phases
)

// Material is what some men are worth in pawns: all of them in the lower byte, and the pieces alone in the upper.
// So materials can be added and subtracted.
type Material uint16

var materials = [8]Material{array.Pawn: 1, 0x303, 0x303, 0x505, 0x909}

// MaterialOf returns that of one man.
func MaterialOf(kind array.Kind) Material { return materials[kind&7] }

// MaterialIn returns that of a side.
func MaterialIn(p *chess.Position, side chess.Color) (m Material) {
	for t := chess.Pawn; t <= chess.Queen; t++ {
		m += Material(p.Pieces(side, t).Count()) * MaterialOf(array.KindOf(uint8(t)))
	}
	return m
}

// Bucket returns the output bucket of the side whose material is own.
func Bucket(own, enemy Material) uint8 {
	lead := min(max(int(own&255)-int(enemy&255)+Leads/2, 0), Leads-1)
	return uint8(lead*Phases + min(int(enemy>>9), Phases-1))
}
