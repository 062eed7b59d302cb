package formal

import (
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
)

type pace bool

const quick, slow pace = false, true

func (p pace) run(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		if p == slow {
			testtool.Slow(t)
		}
		test(t)
	})
}

func (p pace) holds(t *testing.T, what proof) {
	t.Helper()
	p.run(t, "holds "+what.parameters, func(t *testing.T) { prove(t, what) })
}

func (p pace) catches(t *testing.T, what proof, f fault) {
	t.Helper()
	p.run(t, "catches "+f.name, func(t *testing.T) { refute(t, what, f) })
}

func TestArbiter(t *testing.T) {
	arbiter := func(parameters string) proof {
		return proof{harness: "arbiter_proof", parameters: parameters}
	}
	planes, tree := arbiter("PLANES=1"), arbiter("PLANES=0")
	rasterPlanes, rasterTree := arbiter("PLANES=1 CENTRE_TIES=0"), arbiter("PLANES=0 CENTRE_TIES=0")
	quick.holds(t, planes)
	quick.holds(t, tree)
	slow.holds(t, rasterPlanes)
	slow.holds(t, rasterTree)

	quick.catches(t, tree, fault{"a seat too near the front", "array/array_pkg.sv",
		"o33_34_43_44_32", "o33_34_43_32_44", "tie_is_broken_in_order"})
	slow.catches(t, planes, fault{"half the seats left out", "array/arbiter_planes.sv",
		"level < 6", "level < 5", "none_is_higher"})
	slow.catches(t, tree, fault{"a pair of applicants forgotten", "array/arbiter_tree.sv",
		"g_node[2*n].several || ", "", "several_is_two_or_more"})
	slow.catches(t, rasterTree, fault{"the later seat winning a tie", "array/arbiter_tree.sv",
		"level > g_node", "level >= g_node", "tie_is_broken_in_order"})
}

func TestArrays(t *testing.T) {
	arrays := func(parameters string, scripts ...string) proof {
		return proof{harness: "arrays_proof", parameters: parameters, scripts: scripts}
	}
	// The digits are array_pkg's operations. A stall repeats one.
	slow.holds(t, arrays("CENTRE_TIES=1", "0", "1", "2", "3", "4567", "44556677", "444555666777", "4444555566667777"))
	slow.holds(t, arrays("CENTRE_TIES=0", "0", "1", "2", "3", "4567"))

	slow.catches(t, arrays("", "0"), fault{"castling over a knight on b1", "array/array_planes.sv",
		"8'b1111_0001", "8'b1111_0011", "same_square"})
	slow.catches(t, arrays("", "2"), fault{"a double step from any rank", "array/array_square.sv",
		"RANK == (black_to_move_i ? 5 : 2)", "1'b1", "same_priority"})
	slow.catches(t, arrays("", "4567"), fault{"no discovered check along a rank", "array/array_planes.sv",
		"on_cross = rank | file", "on_cross = file", "same_priority"})
	// This one would pass if 'x were taken as zero.
	slow.catches(t, arrays("", "3"), fault{"a check from undefined rays", "array/array_planes.sv",
		"assign check_o = ", "assign check_o = find_i == array_pkg::FIND_NOTHING && by_straight[0] || ", "same_check"})
}

func TestUnmake(t *testing.T) {
	unmake := func(parameters string) proof {
		return proof{harness: "unmake_proof", parameters: parameters, abstract: true, running: true, cycles: 8}
	}
	usual := unmake("DEPTH=64")
	quick.holds(t, usual)
	slow.holds(t, unmake("DEPTH=2"))
	slow.holds(t, unmake("DEPTH=255"))

	quick.catches(t, usual, fault{"a rook left castled", "array/board_mover.sv",
		"make_extra_i ? rook_home : rook_castled", "rook_home", "same_board"})
	slow.catches(t, usual, fault{"a pawn left behind by en passant", "array/board_mover.sv",
		"make_extra_i ? victim_i : to", "make_extra_i ? victim_i : to ^ 6'd1", "same_board"})
	slow.catches(t, usual, fault{"the promotion mask lost", "array/mask_stack.sv",
		"promoted_o <= saved_promoted", "promoted_o <= '0", "same_masks"})
	slow.catches(t, usual, fault{"the new node stacked for the old", "codeblue/codeblue_node.sv",
		".data_i(node_q)", ".data_i(node_d)", "same_node"})
}

func TestStack(t *testing.T) {
	stack := func(parameters string) proof {
		return proof{harness: "stack_proof", parameters: parameters, abstract: true, cycles: forEver}
	}
	usual := stack("DEPTH=64")
	quick.holds(t, usual)
	slow.holds(t, stack("DEPTH=2"))
	slow.holds(t, stack("DEPTH=255"))

	quick.catches(t, usual, fault{"masks pushed by a test for check", "codeblue/codeblue_control.sv",
		"settled && made_o", "settled", "masks_are_kept"})
	slow.catches(t, stack("DEPTH=2"), fault{"a stack that wraps", "codeblue/codeblue_control.sv",
		" && !stack_full_i", "", "node_is_kept"})
}

func TestRAM(t *testing.T) {
	ram := func(parameters string) proof {
		return proof{harness: "ram_proof", parameters: parameters, cycles: forEver}
	}
	quick.holds(t, ram("DEPTH=8"))
	slow.holds(t, ram("DEPTH=64"))
	slow.holds(t, ram("DEPTH=64 LUT_RAM=1"))

	quick.catches(t, ram("DEPTH=8"), fault{"a memory of half the size", "array/stack_ram.sv",
		"(* no_rw_check *)\n    logic [WIDTH-1:0] words[2**$clog2(DEPTH)]", "logic [WIDTH-1:0] words[DEPTH/2]", "word_comes_back"})
}

var sharedBlocks = []string{"array_pkg", "gatemaster_pkg", "gatemaster_arbiter", "gatemaster_table", "gatemaster_evaluator"}

func TestTheTableTearsNoEntry(t *testing.T) {
	table := func(parameters string) proof {
		return proof{harness: "gatemaster_table_proof", modules: sharedBlocks, parameters: parameters, cycles: 18, inductive: true}
	}
	quick.holds(t, table("CORES=2"))
	slow.holds(t, table("CORES=4"))

	quick.catches(t, table("CORES=2"), fault{"a request taken in the midst of a store", "gatemaster/gatemaster_table.sv",
		"free = storing_q == '0", "free = storing_q[1:0] == '0", "entry_is_whole"})
	slow.catches(t, table("CORES=2"), fault{"the move of another position kept", "gatemaster/gatemaster_table.sv",
		"hits && new_q.move == '0", "new_q.move == '0", "move_is_of_the_key"})
}

func TestNoCoreStarves(t *testing.T) {
	turns := func(parameters string) proof {
		return proof{harness: "gatemaster_turns_proof", modules: sharedBlocks, parameters: parameters, cycles: forEver}
	}
	quick.holds(t, turns("CORES=2"))
	slow.holds(t, turns("CORES=4"))
	slow.holds(t, turns("CORES=3"))

	quick.catches(t, turns("CORES=2"), fault{"the lowest core always first", "gatemaster/gatemaster_arbiter.sv",
		"!waiting_q[i] || waiting_q[j] && lower_first_q", "1'b1", "table_serves_in_time"})
}

func TestNoCoreStarvesAtTheSDRAM(t *testing.T) {
	turns := func(parameters string) proof {
		modules := []string{"array_pkg", "gatemaster_pkg", "gatemaster_arbiter", "gatemaster_sdram", "gatemaster_sdram_table"}
		return proof{
			harness: "gatemaster_sdram_proof", modules: modules, parameters: parameters, initialised: true,
			cycles: 56, inductive: true, exampleCycles: 320, // the longest wait spans the refresh at cycle 256
		}
	}
	quick.holds(t, turns("CORES=2"))
	slow.holds(t, turns("CORES=3"))
	slow.holds(t, turns("CORES=4"))

	quick.catches(t, turns("CORES=2"), fault{"the lowest core always first", "gatemaster/gatemaster_arbiter.sv",
		"!waiting_q[i] || waiting_q[j] && lower_first_q", "1'b1", "sdram_serves_in_time"})
}
