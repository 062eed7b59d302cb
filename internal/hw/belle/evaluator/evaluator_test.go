package evaluator

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func positionOf(board chess.Packed, turn chess.Color) *Position {
	p := new(Position)
	p.Set(&board, turn)
	return p
}

func TestTheColoursAreAlike(t *testing.T) {
	set, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range reference.RandomPositions(1, 2000, reference.Standard) {
		var turned chess.Packed
		for s := range chess.Square(64) {
			if piece := p.PieceAt(s); piece != chess.NoPiece {
				turned.Set(s^56, chess.NewPiece(piece.Color()^1, piece.Type()))
			}
		}
		if a, b := positionOf(p.Packed(), p.Turn()).Evaluate(&set.Full, true), positionOf(turned, p.Turn()^1).Evaluate(&set.Full, true); a != b {
			t.Fatalf("%v: %d, and turned round %d", p, a, b)
		}
	}
}

// The entries here were worked out from the diagram.
func TestWhatTheSlowEvaluatorSees(t *testing.T) {
	root := reference.Position("6k1/5pp1/8/2pN4/P1P5/3P2P1/6P1/R3K1Q1 w - - 0 1")
	p := positionOf(root.Packed(), root.Turn())
	var e entries
	e.look(&p.board, 0, 0)
	for name, test := range map[string]struct{ got, want uint8 }{
		"a4 is isolated, with no pawn ahead":      {e[0][Structure], 0b000101},
		"a4 is passed, on its fourth rank":        {e[0][Passer], 0b100011},
		"the enemy king is six steps from a5":     {e[0][PasserEnemyKing] >> 3, 6},
		"c4 is supported":                         {e[2][Connected], 0b101011},
		"d3 is backward":                          {e[3][Structure], 0b101001},
		"d3 is not passed":                        {e[3][Passer], 0},
		"the g-pawns are doubled and isolated":    {e[6][Structure], 0b010110},
		"the knight has an outpost":               {e[3][Outpost] & 1, 1},
		"the rook has two squares ahead":          {e[0][SliderMobility] & 7, 2},
		"the rook has three to its right":         {e[2][SliderMobility] & 7, 3},
		"the queen has f2, e3 and c5, but not d4": {e[7][QueenMobility] & 7, 3},
		"she hits the loose pawn on c5":           {e[7][Threat] & 1, 1},
		"the knight hits f6, near the king":       {e[7][Attack], 0b100001},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %06b, want %06b", name, test.got, test.want)
		}
	}
}

func TestAFileOfWeights(t *testing.T) {
	set, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	good, tooGreat := set.Marshal(), *set
	tooGreat.Full[Shelters].Extra = 128
	changed := func(at int) []byte {
		file := slices.Clone(good)
		file[at] ^= 2
		return file
	}
	path := filepath.Join(t.TempDir(), "my weights")
	for _, test := range []struct {
		file []byte
		want string
	}{
		{good, ""}, {nil, "not a file of"}, {changed(0), "not a file of"}, {changed(len(format.Magic)), "version 3"}, {changed(999), "damaged"},
		{good[:len(good)-1], "damaged"}, {append(slices.Clone(good), 0), "damaged"}, {tooGreat.Marshal(), "more than the chip holds"},
	} {
		if err := os.WriteFile(path, test.file, 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Load(path)
		if test.want == "" && (err != nil || *got != *set) || test.want != "" && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestALeadThatCannotWinCountsLittle(t *testing.T) {
	set, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	for fen, wins := range map[string]bool{
		"8/8/8/4k3/8/8/8/KNN5 w - - 0 1": false, "8/8/8/4k3/8/8/7P/2b2K2 b - - 0 1": false, "8/8/2r5/4k3/8/8/8/KRN5 w - - 0 1": false,
		"8/8/8/4k3/8/8/8/KB1B4 w - - 0 1": false, "8/7p/8/4k3/8/8/8/K1B1B3 w - - 0 1": false, "8/8/8/4k3/8/8/8/KBB5 w - - 0 1": true,
		"8/8/8/4k3/8/8/8/KBN5 w - - 0 1": true, "8/8/2r5/4k3/8/8/8/KQ6 w - - 0 1": true,
	} {
		p := reference.Position(fen)
		if score := positionOf(p.Packed(), p.Turn()).Evaluate(&set.Full, true); score > 100 != wins {
			t.Errorf("%s scores %d", fen, score)
		}
	}
}
