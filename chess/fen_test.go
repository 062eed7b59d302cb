package chess_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// The lines that people really paste, EPD among them, are in the epd package's tests.
func TestFENErrorsNameTheCause(t *testing.T) {
	const board = "4k3/8/8/8/8/8/4P3/4K3"
	for fen, cause := range map[string]string{
		"":                                  "empty",
		board:                               "side to move (w or b) is missing",
		board + " s":                        `side to move is "s"`,
		board + " w x":                      "castling letter 'x'",
		board + " w - d":                    `en-passant field "d"`,
		board + " w - - -3 1":               "halfmove clock -3",
		board + " w - - 0 x":                `move number "x"`,
		board + " w - - 0 99999999999":      "move number",
		board + " w - - 0 1 bm":             `unexpected "bm"`,
		board + " w \x1b":                   `'\x1b'`,
		"4k3/8/8/8/8/4P3/4K3 w":             "needs 8 ranks but has 7",
		"4k4/8/8/8/8/8/8/4K3 w":             "rank 8 needs 8 squares but has 9",
		"4k3/8/8/8/8/8/8/4K3NNNNNNNNN w":    "rank 1 needs 8 squares",
		"4k3/8/8/8/8/8/4D3/4K3 w":           "'D' on rank 2",
		"4k3/8/8/8/8/8/8/8 w":               "White has no king",
		"kk6/8/8/8/8/8/8/4K3 w":             "Black has 2 kings",
		"4k3/8/8/8/8/8/4R3/4K3 w":           "Black is in check",
		"8/8/8/8/8/8/4k3/4K3 w":             "Black is in check",
		"P3k3/8/8/8/8/8/8/4K3 w":            "pawn cannot stand on a8",
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w":     "9 pawns",
		"k7/8/8/8/8/7N/PPPPPPPP/NNNNKNNN w": "17 men",
		"1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq":  "for Chess960 write HBhb",
	} {
		if _, err := chess.ParseFEN(fen); !errors.Is(err, chess.ErrInvalidPosition) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", fen, err, cause)
		}
	}
}

func TestFENRoundTrip(t *testing.T) {
	for _, p := range reference.RandomPositions(4, 10_000, allCases) {
		again := reference.Case{FEN: p.FEN(), Chess960: p.IsChess960()}.Position()
		if again.FEN() != p.FEN() || again.Hash() != p.Hash() || again.CastlingRooks() != p.CastlingRooks() {
			t.Fatalf("%v is read back as %v", p, again)
		}
	}
}

func TestChess960CastlingLetters(t *testing.T) {
	for rights, want := range map[string]string{"HDgb": "KDkb", "KQkq": "KQkq", "ADH": "KQ", "E": "-"} {
		p, err := chess.ParseFEN960("rr3kr1/8/8/8/8/8/8/R2RK2R w " + rights)
		if got := strings.Fields(p.FEN())[2]; err != nil || got != want {
			t.Errorf("%s: got %s, want %s (error %v)", rights, got, want, err)
		}
	}
}

func TestPassedSquareOutlivesAnIllegalEnPassant(t *testing.T) {
	p := reference.Position("k3r3/8/8/3pP3/8/8/8/4K3 w - d6 0 1")
	without := reference.Position("k3r3/8/8/3pP3/8/8/8/4K3 w - - 0 1")
	if p.PassedSquare() != chess.D6 || p.EnPassant() != chess.NoSquare || p.Hash() != without.Hash() {
		t.Errorf("passed %v, en passant %v, hashes %x and %x", p.PassedSquare(), p.EnPassant(), p.Hash(), without.Hash())
	}
}

func TestStartPositions960(t *testing.T) {
	numbers := map[string]int{}
	for n := range 960 {
		p, err := chess.StartPosition960(n)
		if err != nil || p.CastlingRooks().Count() != 4 {
			t.Fatalf("number %d: %v, error %v", n, p, err)
		}
		numbers[p.FEN()[:8]] = n
	}
	if len(numbers) != 960 || numbers["rnbqkbnr"] != 518 || numbers["rkrnnqbb"] != 959 || numbers["bqnbnrkr"] != 1 {
		t.Errorf("%d different positions; the standard one is %d", len(numbers), numbers["rnbqkbnr"])
	}
	if _, err := chess.StartPosition960(960); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("number 960: %v", err)
	}
}

func TestPackedFormOfVuckovicFigure1(t *testing.T) {
	p := reference.Position("4k3/8/8/8/6N1/4P3/R1B1K3/8 w")
	want := chess.Packed{57344, 0, 0, 0, 32, 4096, 1076912128, 0}
	if p.Packed() != want {
		t.Errorf("got %v, want %v", p.Packed(), want)
	}
	want[3] = 7
	if _, err := (chess.Setup{Board: want}).Position(); err == nil || !strings.Contains(err.Error(), "code 7 on h5") {
		t.Errorf("a nibble that is no piece gives %v", err)
	}
}
