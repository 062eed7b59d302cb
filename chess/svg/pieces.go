package svg

import "github.com/gatechess/gatechess/chess"

// A shape is a piece in a square of 100 units: the outline that is filled, and the lines drawn on it.
type shape struct{ outline, lines string }

const foot = "M22 89h56v-7a6 6 0 0 0-6-6h-44a6 6 0 0 0-6 6z"

var shapes = [...]shape{
	chess.Pawn: {outline: "M50 19a12 12 0 1 0 .1 0zM40 43h20l4 7h-7c1 12 6 20 11 27h-36c5-7 10-15 11-27h-7z" +
		"M27 89h46v-6a6 6 0 0 0-6-6h-34a6 6 0 0 0-6 6z"},
	chess.Knight: {
		"M33 76c0-12 14-18 17-30c-5 4-11 5-15 7c-3 2-4 6-8 6c-5 0-10-5-8-10c5-8 10-17 17-24l1-12l8 8l5-8l4 9c16 6 22 28 19 54z" + foot,
		"M36 36l3-3M25 51l1-1M57 31c7 8 10 21 9 37",
	},
	chess.Bishop: {
		"M50 9a5 5 0 1 0 .1 0zM50 19c-10 9-18 17-18 28c0 7 4 11 8 14h20c4-3 8-7 8-14c0-11-8-19-18-28zM36 61h28v6h-6l6 9h-28l6-9h-6z" + foot,
		"M56 34l-8 12M42 61h16",
	},
	chess.Rook: {"M27 16h10v8h8v-8h10v8h8v-8h10v18l-8 7l3 35h-36l3-35l-8-7z" + foot, "M32 34h36M38 41h24"},
	chess.Queen: {
		"M31 76l-15-44l17 21l0-30l11 27l6-32l6 32l11-27l0 30l17-21l-15 44z" + foot +
			"M14 23a4.5 4.5 0 1 0 .1 0zM32 14a4.5 4.5 0 1 0 .1 0zM50 9a4.5 4.5 0 1 0 .1 0zM68 14a4.5 4.5 0 1 0 .1 0zM86 23a4.5 4.5 0 1 0 .1 0z",
		"M32 66q18-6 36 0",
	},
	chess.King: {
		"M47 7h6v6h6v6h-6v12h-6v-12h-6v-6h6z" +
			"M50 30c6 0 9 6 9 11c8-8 24-5 24 8c0 10-10 17-14 27h-38c-4-10-14-17-14-27c0-13 16-16 24-8c0-5 3-11 9-11z" + foot,
		"M42 44l8 16l8-16M32 67q18-6 36 0",
	},
}
