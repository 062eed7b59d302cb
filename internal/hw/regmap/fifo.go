package regmap

import "slices"

const fifoID, fifoVersion = 0xf1, 1

// Fifo is the all-moves chip's map: the paper's Table 1, with its unused words put to use.
var Fifo = Map{
	Chip: "fifo", ID: fifoID, Version: fifoVersion,
	Registers: slices.Concat([]Register{
		{"CONTROL", 0, 1, Both, "Starts the chip, and tells when it is done"},
		{"FLAGS", 1, 1, Write, "The rights, and the mode"},
		{"RANKS", 2, 8, Write, "Ranks 8 to 1: a piece per nibble, the a-file at the top (`chess.Packed`)"},
	}, everyChips(), []Register{
		{"COUNT", 16, 1, Read, "The length of the list"},
		{"MOVES", 17, 495, Read, "The list, a move a word; 0 beyond its end"},
		{"PAIRS", 512, 256, Read, "The same, two moves a word, the first in bits 15–0. Needs `EXTRAS`"},
	}),
	Layouts: []Layout{
		{"CONTROL", "`CONTROL`", []Field{
			{Name: "RESET", Low: 2, Width: 1, Doc: "Write: clear the board, the flags and the list, and start nothing"},
			{Name: "DONE", Low: 1, Width: 1, Doc: "Read: the list is whole"},
			{Name: "START", Width: 1, Doc: "Write: make the list of White's moves. Read: it is being made"},
		}},
		{"FLAGS", "`FLAGS`", []Field{
			{Name: "TAG", Low: 16, Width: 8, Doc: "Any number, which `COUNT` repeats. A reset clears it"},
			{Name: "LEGAL", Low: 8, Width: 1, Doc: "Leave out illegal moves. Needs `EXTRAS`"},
			{Name: "PASSER", Low: 3, Width: 3, Doc: "The file of the pawn below"},
			{Name: "EN_PASSANT", Low: 2, Width: 1, Doc: "A black pawn has just made a double step"},
			{Name: "QUEENSIDE", Low: 1, Width: 1, Doc: "White may castle long"},
			{Name: "KINGSIDE", Width: 1, Doc: "White may castle short"},
		}},
		identity(fifoID, fifoVersion, "1: the chip looks one ply ahead", Field{Name: "EXTRAS", Width: 1, Doc: "`EXTRAS` is 1"}),
		{"COUNT", "`COUNT`", []Field{
			{Name: "TAG", Low: 16, Width: 8, Doc: "As in `FLAGS`"},
			{Name: "MOVES", Width: 9, Doc: "The moves in the list. The four promotions of one step are one move"},
		}},
		{"MOVE", "A move", []Field{
			{Name: "VALID", Low: 18, Width: 1, Doc: "It is no filler"},
			{Name: "DOUBLE_STEP", Low: 17, Width: 1, Doc: "A pawn goes two squares"},
			{Name: "PAWN", Low: 16, Width: 1, Doc: "A pawn moves. This bit and those above are not in `PAIRS`"},
			{Name: "PROMOTION", Low: 15, Width: 1, Doc: "A promotion; the host chooses the piece"},
			{Name: "EN_PASSANT", Low: 14, Width: 1, Doc: "En passant"},
			{Name: "CASTLING", Low: 13, Width: 1, Doc: "Castling, as the king's move"},
			{Name: "CAPTURE", Low: 12, Width: 1, Doc: "A capture"},
			{Name: "FROM", Low: 6, Width: 6, Doc: "The source: its file above its rank, each from 0 to 7"},
			{Name: "TO", Width: 6, Doc: "The destination, likewise"},
		}},
	},
}
