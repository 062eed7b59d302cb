package syzygy_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

var realTables = flag.String("tables", "", "a `folder` of Syzygy files, to check against Stockfish and Fathom")

// sample returns n random positions of each table, and as many a double step later as come up.
func sample(t *testing.T, n int) (positions []chess.Position) {
	if *realTables == "" {
		t.Skip("make suites gives this test its tables")
	}
	random := rand.New(rand.NewPCG(7, 8))
	for _, path := range must(filepath.Glob(filepath.Join(*realTables, "*.rtbz"))) {
		for end := len(positions) + n; len(positions) < end; {
			s, side := chess.Setup{Turn: chess.Color(random.IntN(2))}, chess.Color(random.IntN(2))
			squares := random.Perm(64)
			for i, letter := range strings.TrimSuffix(filepath.Base(path), ".rtbz") {
				if letter == 'v' {
					side = side.Other()
				} else {
					s.Board.Set(chess.Square(squares[i]), chess.NewPiece(side, chess.PieceType(strings.IndexRune(" PNBRQK", letter))))
				}
			}
			p, err := s.Position()
			if err != nil || len(p.LegalMoves()) == 0 {
				continue
			}
			positions = append(positions, p)
			for _, m := range p.LegalMoves() {
				next := p
				next.PlayUnchecked(m)
				if next.EnPassant() != chess.NoSquare {
					positions = append(positions, next)
				}
			}
		}
	}
	return positions
}

func TestAgainstStockfish(t *testing.T) {
	positions := sample(t, 3000)
	tb, script := must(syzygy.Open(*realTables)), new(strings.Builder)
	fmt.Fprintf(script, "setoption name SyzygyPath value %s\n", *realTables)
	for _, p := range positions {
		fmt.Fprintf(script, "position fen %v\nd\n", p)
	}
	cmd := exec.Command(testtool.Path(t, "stockfish"))
	cmd.Stdin = strings.NewReader(script.String())
	answers := regexp.MustCompile(`WDL: +([\w ]+) \(.*\n.*DTZ: +(-?\d+)`).FindAllStringSubmatch(string(must(cmd.Output())), -1)
	if len(answers) != len(positions) {
		t.Fatalf("%d answers for %d positions", len(answers), len(positions))
	}
	for i, p := range positions {
		if got, want := fmt.Sprint(must(tb.WDL(&p)), must(tb.DTZ(&p))), strings.ToLower(answers[i][1]+" "+answers[i][2]); got != want {
			t.Fatalf("%v: got %s, want %s", p, got, want)
		}
	}
	t.Logf("%d positions agree", len(positions))
}

func TestAgainstFathom(t *testing.T) {
	positions := sample(t, 20)
	tb, tag := must(syzygy.Open(*realTables)), regexp.MustCompile(`(?m)^\[(\w+) "(.*)"\]`)
	for _, p := range positions {
		theirs := map[string]string{}
		for _, m := range tag.FindAllStringSubmatch(string(must(exec.Command(testtool.Path(t, "fathom"), "--path="+*realTables, p.FEN()).Output())), -1) {
			theirs[m[1]] = m[2]
		}
		ours := map[syzygy.WDL]int{}
		for _, c := range must(tb.Moves(chess.NewGameFrom(p))) {
			ours[c.Result]++
		}
		dtz := must(tb.DTZ(&p))
		got := fmt.Sprintf("%v %d %d %d %d", must(tb.WDL(&p)), max(dtz, -dtz), ours[syzygy.Win], ours[syzygy.Draw], ours[syzygy.Loss])
		moves := func(name string) int { return len(strings.Fields(theirs[name])) }
		want := fmt.Sprintf("%s %s %d %d %d", strings.ToLower(theirs["WDL"]), theirs["DTZ"], moves("WinningMoves"), moves("DrawingMoves"), moves("LosingMoves"))
		if got != want {
			t.Fatalf("%v: got %s, want %s", p, got, want)
		}
	}
	t.Logf("%d positions agree", len(positions))
}
