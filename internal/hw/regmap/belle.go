package regmap

import "slices"

const belleID, belleVersion = 0xbe, 1

// Belle is the searching chip's map.
var Belle = Map{
	Chip: "belle", ID: belleID, Version: belleVersion,
	Registers: slices.Concat([]Register{
		{"RANKS", 0, 8, Write, "Ranks 8 to 1, each once after `STATE`: a piece per nibble, the a-file at the top (`chess.Packed`)"},
		{"STATE", 8, 1, Write, "Begins a new position"},
		{"KEY", 9, 1, Write, "Adds the key of a position before it, the oldest first: one for each ply of `STATE_CLOCK`"},
	}, everyChips(), []Register{
		{"CONTROL", 13, 1, Write, "The rules of the search"},
		{"SEARCH", 14, 1, Write, "Starts a search"},
		{"NODES_LOW", 15, 1, Read, "Nodes of the last search, bits 31–0"},
		{"NODES_HIGH", 16, 1, Read, "The same, bits 47–32"},
		{"NODE_LIMIT", 17, 1, Write, "The nodes after which a search stops; 0 for no limit"},
		{"STATUS", 18, 1, Read, "How the search is going"},
		{"STOP", 19, 1, Write, "Does nothing but end a search, as any write does"},
		{"CLEAR", 20, 1, Write, "Empties the transposition table, the killers and the history, an entry a cycle"},
		{"WEIGHT_INDEX", 21, 1, Write, "Where the next weight goes"},
		{"WEIGHT", 22, 1, Write, "Stores a weight, and moves on to the next"},
		{"LINE", 32, 16, Read, "The principal variation, a move a word, up to the first that is 0. Not while busy"},
	}),
	Layouts: []Layout{
		{"STATE", "`STATE`", []Field{
			{Name: "CLOCK", Low: 16, Width: 7, Doc: "Plies since the last capture or pawn move, at most 100"},
			{Name: "WHITE_TO_MOVE", Low: 9, Width: 1, Doc: "White is to move"},
			{Name: "EN_PASSANT", Low: 8, Width: 1, Doc: "A pawn can be taken en passant"},
			{Name: "PASSER", Low: 5, Width: 3, Doc: "Its file, or 0"},
			{Name: "CASTLING", Width: 4, Doc: "The rights `qkQK`"},
		}},
		identity(belleID, belleVersion, depthParameter,
			Field{Name: "HASH_BITS", Low: 3, Width: 5, Doc: "The parameter `HASH_BITS`"},
			Field{Name: "ALL_EXTRAS", Low: 1, Width: 1, Doc: "`ALL_EXTRAS` is 1"},
			Field{Name: "SLOW", Width: 1, Doc: "`SLOW_EVALUATION` is 1"}),
		{"CONTROL", "`CONTROL`", []Field{
			{Name: "MARGIN", Low: 16, Width: 15, Doc: "The lazy margin, in centipawns"},
			{Name: "NO_HASH", Low: 15, Width: 1, Doc: "Neither read nor write the transposition table"},
			{Name: "COUNT", Low: 14, Width: 1, Doc: "Walk the whole tree and count only its leaves; `LINE` is the last first move walked. Needs `NO_HASH`, and no extra but `EVASIONS`"},
			{Name: "CHECKS", Low: 9, Width: 1, Doc: "Where futility skips the quiet moves, still try direct checks. Needs `ALL_EXTRAS`"},
			{Name: "HISTORY", Low: 8, Width: 1, Doc: "Adjust late-move reductions by the history heuristic. Needs `ALL_EXTRAS`"},
			{Name: "EVASIONS", Low: 7, Width: 1, Doc: "In check, try only the moves that can end it"},
			{Name: "FUTILITY", Low: 6, Width: 1, Doc: "Futility and reverse futility pruning"},
			{Name: "SKIP_CAPTURES", Low: 5, Width: 1, Doc: "Delta and exchange pruning in quiescence"},
			{Name: "REDUCTIONS", Low: 4, Width: 1, Doc: "Late-move reductions (LMR)"},
			{Name: "NULL_MOVE", Low: 3, Width: 1, Doc: "Null-move pruning, with verification"},
			{Name: "NULL_WINDOW", Low: 2, Width: 1, Doc: "Search all moves but the first with a null window (PVS)"},
			{Name: "KILLERS", Low: 1, Width: 1, Doc: "After the captures, try the last two quiet moves that cut off at this ply"},
			{Name: "HASH_MOVE", Width: 1, Doc: "Try the transposition table's move first"},
		}},
		{"SEARCH", "`SEARCH`", []Field{
			{Name: "FIRST", Low: 16, Width: 12, Doc: "The move to try first, as bits 11–0 of a move, or 0. A promotion is not tried early"},
			{Name: "DEPTH", Width: 6, Doc: "In plies; 0 is the quiescence search alone"},
		}},
		{"STATUS", "`STATUS`", []Field{
			{Name: "SCORE", Low: 16, Width: 16, Doc: "Of the line, signed, for the side to move: centipawns, or 30,000 less the plies to mate"},
			{Name: "REACH", Low: 8, Width: 8, Doc: "The deepest ply visited"},
			{Name: "PHASE", Width: 2, Doc: "Of the last search or clearing", Values: []Value{
				{"PHASE_RESET", 0, "There has been none since the reset"},
				{"PHASE_BUSY", 1, "It is under way"},
				{"PHASE_DONE", 2, "It has ended, and the root is still on the board"},
				{"PHASE_STOPPED", 3, "It was cut short. Line and score are the best so far, if there is a line. Load a position again"},
			}},
		}},
		{"WEIGHT", "`WEIGHT`", []Field{
			{Name: "EXTRA", Low: 16, Width: 16, Doc: "Signed: added in proportion to the stage"},
			{Name: "BASE", Width: 16, Doc: "Signed: counts at every stage"},
		}},
		{"MOVE", "A move", []Field{
			{Name: "PROMOTION", Low: 12, Width: 2, Doc: "If it is one: 0 knight, 1 bishop, 2 rook, 3 queen"},
			{Name: "FROM", Low: 6, Width: 6, Doc: "The source: 0 is a1, 7 is h1 and 63 is h8"},
			{Name: "VICTIM", Width: 6, Doc: "The destination, or for en passant the captured pawn's square"},
		}},
	},
}
