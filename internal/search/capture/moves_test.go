package capture

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

const arrayLogicSource = "../../../rtl/capture/array_logic.sv"

// A slide is one use of the array logic.
type slide struct {
	from            chess.Square
	piece           chess.PieceType
	friendly, enemy uint64
}

func (s slide) moves() uint64    { return legalROM[s.piece][s.from] }
func (s slide) asserted() uint64 { return arrayLogic(1<<s.from, s.moves(), s.friendly, s.enemy) }

// slides has a rook and a bishop on each square of boards from empty to crowded.
func slides() (all []slide) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 128 * 16 {
		from, occupied := chess.Square(i%64), rng.Uint64()
		for range i / 128 % 8 {
			occupied &= rng.Uint64()
		}
		friendly := occupied&rng.Uint64() | 1<<from
		all = append(all, slide{from, chess.Bishop + chess.PieceType(i/64%2), friendly, occupied &^ friendly})
	}
	return all
}

func TestArrayLogicGivesTheSlidersMoves(t *testing.T) {
	for _, s := range slides() {
		want := chess.RookAttacks(s.from, chess.Bitboard(s.friendly|s.enemy))
		if s.piece == chess.Bishop {
			want = chess.BishopAttacks(s.from, chess.Bitboard(s.friendly|s.enemy))
		}
		if got := s.asserted(); got != uint64(want)&^s.friendly {
			t.Fatalf("%+v: %#x, want %#x", s, got, uint64(want)&^s.friendly)
		}
	}
}

func TestArrayLogicAgreesWithItsRTL(t *testing.T) {
	bench, want := "module bench; logic [63:0] source_i, moves_i, friendly_i, enemy_i, asserted_o; array_logic u (.*); initial begin\n", ""
	for _, s := range slides() {
		bench += fmt.Sprintf("{source_i, moves_i, friendly_i, enemy_i} = 256'h%016x%016x%016x%016x; #1 $display(\"%%h\", asserted_o);\n",
			uint64(1)<<s.from, s.moves(), s.friendly, s.enemy)
		want += fmt.Sprintf("%016x\n", s.asserted())
	}
	source, program := filepath.Join(t.TempDir(), "bench.sv"), filepath.Join(t.TempDir(), "bench")
	if err := os.WriteFile(source, []byte(bench+"end endmodule\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	said := testtool.Complaints(t, "verilator", "--lint-only", "-Wall", arrayLogicSource) +
		testtool.Complaints(t, "yosys", "-q", "-p", "read_verilog -sv "+arrayLogicSource+"; proc; check -assert") +
		testtool.Complaints(t, "iverilog", "-g2012", "-o", program, source, arrayLogicSource)
	out, err := exec.Command(testtool.Path(t, "vvp"), program).Output()
	if said != "" || err != nil {
		t.Fatal(said, err)
	}
	got := strings.Fields(string(out))
	for i, word := range strings.Fields(want) {
		if i >= len(got) || got[i] != word {
			t.Fatalf("%+v: the RTL does not give %s", slides()[i], word)
		}
	}
}
