package regmap

import "slices"

const gatemasterID, gatemasterVersion = 0x6a, 1

// Gatemaster is the map of the chip with a neural network.
var Gatemaster = Map{
	Chip: "gatemaster", ID: gatemasterID, Version: gatemasterVersion,
	Registers: slices.Concat([]Register{
		{"RANKS", 0, 8, Write, "Ranks 8 to 1, each once after `STATE`: a piece per nibble, the a-file at the top (`chess.Packed`)"},
		{"STATE", 8, 1, Write, "Begins a new position"},
		{"REPEATED", 9, 1, Write, "Notes that the position on the board has stood twice in the game; up to 64 of them"},
	}, everyChips(), []Register{
		{"CONTROL", 13, 1, Write, "The rules of the search"},
		{"SEARCH", 14, 1, Write, "Starts a search"},
		{"NODES_LOW", 15, 1, Read, "Nodes of the last search on all cores, bits 31–0"},
		{"NODES_HIGH", 16, 1, Read, "The same, bits 47–32"},
		{"NODE_LIMIT", 17, 1, Write, "The nodes after which a search stops; 0 for no limit"},
		{"STATUS", 18, 1, Read, "How the search is going"},
		{"STOP", 19, 1, Write, "Does nothing but end a search, as any write does"},
		{"CLEAR", 20, 1, Write, "Empties the transposition table and the histories"},
		{"WEIGHT_INDEX", 21, 1, Write, "Where the next weights go"},
		{"WEIGHT", 22, 1, Write, "Stores three weights, moves on to the next, and sets `NETWORK` to 0"},
		{"NETWORK", 23, 1, Both, "The checksum of the network that the chip holds; at first, that of the built-in one"},
		{"GUESS", 24, 1, Write, "The signed score on which the next search centres its aspiration window"},
		{"EXCLUDE", 25, 1, Write, "Adds a move that the root leaves out; up to 255 of them"},
		{"FORGET", 26, 1, Write, "Drops what the bits name"},
		{"SDRAM_BITS", 27, 1, Read, "The parameter of that name"},
		{"LINE", 32, 32, Read, "The principal variation, a move a word, up to the first that is 0. Not while busy"},
		{"MARGINS", 64, len(gatemasterMargins), Write, "The margins, a byte in each word"},
	}),
	Layouts: []Layout{
		{"STATE", "`STATE`", []Field{
			{Name: "ROOKS", Low: 20, Width: 12, Doc: "The files of the rooks that castle, three bits each, in the order of the rights"},
			{Name: "CLOCK", Low: 10, Width: 7, Doc: "Plies since the last capture or pawn move, at most 99"},
			{Name: "WHITE_TO_MOVE", Low: 9, Width: 1, Doc: "White is to move"},
			{Name: "EN_PASSANT", Low: 7, Width: 1, Doc: "A pawn can be taken en passant"},
			{Name: "EP_FILE", Low: 4, Width: 3, Doc: "Its file, or 0"},
			{Name: "CASTLING", Width: 4, Doc: "The rights `qkQK`"},
		}},
		identity(gatemasterID, gatemasterVersion, depthParameter,
			Field{Name: "HASH_BITS", Low: 3, Width: 5, Doc: "The parameter `HASH_BITS`"},
			Field{Name: "CORES", Width: 3, Doc: "The parameter `CORES`"}),
		{"CONTROL", "`CONTROL`", []Field{
			{Name: "HELPERS", Low: 16, Width: 2, Doc: "The cores that search beside the first, as far as there are any"},
			{Name: "COUNT", Low: 15, Width: 1, Doc: "Walk the whole tree and count only its leaves. No other bit may be set"},
			{Name: "CORRECTION", Low: 10, Width: 1, Doc: "Correction history"},
			{Name: "SINGULAR", Low: 9, Width: 1, Doc: "Singular extensions"},
			{Name: "REDUCTIONS", Low: 8, Width: 1, Doc: "Late-move reductions (LMR) and internal iterative reductions"},
			{Name: "EXCHANGE_PRUNING", Low: 7, Width: 1, Doc: "Prune moves that lose by the exchange test, near the horizon"},
			{Name: "LATE_MOVE_PRUNING", Low: 6, Width: 1, Doc: "Late-move pruning"},
			{Name: "FUTILITY", Low: 5, Width: 1, Doc: "Futility pruning, and delta pruning in quiescence"},
			{Name: "REVERSE_FUTILITY", Low: 4, Width: 1, Doc: "Reverse futility pruning"},
			{Name: "NULL_MOVE", Low: 3, Width: 1, Doc: "Null-move pruning, with verification"},
			{Name: "HISTORY", Low: 2, Width: 1, Doc: "Learn the histories of the quiet moves"},
			{Name: "KILLERS", Low: 1, Width: 1, Doc: "After the good captures, try the quiet move that last cut off in a sibling"},
			{Name: "TABLE", Width: 1, Doc: "Use the transposition table"},
		}},
		{"SEARCH", "`SEARCH`", []Field{
			{Name: "FIRST", Low: 16, Width: 14, Doc: "The move to try first, or 0"},
			{Name: "ASPIRE", Low: 8, Width: 1, Doc: "Begin with an aspiration window around `GUESS`"},
			{Name: "DEPTH", Width: 6, Doc: "In plies, from 1 to 60"},
		}},
		{"STATUS", "`STATUS`", []Field{
			{Name: "SCORE", Low: 16, Width: 16, Doc: "Of the line, signed, for the side to move: centipawns, or 8,000 less the plies to mate"},
			{Name: "REACH", Low: 8, Width: 8, Doc: "The deepest ply visited"},
			{Name: "SDRAM", Low: 3, Width: 1, Doc: "The SDRAM has passed its self-test, and is in use"},
			{Name: "OVERRUN", Low: 2, Width: 1, Doc: "A node was only evaluated, since the move list had no room for its moves"},
			{Name: "PHASE", Width: 2, Doc: "Of the last search or clearing", Values: []Value{
				{"PHASE_RESET", 0, "There has been none since the reset"},
				{"PHASE_BUSY", 1, "It is under way"},
				{"PHASE_DONE", 2, "It has ended"},
				{"PHASE_STOPPED", 3, "It was cut short. Line and score are the best so far, if there is a line"},
			}},
		}},
		{"CLEAR", "`CLEAR`", []Field{
			{Name: "SELF_TEST", Width: 1, Doc: "Also initialise the SDRAM, if there is one, write every entry and read it back"},
		}},
		{"FORGET", "`FORGET`", []Field{
			{Name: "SEARCHES", Low: 2, Width: 1, Doc: "The table's entries grow older, and give way sooner"},
			{Name: "EXCLUDED", Low: 1, Width: 1, Doc: "The moves from `EXCLUDE`"},
			{Name: "REPEATED", Width: 1, Doc: "The positions from `REPEATED`"},
		}},
		{"INDEX", "`WEIGHT_INDEX`", []Field{
			{Name: "OUTPUT", Low: 16, Width: 1, Doc: "Of the output weights, and not of the rows"},
			{Name: "SLICE", Low: 10, Width: 6, Doc: "Which three weights of the row"},
			{Name: "ROW", Width: 10, Doc: "The row; for the output weights, twice the bucket, plus 1 for the side that is not to move"},
		}},
		{"MOVE", "A move", []Field{
			{Name: "PROMOTION", Low: 12, Width: 2, Doc: "If it is one: 0 knight, 1 bishop, 2 rook, 3 queen"},
			{Name: "FROM", Low: 6, Width: 6, Doc: "The source: 0 is a1, 7 is h1 and 63 is h8"},
			{Name: "TO", Width: 6, Doc: "The destination; for castling, the rook's square"},
		}},
	},
	Margins: gatemasterMargins,
}

var gatemasterMargins = []Margin{
	{"ASPIRATION_WINDOW", 12, 4, 40, 2, "Centipawns to either side; it doubles with each failure"},
	{"REVERSE_FUTILITY_DEPTH", 9, 3, 15, 1, "The greatest depth for reverse futility"},
	{"REVERSE_FUTILITY_BASE", 11, 0, 60, 4, "Centipawns by which the evaluation must beat beta"},
	{"REVERSE_FUTILITY_PER_PLY", 38, 15, 90, 4, "The same for each ply, but for one when improving"},
	{"NULL_MOVE_BASE", 49, 0, 160, 10, "Centipawns by which the evaluation must beat beta, less 8 a ply"},
	{"NULL_MOVE_REDUCTION", 4, 2, 7, 1, "Plies, beside those for the depth and the evaluation"},
	{"FUTILITY_DEPTH", 9, 2, 15, 1, "The greatest reduced depth for futility pruning"},
	{"FUTILITY_BASE", 61, 0, 160, 8, "Centipawns that a quiet move may gain"},
	{"FUTILITY_PER_PLY", 49, 15, 120, 5, "The same for each ply of reduced depth"},
	{"LATE_MOVES", 5, 1, 12, 1, "Moves before late-move pruning, beside the square of the depth; half of both unless improving"},
	{"EXCHANGE_DEPTH", 3, 0, 9, 1, "The reduced depth below which a quiet move that hangs its piece is pruned"},
	{"SINGULAR_DEPTH", 6, 4, 10, 1, "The least depth for the singular search"},
	{"SINGULAR_PER_PLY", 7, 2, 15, 1, "Sixteenths of a centipawn by which the other moves must fall short"},
	{"DOUBLE_EXTENSION", 6, 0, 40, 3, "Centipawns more, for a second ply"},
	{"REDUCTION_BASE", 19, 0, 48, 3, "Sixteenths of a ply, as are the next five"},
	{"PV_DISCOUNT", 22, 0, 56, 4, "Less reduction in a PV node"},
	{"CUT_NODE_PENALTY", 23, 0, 56, 4, "More in an expected cut node"},
	{"WORSENING_PENALTY", 10, 0, 32, 3, "More unless improving"},
	{"TT_CAPTURE_PENALTY", 13, 0, 40, 3, "More for a quiet move, if the table's move is a capture"},
	{"CAPTURE_DISCOUNT", 18, 0, 48, 3, "Less for a capture, a promotion or the killer"},
	{"HISTORY_SCALE", 12, 0, 31, 2, "Less by so many for 64 of history"},
	{"DELTA_MARGIN", 75, 20, 200, 10, "Centipawns that a capture in quiescence may gain beside its victim"},
	{"QUIESCENCE_MOVES", 2, 1, 7, 1, "Captures that a quiescence node tries; a recapture may be one more"},
	{"SDRAM_DEPTH", 4, 1, 15, 1, "The least depth at which a node uses the SDRAM, if there is one"},
}
