package nnue

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// randomNetwork has weights up to largest. With 32768, they are any that their types hold.
func randomNetwork(shape Shape, largest int32) *Network {
	n, rng := New(shape), rand.New(rand.NewPCG(1, 2))
	weight := func() int32 { return rng.Int32N(2*largest) - largest }
	for _, weights := range [][]int16{n.Rows, n.OutputWeights} {
		for i := range weights {
			weights[i] = int16(weight())
		}
	}
	for i := range n.OutputBiases {
		n.OutputBiases[i] = 100 * weight()
	}
	for i := range n.L1Weights {
		n.L1Weights[i] = int8(weight() / 8)
	}
	for i := range n.Tails {
		tail := &n.Tails[i]
		for j := range L2Size {
			tail.L1Biases[j%L1Size], tail.L2Biases[j], tail.L3Weights[j], tail.L3Bias = 50*weight(), 9000*weight(), 9*weight(), 9000*weight()
			for k := range L1Size {
				tail.L2Weights[k][j] = [2]int16{int16(3 * weight()), int16(3 * weight())}
			}
		}
	}
	return n
}

var (
	oneLayer    = Shape{KingBuckets: 4, Hidden: 128, Layers: 1, Outputs: 4}
	threeLayers = Shape{KingBuckets: 16, Hidden: 384, Layers: 3, Outputs: 4}
)

func evaluate(n *Network, k kernel, p chess.Position) int {
	s := NewStack(n, 0)
	s.kernel = k
	s.Set(0, &p)
	return s.Evaluate(0)
}

// A walk with takebacks, null moves and plies left unevaluated, as a search makes.
func TestEveryKernelUpdatesToThePortableScore(t *testing.T) {
	const deepest = 40
	for _, n := range []*Network{
		randomNetwork(oneLayer, 100), randomNetwork(threeLayers, 100), randomNetwork(oneLayer, 32768), randomNetwork(threeLayers, 32768), // these overflow
	} {
		for k := portable; k <= best; k++ {
			if best == neon && k != portable && k != neon {
				continue
			}
			rng, s := rand.New(rand.NewPCG(3, 4)), NewStack(n, deepest)
			s.kernel = k
			for _, c := range slices.Concat(reference.Standard, reference.Chess960) {
				line, ply := [deepest + 1]chess.Position{c.Position()}, 0
				s.Set(0, &line[0])
				for range 300 {
					if rng.IntN(3) == 0 {
						if got, want := s.Evaluate(ply), evaluate(n, portable, line[ply]); got != want {
							t.Fatalf("%v, %v: %d, want %d", k, line[ply], got, want)
						}
					}
					moves := line[ply].LegalMoves()
					if len(moves) == 0 || ply == deepest || rng.IntN(6) == 0 {
						ply = rng.IntN(max(ply, 1))
						continue
					}
					m := moves[rng.IntN(len(moves))]
					if i := slices.IndexFunc(moves, chess.Move.IsCastling); i >= 0 && rng.IntN(4) == 0 {
						m = moves[i]
					}
					ply++
					line[ply] = line[ply-1]
					if rng.IntN(10) != 0 || line[ply].Pass() != nil {
						line[ply].PlayUnchecked(m)
					}
					s.Set(ply, &line[ply])
				}
			}
		}
	}
}

func TestColoursAndWingsAreAlike(t *testing.T) {
	n := randomNetwork(threeLayers, 100)
	swapCase := func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}
	for _, p := range reference.RandomPositions(1, 300, reference.Standard) {
		// Read backward with the case swapped, the board is turned round and the colours changed.
		board := []rune(strings.Map(swapCase, strings.Fields(p.FEN())[0]))
		slices.Reverse(board)
		turned := reference.Position(string(board) + " " + [...]string{"b", "w"}[p.Turn()])
		if a, b := evaluate(n, best, p), evaluate(n, best, turned); a != b {
			t.Fatalf("%v scores %d, and %v scores %d", p, a, turned, b)
		}
	}
}

func TestBuiltInNetwork(t *testing.T) {
	n, err := Default()
	if err != nil || len(defaultFile) > 16_000_000 {
		t.Fatalf("%d bytes, error %v", len(defaultFile), err)
	}
	level := evaluate(n, best, chess.StartPosition())
	queenOdds := evaluate(n, best, reference.Position("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"))
	if level < -50 || level > 250 || queenOdds < 1000 {
		t.Errorf("the start scores %d, and with a queen more %d", level, queenOdds)
	}
}
