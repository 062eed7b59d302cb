package regmap

import "slices"

const codeBlueID, codeBlueVersion = 0xcb, 1

// CodeBlue is the move generator's map.
var CodeBlue = Map{
	Chip: "codeblue", ID: codeBlueID, Version: codeBlueVersion,
	Registers: slices.Concat([]Register{
		{"RANKS", 0, 8, Write, "Ranks 8 to 1: a piece per nibble, the a-file at the top (`chess.Packed`)"},
		{"STATE", 8, 1, Both, "Whose move it is, and the rights"},
		{"PIECE", 9, 1, Write, "One square: its coordinate in `WORD_TO`, its piece in bits 3–0"},
	}, everyChips(), []Register{
		{"STALLS", 13, 1, Both, "Extra cycles for each find, for a clock that is faster than the array"},
		{"PERFT", 14, 1, Both, "Starts a walk of the whole tree, and tells how it is going"},
		{"NODES_LOW", 15, 1, Read, "Leaves counted by the walk, bits 31–0"},
		{"NODES_HIGH", 16, 1, Read, "The same, bits 47–32"},
		{"COMMANDS", 512, 512, Both, "The address is the command; the data is a move word"},
	}),
	Layouts: []Layout{
		{"STATE", "`STATE`", []Field{
			{Name: "DEPTH", Low: 16, Width: 8, Doc: "Read: the moves on the stack"},
			{Name: "RESET_DEPTH", Low: 12, Width: 1, Doc: "Write: empty the stack"},
			{Name: "RESET_NODE", Low: 11, Width: 1, Doc: "Write: clear the node's masks and move"},
			{Name: "WRITE", Low: 10, Width: 1, Doc: "Write: store the fields below"},
			{Name: "WHITE_TO_MOVE", Low: 9, Width: 1, Doc: "White is to move"},
			{Name: "RIGHTS", Width: 9, Doc: "As bits 8–0 of the move word"},
		}},
		identity(codeBlueID, codeBlueVersion, depthParameter,
			Field{Name: "RASTER", Low: 1, Width: 1, Doc: "`CENTRE_TIES` is 0"},
			Field{Name: "SQUARES", Width: 1, Doc: "`SQUARES` is 1"}),
		{"STALL", "`STALLS`", []Field{
			{Name: "AGGRESSOR", Low: 4, Width: 2, Doc: "For find-aggressor"},
			{Name: "PIVOT", Low: 2, Width: 2, Doc: "For each cycle of find-pivot"},
			{Name: "VICTIM", Width: 2, Doc: "For find-victim and the test for check"},
		}},
		{"PERFT", "`PERFT`", []Field{
			{Name: "DONE", Low: 9, Width: 1, Doc: "Read: the last walk reached its end, and the count is whole"},
			{Name: "WALKING", Low: 8, Width: 1, Doc: "Read: a walk is under way"},
			{Name: "PLIES", Width: 8, Doc: "Write: the depth of the walk, from 1 to `DEPTH`; 0 starts none"},
		}},
		{"", "A command's address", []Field{
			{Name: "COMMAND", Low: 9, Width: 1, Doc: "Always set"},
			{Name: "LIST", Low: 7, Width: 2, Doc: "The list to generate from", Values: []Value{
				{"LIST_ALL", 0, "Captures, promotions, then the rest"},
				{"LIST_CAPTURES", 1, "Captures and promotions only"},
				{"LIST_CHECKS", 2, "Direct checks; then, one per read, the squares of pieces that can discover check"},
				{"LIST_TARGET", 3, "Moves to the stored destination only. In a new node, that is where the last move landed"},
			}},
			{Name: "LEAST_VALUABLE", Low: 6, Width: 1, Doc: "Take the least valuable aggressor first"},
			{Name: "DO_SOLO", Low: 5, Width: 1, Doc: "Disable all aggressors but the stored move's source, until the next reset"},
			{Name: "DO_CHECK", Low: 4, Width: 1, Doc: "Without `DO_MAKE`: test whether the side to move attacks the enemy king"},
			{Name: "DO_MAKE", Low: 3, Width: 1, Doc: "Make the stored move, and test for check"},
			{Name: "DO_MOVE", Low: 2, Width: 1, Doc: "A read generates the next move; a write stores the move written"},
			{Name: "DO_RESET", Low: 1, Width: 1, Doc: "Clear the node's masks and move"},
			{Name: "DO_UNMAKE", Width: 1, Doc: "Unmake the last move"},
		}},
		{"WORD", "The move word", []Field{
			{Name: "SPECIAL", Low: 30, Width: 2, Doc: "With the flag, the kind of move; without it, why there is none", Values: []Value{
				{"MOVE_NORMAL", 0, "Any move but these three"},
				{"MOVE_CASTLING", 1, "Castling, as the king's move"},
				{"MOVE_EN_PASSANT", 2, "En passant"},
				{"MOVE_PROMOTION", 3, "A promotion"},
				{"REPLY_CHECK", 0, "The king can be taken. After a make, the move was illegal; it has been made, and must be unmade"},
				{"REPLY_PIVOT", 1, "The source is a piece that can discover check"},
				{"REPLY_NONE", 2, "No moves are left"},
				{"REPLY_REFUSED", 3, "A make with a full stack, with no move or with no state written since the reset, or an unmake with an empty stack; the board is unchanged"},
			}},
			{Name: "FROM", Low: 24, Width: 6, Doc: "The source's coordinate"},
			{Name: "PROMOTION", Low: 22, Width: 2, Doc: "0 knight, 1 bishop, 2 rook, 3 queen"},
			{Name: "TO", Low: 16, Width: 6, Doc: "The destination's coordinate"},
			{Name: "FLAG", Low: 15, Width: 1, Doc: "This is a move"},
			{Name: "PIECE", Low: 12, Width: 3, Doc: "The moving piece, without its colour"},
			{Name: "CAPTURED", Low: 9, Width: 3, Doc: "The captured piece, without its colour"},
			{Name: "EN_PASSANT", Low: 8, Width: 1, Doc: "Before the move: a pawn has just made a double step"},
			{Name: "PASSER", Low: 5, Width: 3, Doc: "That pawn's file"},
			{Name: "WHITE_PASSER", Low: 4, Width: 1, Doc: "Read: that pawn is White's"},
			{Name: "CASTLING", Width: 4, Doc: "Before the move: the rights `qkQK`"},
		}},
	},
}
