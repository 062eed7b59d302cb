package pgn

import (
	"errors"
	"iter"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// A Node is a place in a game's tree of moves: the start, or the position after a move of the
// main line or a variation. It stands for the moves that lead there, so it stays right however
// the game is changed, until one of those is removed.
type Node struct {
	game     *Game
	parent   *Node
	move     chess.Move
	twin     int // how many of its elder siblings have the same move
	position chess.Position
}

// ErrRemoved is an edit at a node that is no longer in its game.
var ErrRemoved = errors.New("the node has been removed from the game")

// Root returns the node before the first move.
func (g *Game) Root() *Node { return &Node{game: g, position: g.start()} }

// A place is an index in a line. It may be one past the end.
type place struct {
	line  *[]Move
	index int
}

// siblings yields the move at a place and then its alternatives, however they are nested.
func (p place) siblings(yield func(place) bool) { p.visit(yield) }

func (p place) visit(yield func(place) bool) bool {
	if p.line == nil || p.index >= len(*p.line) {
		return true
	}
	goOn, variations := yield(p), p.move().Variations
	for i := 0; goOn && i < len(variations); i++ {
		goOn = place{&variations[i], 0}.visit(yield)
	}
	return goOn
}

func (p place) move() *Move { return &(*p.line)[p.index] }

// find returns where the node's move stands. The line is nil if it has been removed.
func (n *Node) find() place {
	if n.parent == nil {
		return place{&n.game.Moves, -1}
	}
	elder := n.twin
	for p := range n.parent.next().siblings {
		if p.move().Move == n.move {
			if elder == 0 {
				return p
			}
			elder--
		}
	}
	return place{}
}

// next returns the place of the node's main continuation.
func (n *Node) next() place {
	p := n.find()
	p.index++
	return p
}

// Position returns a copy of the position at the node.
func (n *Node) Position() *chess.Position { return new(n.position) }

// Move returns the move that leads here, to read or annotate, or nil at the root. Use the
// pointer before the tree is next changed.
func (n *Node) Move() *Move {
	if p := n.find(); n.parent != nil && p.line != nil {
		return p.move()
	}
	return nil
}

// Parent returns the node before the move, or nil at the root.
func (n *Node) Parent() *Node { return n.parent }

// IsMainLine reports whether the node is in no variation.
func (n *Node) IsMainLine() bool { return n.find().line == &n.game.Moves }

// Children returns the nodes one move on: the main continuation, and then the variations. An
// illegal move, which a game from a [Reader] does not have, is left out.
func (n *Node) Children() (children []*Node) {
	for p := range n.next().siblings {
		child, err := n.child(p.move().Move)
		if err != nil {
			continue
		}
		for _, elder := range children {
			if elder.move == child.move {
				child.twin++
			}
		}
		children = append(children, child)
	}
	return children
}

func (n *Node) child(m chess.Move) (*Node, error) {
	child := &Node{game: n.game, parent: n, move: m, position: n.position}
	return child, play(&child.position, m)
}

// Walk yields every node below n in the order of the text: each move, then the variations on
// it, and then the rest of its line. What is added beside a node already yielded is passed over.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for children := n.Children(); len(children) > 0; children = children[0].Children() {
		for i, child := range children {
			if !yield(child) || i > 0 && !child.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Add plays a line from the node, and returns the node at its end. It follows the moves that are
// there already. Where it leaves them it becomes the last variation, or goes on with a line that
// has ended. If a move is illegal, nothing is added.
func (n *Node) Add(line ...chess.Move) (*Node, error) {
	if n.find().line == nil {
		return nil, ErrRemoved
	}
	nodes := []*Node{n}
	for i, m := range line {
		child, err := nodes[i].child(m)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, child)
	}
	if i := slices.IndexFunc(nodes[1:], func(n *Node) bool { return n.find().line == nil }); i >= 0 {
		if p := nodes[i].next(); p.index == len(*p.line) {
			*p.line = append(*p.line, NewLine(line[i:]...)...)
		} else {
			p.move().Variations = append(p.move().Variations, NewLine(line[i:]...))
		}
	}
	return nodes[len(line)], nil
}

// Promote makes the line through the node the main line. Each line that it displaces becomes
// the first variation.
func (n *Node) Promote() error {
	if n.find().line == nil {
		return ErrRemoved
	}
	for ; n.parent != nil; n = n.parent {
		if n.find() != n.parent.next() {
			n.rearrange(func(own []Move, others [][]Move) [][]Move { return slices.Insert(others, 0, own) })
			n.twin = 0
		}
	}
	return nil
}

// Remove takes the node's move, and all that follows it, out of the game. If that was the main
// continuation, the first variation takes its place. At the root it removes every move.
func (n *Node) Remove() error {
	switch {
	case n.find().line == nil:
		return ErrRemoved
	case n.parent == nil:
		n.game.Moves = nil
	default:
		n.rearrange(func(_ []Move, others [][]Move) [][]Move { return others })
		n.twin = -1 // or it would stand for a younger sibling with the same move
	}
	return nil
}

// rearrange replaces the lines that start with the node and with its siblings.
func (n *Node) rearrange(order func(own []Move, others [][]Move) [][]Move) {
	var own []Move
	var others [][]Move
	first, self := n.parent.next(), n.find()
	for p := range first.siblings {
		line := slices.Clone((*p.line)[p.index:])
		line[0].Variations = nil
		if p == self {
			own = line
		} else {
			others = append(others, line)
		}
	}
	*first.line = (*first.line)[:first.index]
	lines := order(own, others)
	if len(lines) > 1 {
		lines[0][0].Variations = lines[1:]
	}
	if len(lines) > 0 {
		*first.line = append(*first.line, lines[0]...)
	}
}
