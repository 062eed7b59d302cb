package syzygy_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/syzygytest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// image mirrors the files, swaps the colours, or both.
func image(p chess.Position, which int) chess.Position {
	old := p.Setup()
	s := old
	for square := range chess.Square(64) {
		piece := old.Board.At(square)
		if which&2 != 0 && piece != chess.NoPiece {
			piece = chess.NewPiece(piece.Color().Other(), piece.Type())
		}
		s.Board.Set(square^chess.Square(which&1*7|which>>1&1*56), piece)
	}
	s.Turn ^= chess.Color(which >> 1 & 1)
	return must(s.Position())
}

func TestEndingsOfThreePieces(t *testing.T) {
	tb := must(syzygy.Open(syzygytest.Write(t)))
	// The longest wins are known from the literature.
	for piece, want := range map[chess.PieceType]int{chess.Queen: 20, chess.Rook: 32, chess.Pawn: 20} {
		e, longest := syzygytest.Endings()[piece], 0
		for i := range 2 * e.Size() {
			turn := chess.Color(i % 2)
			p, legal := e.Position(i/2, turn)
			result, plies := e.Value(i/2, turn)
			longest = max(longest, plies)
			if !legal || i%7 != 0 {
				continue
			}
			p = image(p, i/7)
			if wdl, dtz := must(tb.WDL(&p)), must(tb.DTZ(&p)); wdl != syzygy.WDL(2*result) || dtz != result*max(plies, 1) {
				t.Fatalf("%v: got %v in %d, want %d in %d", p, wdl, dtz, result, plies)
			}
		}
		if longest != want {
			t.Errorf("%v: the longest distance is %d, want %d", piece, longest, want)
		}
	}
}

func TestSafeMovesWinInTime(t *testing.T) {
	tb, random := must(syzygy.Open(syzygytest.Write(t))), rand.New(rand.NewPCG(1, 2))
	for _, fen := range []string{"8/8/8/3k4/8/8/8/KR6 w - - 0 1", "8/8/8/3k4/8/8/8/KR6 w - - 70 1", "8/8/8/k7/8/8/6P1/K7 w - - 99 1"} {
		game := chess.NewGameFrom(reference.Position(fen))
		for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
			choices := must(tb.Moves(game))
			c := choices[random.IntN(len(choices))]
			if !c.Safe || game.Position().Turn() == chess.Black {
				c = choices[0]
			}
			must(0, game.Play(c.Move))
		}
		if game.Outcome().Result != chess.WhiteWins {
			t.Errorf("%s: %v after %v", fen, game.ClaimableDraw(), game.Moves())
		}
	}
	late := chess.NewGameFrom(reference.Position("8/8/8/3k4/8/8/8/KR6 w - - 90 1"))
	if best := must(tb.Moves(late))[0]; best.Result != syzygy.CursedWin {
		t.Errorf("ten plies before the limit: got %+v", best)
	}
}

func TestWhatNoTableCovers(t *testing.T) {
	folder := syzygytest.Write(t)
	must(0, os.Remove(filepath.Join(folder, "KQvK.rtbw")))
	tb := must(syzygy.Open(t.TempDir() + string(filepath.ListSeparator) + folder))
	for fen, cause := range map[string]string{
		"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1": "", "4k3/8/8/8/8/8/8/RR2K3 w - - 0 1": "", "4k3/q7/8/8/8/8/8/4K3 w - - 0 1": "KQvK.rtbw is missing",
	} {
		p := reference.Position(fen)
		if _, err := tb.WDL(&p); !errors.Is(err, syzygy.ErrNoTable) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", fen, err)
		}
	}
	for path, cause := range map[string]string{t.TempDir(): "no Syzygy file", filepath.Join(folder, "missing"): "missing"} {
		if _, err := syzygy.Open(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestADamagedFileIsNamed(t *testing.T) {
	folder := syzygytest.Write(t)
	path := filepath.Join(folder, "KRvK.rtbw")
	good := must(os.ReadFile(path))
	for cause, data := range map[string][]byte{
		"has 0 bytes": nil, "has 1000 bytes": good[:1000], "checksum": good[:1040], "magic number": append([]byte{0}, good[1:]...),
		"other pieces": must(os.ReadFile(filepath.Join(folder, "KQvK.rtbw"))),
	} {
		must(0, os.WriteFile(path, data, 0o600))
		if _, err := syzygy.Open(folder); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}

	// In a file too large for its checksum to be checked, no damage may bring the program down.
	random, e, named := rand.New(rand.NewPCG(3, 4)), syzygytest.Endings()[chess.Rook], 0
	for range 100 {
		data := append([]byte(nil), good...)
		data[5+random.IntN(1<<(3+random.IntN(10)))] = byte(random.Uint32())
		must(0, errors.Join(os.Remove(path), os.WriteFile(path, data, 0o600)))
		tb, err := syzygy.Open(folder)
		for i := 0; err == nil && i < e.Size(); i += 101 {
			if p, legal := e.Position(i, chess.Color(i%2)); legal {
				_, err = tb.WDL(&p)
			}
		}
		if err != nil && !strings.Contains(err.Error(), path) {
			t.Fatal(err)
		} else if err != nil {
			named++
		}
	}
	if named < 20 {
		t.Errorf("only %d of the files were found to be damaged", named)
	}
}

func TestAFileThatIsCutWhileInUse(t *testing.T) {
	folder := syzygytest.Write(t)
	tb, path := must(syzygy.Open(folder)), filepath.Join(folder, "KRvK.rtbw")
	if os.Truncate(path, 0) != nil {
		t.Skip("this system does not cut a mapped file")
	}
	p := reference.Position("8/8/8/3k4/8/8/8/KR6 w - - 0 1")
	if _, err := tb.WDL(&p); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
