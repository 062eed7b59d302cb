package evaluator

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// The slow terms, as in belle_pawns.sv and belle_rays.sv. In each of eight cycles, each
// side looks up one entry of every term: for one file, and for one direction.
const (
	Structure = iota
	Connected
	Passer
	PasserEnemyKing
	PasserOwnKing
	OpenFile
	Storm
	BishopPawn
	Outpost
	SliderMobility
	QueenMobility
	KnightMobility
	BehindLines
	Threat
	NearKing
	Attack // only in the last cycle
	SlowTerms
)

const (
	fileA uint64 = 0x0101010101010101
	fileH        = fileA << 7
	light uint64 = 0x55aa55aa55aa55aa
)

// A step moves a plane by a rotation, keeping the squares on which it can land.
type step struct {
	by      int
	landing uint64
}

func newStep(up, right int) (s step) {
	for square := range 64 {
		if rank, file := square/8-up, square%8-right; rank >= 0 && rank < 8 && file >= 0 && file < 8 {
			s.landing |= 1 << square
		}
	}
	return step{8*up + right, s.landing}
}

// The directions and the knight's jumps, clockwise from straight ahead.
var (
	directions = [8]step{newStep(1, 0), newStep(1, 1), newStep(0, 1), newStep(-1, 1), newStep(-1, 0), newStep(-1, -1), newStep(0, -1), newStep(1, -1)}
	jumps      = [8]step{newStep(2, 1), newStep(1, 2), newStep(-1, 2), newStep(-2, 1), newStep(-2, -1), newStep(-1, -2), newStep(1, -2), newStep(2, -1)}
)

// rays returns what two sets of sliders reach in the step's direction.
func (s step) rays(a, b, open uint64) (uint64, uint64) {
	open &= s.landing
	two := open & bits.RotateLeft64(open, s.by)
	four := two & bits.RotateLeft64(two, 2*s.by)
	a, b = a|open&bits.RotateLeft64(a, s.by), b|open&bits.RotateLeft64(b, s.by)
	a, b = a|two&bits.RotateLeft64(a, 2*s.by), b|two&bits.RotateLeft64(b, 2*s.by)
	a, b = a|four&bits.RotateLeft64(a, 4*s.by), b|four&bits.RotateLeft64(b, 4*s.by)
	return bits.RotateLeft64(a, s.by) & s.landing, bits.RotateLeft64(b, s.by) & s.landing
}

func aside(plane uint64) uint64 { return plane&^fileH<<1 | plane&^fileA>>1 }

func above(plane uint64) uint64 {
	plane |= plane << 8
	plane |= plane << 16
	return (plane | plane<<32) << 8
}

func below(plane uint64) uint64 { return bits.ReverseBytes64(above(bits.ReverseBytes64(plane))) }

// anyOf has no branch, which would be mispredicted half the time.
func anyOf(plane uint64) uint8           { return uint8((plane | -plane) >> 63) }
func count(plane uint64, most int) uint8 { return uint8(min(bits.OnesCount64(plane), most)) }

func distance(a, b uint8) uint8 {
	return max(max(a>>3, b>>3)-min(a>>3, b>>3), max(a&7, b&7)-min(a&7, b&7))
}

// A view is the board as one side sees it, from its own first rank.
type view struct {
	own, enemy         [8]uint64 // by kind; that of Empty has all the side's men
	ownKing, enemyKing uint8
	toMove             uint8
}

func (v *view) set(b *array.Board, black, mover uint8) {
	for kind := array.Pawn; kind <= array.Queen; kind++ {
		v.own[kind], v.enemy[kind] = b.Plane(black, kind), b.Plane(black^1, kind)
	}
	v.own[array.Empty], v.enemy[array.Empty] = b.Side(black), b.Side(black^1)
	if black != 0 {
		for kind := range v.own {
			v.own[kind], v.enemy[kind] = bits.ReverseBytes64(v.own[kind]), bits.ReverseBytes64(v.enemy[kind])
		}
	}
	v.ownKing, v.enemyKing, v.toMove = b.King(black)^56*black, b.King(black^1)^56*black, black^mover^1
}

// entries holds the entry that a side looks up in each cycle, for each term.
type entries [8][SlowTerms]uint8

// pawns fills in the terms of the files.
func (v *view) pawns(e *entries) {
	pawns, theirs := v.own[array.Pawn], v.enemy[array.Pawn]
	opposed := below(theirs)
	stopped := opposed | aside(opposed)
	backward := pawns &^ aside(pawns|above(pawns)) & (aside(theirs>>16) | theirs>>8)
	bishops := anyOf(v.own[array.Bishop]&light)<<5 | anyOf(v.own[array.Bishop]&^light)<<4
	for f := range uint8(8) {
		t, file := &e[f], fileA<<f
		own, enemy := pawns&file, theirs&file
		centre := (f>>1 ^ f>>2) & 1
		t[Structure] = centre<<5 | anyOf(enemy)<<4
		if own != 0 {
			square := uint8(bits.Len64(own) - 1)
			front, rank := uint64(1)<<(square&63), square>>3
			weakness := anyOf(own&backward) << 1
			if pawns&aside(file) == 0 {
				weakness = 1
			}
			t[Structure] = centre<<5 | anyOf(front&opposed)<<4 | weakness<<2 | count(own, 2)
			t[Connected] = centre<<5 | anyOf(front&aside(pawns))<<4 | anyOf(front&aside(pawns<<8))<<3 | rank
			t[BishopPawn] = bishops | anyOf(front&light)<<3 | anyOf(front<<8&v.enemy[array.Empty])<<2 | centre<<1 | 1
			if front&stopped == 0 {
				t[Passer] = v.toMove<<5 | anyOf(front<<8&v.enemy[array.Empty])<<4 | anyOf(front<<8&v.own[array.Empty])<<3 | rank
				t[PasserEnemyKing] = distance((square+8)&63, v.enemyKing)<<3 | rank
				t[PasserOwnKing] = distance((square+8)&63, v.ownKing)<<3 | rank
			}
		}
		nearOwn, nearEnemy := chip.Bit(v.ownKing&7-f+1 <= 2), chip.Bit(v.enemyKing&7-f+1 <= 2)
		t[OpenFile] = nearEnemy<<5 | nearOwn<<4 | anyOf(enemy)<<3 | anyOf(own)<<2 | anyOf(v.own[array.Queen]&file)<<1 | anyOf(v.own[array.Rook]&file)
		if nearOwn != 0 {
			storm := enemy & -enemy
			t[Storm] = 1<<5 | anyOf(storm>>8&own)<<4 | anyOf(own)<<3 | uint8(bits.TrailingZeros64(enemy))>>3&7
		}
	}
}

// rays fills in the terms of the directions.
func (v *view) rays(e *entries) {
	pawns, theirs := v.own[array.Pawn], v.enemy[array.Pawn]
	empty, guarded, supported := ^(v.own[array.Empty] | v.enemy[array.Empty]), aside(theirs>>8), aside(pawns<<8)
	safe := ^(v.own[array.Empty] | guarded)
	outposts := supported &^ aside(below(theirs)) & 0x0000ffffff000000
	behind := (above(theirs) | 0xffff<<48) & safe
	row := uint64(1) << (v.enemyKing & 63)
	row |= aside(row)
	near := row | row<<8 | row>>8 | row>>16
	majors := v.enemy[array.Rook] | v.enemy[array.Queen]
	pieces := majors | v.enemy[array.Knight] | v.enemy[array.Bishop]
	var attack uint8
	for d := range uint8(8) {
		t, file, diagonal := &e[d], fileA<<d, d&1
		slider, queen := directions[d].rays(v.own[array.Rook-diagonal], v.own[array.Queen], empty)
		knight := bits.RotateLeft64(v.own[array.Knight], jumps[d].by) & jumps[d].landing
		minor := knight | slider&-uint64(diagonal)
		loose := (slider | queen | knight) &^ guarded
		nearCount := count((slider|queen)&near, 7)
		attack += nearCount + anyOf(knight&near)

		t[Outpost] = (d>>1^d>>2)&1<<3 | anyOf(minor&outposts&safe)<<2 |
			anyOf(v.own[array.Bishop]&outposts&file)<<1 | anyOf(v.own[array.Knight]&outposts&file)
		t[SliderMobility] = d<<3 | count(slider&safe, 7)
		t[QueenMobility] = d<<3 | count(queen&safe, 7)
		t[KnightMobility] = d<<3 | anyOf(knight&near)<<2 | count(knight&safe, 3)
		t[BehindLines] = d<<3 | count((slider|queen)&behind, 7)
		t[Threat] = v.toMove<<5 | anyOf(supported&pieces&file)<<4 | anyOf(slider&v.enemy[array.Queen])<<3 |
			anyOf(minor&majors)<<2 | anyOf(loose&pieces)<<1 | anyOf(loose&theirs)
		t[NearKing] = d<<3 | nearCount
	}
	e[7][Attack] = anyOf(v.own[array.Queen])<<5 | min(attack, 31)
}

// look fills in the entries of one side, which must be zero.
func (e *entries) look(b *array.Board, black, mover uint8) {
	var v view
	v.set(b, black, mover)
	v.pawns(e)
	v.rays(e)
}

// SlowWeights are the slow terms' tables with each weight as one number, the extra times
// 65,536 plus the base. The sums of a side fit in 16 bits, so one addition does for both.
type SlowWeights [SlowTerms][256]int32

// Set copies one of the weights, if it is a slow one.
func (s *SlowWeights) Set(w *Weights, index int) {
	if i := index - Slow; i >= 0 && index < len(w) {
		s[i>>6][i&63] = int32(w[index].Extra)<<16 + int32(w[index].Base)
	}
}

// AddSlow adds what the slow evaluator finds.
func (s *Sums) AddSlow(w *SlowWeights, b *array.Board, mover uint8) {
	for black := range uint8(2) {
		var e entries
		e.look(b, black, mover)
		sum := w[Attack][e[7][Attack]]
		for term := range Attack {
			t := &w[term]
			sum += t[e[0][term]] + t[e[1][term]] + t[e[2][term]] + t[e[3][term]] + t[e[4][term]] + t[e[5][term]] + t[e[6][term]] + t[e[7][term]]
		}
		base := int32(int16(sum))
		s.Base += base * (1 - 2*int32(black))
		s.Extra[black] += (sum - base) >> 16
	}
}
