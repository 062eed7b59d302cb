// Command peers does the jobs of `make bench ONLY=library` with github.com/corentings/chess. It
// is a module of its own, so that gatechess does not depend on that library.
//
// `peers JOB INPUT` prints how many things it has done, and in how many seconds.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/corentings/chess/v2"
)

// A job reads its input, and returns the part to be timed.
var jobs = map[string]func(input string) func() int{"moves": legalMoves, "san": san, "pgn": readPGN}

func main() {
	if len(os.Args) != 3 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: peers moves FEN | san FILE | pgn FILE")
	}
	run := jobs[os.Args[1]](os.Args[2])
	start := time.Now()
	fmt.Println(run(), time.Since(start).Seconds())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func legalMoves(fen string) func() int {
	p := chess.NewGame(must(chess.FEN(fen))).Position()
	return func() int { return perft(p, 4) }
}

func perft(p *chess.Position, depth int) (leaves int) {
	moves := p.ValidMoves()
	if depth == 1 {
		return len(moves)
	}
	for i := range moves {
		leaves += perft(p.Update(&moves[i]), depth-1)
	}
	return leaves
}

func eachGame(text []byte, do func(*chess.Game)) {
	for games := chess.NewScanner(strings.NewReader(string(text))); games.HasNext(); {
		do(must(games.ParseNext()))
	}
}

func san(path string) func() int {
	var games [][]*chess.Move
	eachGame(must(os.ReadFile(path)), func(g *chess.Game) { games = append(games, g.Moves()) })
	return func() (moves int) {
		var notation chess.AlgebraicNotation
		for _, line := range games {
			p := chess.StartingPosition()
			for _, m := range line {
				p = p.Update(must(notation.Decode(p, notation.Encode(p, m))))
				moves++
			}
		}
		return moves
	}
}

func readPGN(path string) func() int {
	text := must(os.ReadFile(path))
	return func() (games int) {
		eachGame(text, func(*chess.Game) { games++ })
		return games
	}
}
