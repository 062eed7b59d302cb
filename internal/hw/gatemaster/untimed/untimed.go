// Package untimed is Gatemaster's search as a plain recursion over package chess, with the
// chip's integer widths and no clock. It shares only the network and the keys with the chip's
// model, whose nodes, scores and lines on one core must equal its own.
package untimed

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

const (
	mate     = gatemaster.Mate
	infinite = gatemaster.Infinite
)

// A Searcher keeps what one search leaves for the next.
type Searcher struct {
	gatemaster.Rules
	config  gatemaster.Config
	network *network.Network
	table   table
	history history

	nodes    [65]node
	repeated []uint32
	request  gatemaster.Request
	result   gatemaster.Result
	// spare is room for the moves that drop out of the sorting queue.
	spare []move
}

// New returns a search with an empty table.
func New(c gatemaster.Config, n *network.Network) *Searcher {
	return &Searcher{Rules: gatemaster.DefaultRules(), config: c, network: n, table: newTable(c.HashBits)}
}

func (s *Searcher) has(h gatemaster.Heuristic) bool { return s.Heuristics&h != 0 }
func (s *Searcher) margin(index int) int            { return int(s.Margins[index]) }

// Load makes the last of the positions the root, and ages the table. Those before it are its past.
func (s *Searcher) Load(positions []*chess.Position) {
	s.table.age++
	s.repeated = s.repeated[:0]
	seen := map[uint64]bool{}
	for _, p := range positions {
		s.setRoot(p)
		if seen[p.Hash()] {
			s.repeated = append(s.repeated, s.nodes[0].key().Identity())
		}
		seen[p.Hash()] = true
	}
}

func (s *Searcher) setRoot(p *chess.Position) {
	n := &s.nodes[0]
	*n = node{line: n.line[:0]}
	n.position, n.clock = *p, min(p.HalfmoveClock(), fiftyMoves-1)
	if ep := p.EnPassant(); ep != chess.NoSquare {
		n.ep = 8 | uint8(ep.File())
	}
	for men := p.Occupied(); men != 0; men &= men - 1 {
		n.toggle(manOf(p.PieceAt(men.First()), men.First()))
	}
	for side := range chess.Color(2) {
		s.network.Refresh(&n.accumulators[side], p, side)
	}
}

func kindOf(t chess.PieceType) array.Kind { return array.KindOf(uint8(t)) }

func manOf(p chess.Piece, s chess.Square) network.Man {
	return network.NewMan(chip.Bit(p.Color() == chess.Black), kindOf(p.Type()), uint8(s))
}

// Search is one iteration, in aspiration windows.
func (s *Searcher) Search(r gatemaster.Request) gatemaster.Result {
	const widest = 512
	s.request, s.result = r, gatemaster.Result{}
	root := &s.nodes[0]
	guess, window := r.Guess, s.margin(gatemaster.MarginAspirationWindow)
	for {
		root.alpha, root.beta = -infinite, infinite
		if r.Aspire && window < widest && !isDecisive(guess) {
			root.alpha, root.beta = guess-window, guess+window
		}
		root.depth, root.pv = r.Depth, true
		guess = s.search(root)
		if s.result.Stopped {
			return s.result
		}
		if root.raised && guess < root.beta || root.beta == infinite {
			s.result.Score = guess
			return s.result
		}
		window = max(2*window, 1)
	}
}

// noteRootMove keeps a move that has raised alpha at the root.
func (s *Searcher) noteRootMove(root *node, score int) {
	s.result.Score, s.result.Line, s.request.First = score, slices.Clone(root.line), root.line[0]
}

func isDecisive(score int) bool { return score >= gatemaster.Decisive || isLoss(score) }
func isLoss(score int) bool     { return score < -gatemaster.Decisive }

func count(condition bool) int { return int(chip.Bit(condition)) }
