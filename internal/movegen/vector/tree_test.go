package vector

import (
	"cmp"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

func everyTree() (trees []*Tree) {
	for _, k := range kernels {
		trees = append(trees, newTree(k))
	}
	return trees
}

func checkCount(t *testing.T, trees []*Tree, pos chess.Position, depth int, want uint64) {
	t.Helper()
	board := NewBoard(&pos)
	for _, tree := range trees {
		if got := tree.Count(&board, depth); got != want {
			t.Fatalf("%s: %v to depth %d: got %d, want %d", tree.kernel.name, pos, depth, got, want)
		}
	}
}

func TestCountGivesKnownAnswers(t *testing.T) {
	trees := everyTree()
	for _, known := range allCases {
		for depth, want := range slices.Concat([]uint64{1}, known.Counts[:MaxDepth]) {
			checkCount(t, trees, known.Position(), depth, want)
		}
	}
}

func TestCountAgreesWithRules(t *testing.T) {
	trees := everyTree()
	for i, pos := range testPositions(1, 5000) {
		checkCount(t, trees, pos, 1, countByRules(&pos, 1))
		checkCount(t, trees, pos, 2, countByRules(&pos, 2))
		if i%25 == 0 {
			checkCount(t, trees, pos, 3, countByRules(&pos, 3))
		}
	}
}

func TestCountPositionsNoGameReaches(t *testing.T) {
	trees := everyTree()
	for _, fen := range []string{
		"4r2k/8/8/8/1b5b/8/2Q5/4K3 w",              // triple check
		"7k/8/8/8/8/1Q6/8/r3K2r w",                 // checks from both ends of a rank
		"7k/8/8/8/8/3n1n2/4P3/4K3 w",               // two knights
		"7k/8/8/3pPp2/4K3/8/8/8 w - d6",            // two pawns, one open to en passant
		"7k/8/r5K1/3pP3/8/8/8/8 w - d6",            // en passant blocks a check
		"6bk/8/8/3pP3/8/8/K7/8 w - d6",             // the victim shields the king
		"1b5k/8/8/2Pp4/5K2/8/8/8 w - d6",           // en passant blocks a diagonal
		"7k/8/8/3pP3/8/5n2/8/4K3 w - d6",           // en passant ignores a check
		"QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/8/8/q6q/KQ3qqq w", // more queens than pawns to make them
	} {
		pos := reference.Position(fen)
		for depth := 1; depth <= 3; depth++ {
			checkCount(t, trees, pos, depth, countByRules(&pos, depth))
		}
	}
}

// canonical sorts boards and drops the rights that cannot be used.
func canonical(boards []Board) []Board {
	for i := range boards {
		b := &boards[i]
		b.rights = b.liveRights()
		if b.enPassantCapturers() == 0 {
			b.rights &= layout.BackRanks
		}
	}
	slices.SortFunc(boards, func(a, b Board) int { return cmp.Compare(a.Key(), b.Key()) })
	return boards
}

func TestChildrenAgreeWithRules(t *testing.T) {
	trees := everyTree()
	for _, pos := range testPositions(2, 5000) {
		var want []Board
		for _, child := range childrenOf(&pos) {
			want = append(want, NewBoard(&child))
		}
		board, want := NewBoard(&pos), canonical(want)
		for _, tree := range trees {
			if got := canonical(tree.AppendChildren(nil, &board)); !slices.Equal(got, want) {
				t.Fatalf("%s: %v:\ngot  %x\nwant %x", tree.kernel.name, pos, got, want)
			}
		}
	}
}

func TestKeysTellBoardsApart(t *testing.T) {
	seen := map[uint64]Board{}
	for _, pos := range testPositions(3, 2000) {
		for _, child := range childrenOf(&pos) {
			b := NewBoard(&child)
			if other, found := seen[b.Key()]; found && other != b {
				t.Fatalf("%x and %x share a key", b, other)
			}
			seen[b.Key()] = b
		}
	}
}

func TestTreeAllocatesNothing(t *testing.T) {
	pos := reference.Position(reference.Kiwipete)
	board, room := NewBoard(&pos), make([]Board, 0, maxMoves)
	for _, tree := range everyTree() {
		if n := testing.AllocsPerRun(3, func() {
			tree.Count(&board, 3)
			tree.AppendChildren(room, &board)
		}); n != 0 {
			t.Errorf("%s: %v allocations", tree.kernel.name, n)
		}
	}
}

func BenchmarkKiwipete(b *testing.B) {
	pos := reference.Position(reference.Kiwipete)
	board := NewBoard(&pos)
	for _, k := range kernels {
		b.Run(k.name, func(b *testing.B) {
			tree := newTree(k)
			var nodes uint64
			children := tree.AppendChildren(nil, &board)
			for b.Loop() {
				for i := range children {
					nodes += tree.Count(&children[i], MaxDepth)
				}
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
		})
	}
}
