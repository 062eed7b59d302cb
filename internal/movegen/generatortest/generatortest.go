// Package generatortest checks a [movegen.Generator] against the chess package.
package generatortest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Run checks the moves of a generator, their order, and the positions they lead
// to. It goes through the reference positions and size more from seeded games,
// at some thousands of calls each. A generator may refuse Chess960, by name.
func Run(t *testing.T, newGenerator func() movegen.Generator, size int) {
	t.Helper()
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			if err := c.run(newGenerator(), size); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// A check is one way of using a generator, tried from each position.
type check struct {
	name string
	from func(w *walker, root *chess.Position) error
}

var checks = []check{
	{"scopes and orders", (*walker).plainLists},
	{"recaptures", (*walker).recaptures},
	{"hash moves", (*walker).hashMoves},
	{"killers", (*walker).killers},
	{"nested and abandoned lists", (*walker).randomTree},
	{"the deepest line", (*walker).deepestLine},
	{"loading in mid-line", (*walker).reload},
}

func (c check) run(g movegen.Generator, size int) error {
	w := &walker{g: g, rng: rand.New(rand.NewPCG(1, 2))}
	for _, root := range positions(size) {
		err := g.Load(&root)
		if err != nil && root.IsChess960() && strings.Contains(err.Error(), "Chess960") {
			continue
		}
		if err == nil {
			err = c.from(w, &root)
		}
		if err != nil {
			return fmt.Errorf("loaded %v: %w", root, err)
		}
	}
	return nil
}

func positions(size int) (all []chess.Position) {
	for _, cases := range [][]reference.Case{reference.Standard, reference.Chess960} {
		for _, c := range cases {
			all = append(all, c.Position())
		}
	}
	// Neighbours in a game are much alike, so take only every so many.
	const stride = 7
	sample := append(reference.RandomPositions(1, stride*size, reference.Standard),
		reference.RandomPositions(2, stride*(size/4), reference.Chess960)...)
	for i := stride - 1; i < len(sample); i += stride {
		all = append(all, sample[i])
	}
	return all
}

// A walker drives a generator and follows it on positions of its own.
type walker struct {
	g   movegen.Generator
	rng *rand.Rand
}

// A visitor is called while move m is made. It returns false to abandon the list.
type visitor func(after *chess.Position, m chess.Move) (more bool, err error)

// list goes through a list of p, the current position, which the move last led to.
func (w *walker) list(p *chess.Position, last chess.Move, r movegen.Request, visit visitor) error {
	l := list{position: p, last: last, request: r}
	held := w.g.Position()
	w.g.Begin(r)
	for more := true; more; {
		m := w.g.Next()
		if err := w.g.Err(); err != nil {
			return l.blame(err)
		}
		if m == chess.NoMove {
			l.complete = true
			break
		}
		after := *p
		if err := l.add(m, &after); err != nil {
			return l.blame(err)
		}
		if err := samePosition("after "+m.String(), w.g.Position(), &after); err != nil {
			return l.blame(err)
		}
		if visit != nil {
			var err error
			if more, err = visit(&after, m); err != nil {
				return fmt.Errorf("%v: %w", m, err)
			}
		}
		if err := samePosition("held on to during "+m.String(), held, p); err != nil {
			return l.blame(err)
		}
		w.g.Undo()
		if err := samePosition("after undoing "+m.String(), w.g.Position(), p); err != nil {
			return l.blame(err)
		}
	}
	if err := samePosition("after the list", w.g.Position(), p); err != nil {
		return l.blame(err)
	}
	return l.blame(l.verify())
}

func samePosition(when string, got, want *chess.Position) error {
	if *got != *want {
		return fmt.Errorf("the position %s is %v, want %v", when, got, want)
	}
	return nil
}

func (w *walker) lists(root *chess.Position, requests []movegen.Request) error {
	for _, r := range requests {
		if err := w.list(root, chess.NoMove, r, nil); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) plainLists(root *chess.Position) error {
	var requests []movegen.Request
	for _, least := range []bool{false, true} {
		requests = append(requests,
			movegen.Request{LeastValuable: least},
			movegen.Request{LeastValuable: least, ChecksFirst: true},
			movegen.Request{LeastValuable: least, Scope: movegen.Captures},
			movegen.Request{ // these three must be ignored
				LeastValuable: least, Scope: movegen.Captures,
				ChecksFirst: true, Hash: w.pick(root.LegalMoves()), Killer: w.pick(root.LegalMoves()),
			})
	}
	return w.lists(root, requests)
}

// recaptures plays out the exchanges after every move, two plies deep.
func (w *walker) recaptures(root *chess.Position) error {
	var exchange func(plies int) visitor
	exchange = func(plies int) visitor {
		if plies == 0 {
			return nil
		}
		return func(after *chess.Position, m chess.Move) (bool, error) {
			r := movegen.Request{Scope: movegen.Recaptures, LeastValuable: w.oneIn(2)}
			return true, w.list(after, m, r, exchange(plies-1))
		}
	}
	return w.list(root, chess.NoMove, movegen.Request{}, exchange(min(2, w.g.MaxPly()-1)))
}

func (w *walker) hashMoves(root *chess.Position) error {
	var requests []movegen.Request
	for _, m := range w.legalSample(root) {
		killer := w.pick([]chess.Move{chess.NoMove, m, w.pick(root.LegalMoves())})
		requests = append(requests, movegen.Request{LeastValuable: w.oneIn(2), ChecksFirst: w.oneIn(2), Hash: m, Killer: killer})
	}
	return w.lists(root, requests)
}

func (w *walker) killers(root *chess.Position) error {
	for _, m := range append(w.legalSample(root), w.foreignMoves(root)...) {
		// A wrong verdict shows at once, so most lists need not run to the end.
		var visit visitor
		if !root.IsLegal(m) && !w.oneIn(8) {
			visit = abandon
		}
		r := movegen.Request{LeastValuable: w.oneIn(2), ChecksFirst: w.oneIn(2), Killer: m}
		if err := w.list(root, chess.NoMove, r, visit); err != nil {
			return err
		}
	}
	return nil
}

func abandon(*chess.Position, chess.Move) (bool, error) { return false, nil }

// randomTree behaves like a search with random cut-offs and repeated lists.
func (w *walker) randomTree(root *chess.Position) error {
	lists := 30
	var descend func(p *chess.Position, last chess.Move, ply int) error
	descend = func(p *chess.Position, last chess.Move, ply int) error {
		lists--
		return w.list(p, last, w.randomRequest(p, ply), func(after *chess.Position, m chess.Move) (bool, error) {
			for lists > 0 && ply+1 < min(5, w.g.MaxPly()) && (w.oneIn(6) || isSpecial(m) && w.oneIn(2)) {
				if err := descend(after, m, ply+1); err != nil {
					return false, err
				}
			}
			return !w.oneIn(16), nil
		})
	}
	for lists > 0 {
		if err := descend(root, chess.NoMove, 0); err != nil {
			return err
		}
	}
	return nil
}

// deepestLine fills the generator's stack, unless the game ends first, and then
// finishes each list on the way back. That is costly, so most roots are passed over.
func (w *walker) deepestLine(root *chess.Position) error {
	if *root != chess.StartPosition() && !w.oneIn(16) {
		return nil
	}
	var descend func(p *chess.Position, last chess.Move, ply int) error
	descend = func(p *chess.Position, last chess.Move, ply int) error {
		if ply == w.g.MaxPly() {
			return nil
		}
		chosen := w.pick(p.LegalMoves())
		return w.list(p, last, w.randomRequest(p, 0), func(after *chess.Position, m chess.Move) (bool, error) {
			if m != chosen {
				return true, nil
			}
			return true, descend(after, m, ply+1)
		})
	}
	return descend(root, chess.NoMove, 0)
}

// reload leaves moves made and lists open, then loads the root again.
func (w *walker) reload(root *chess.Position) error {
	for range min(3, w.g.MaxPly()) {
		w.g.Begin(movegen.Request{ChecksFirst: w.oneIn(2)})
		w.g.Next()
	}
	if err := w.g.Load(root); err != nil {
		return err
	}
	return w.list(root, chess.NoMove, movegen.Request{}, nil)
}
