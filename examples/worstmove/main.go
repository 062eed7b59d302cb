// Worstmove draws the worst move of each of a player's games, as a UCI engine judges it.
//
//	go run ./examples/worstmove -player "Carlsen, Magnus" -engine stockfish games.pgn
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/svg"
	"github.com/gatechess/gatechess/chess/uci"
)

func main() {
	player := flag.String("player", "", "the `name` in the White or Black tag")
	program := flag.String("engine", "stockfish", "the UCI `program`")
	flag.Parse()
	file, err := os.Open(flag.Arg(0))
	check(err)
	engine, err := uci.Start(context.Background(), uci.Config{Path: *program})
	check(err)
	defer engine.Close()

	for reader := pgn.NewReader(file); ; {
		record, err := reader.ReadTags()
		if err == nil && (record.Tag("White") == *player || record.Tag("Black") == *player) {
			record, err = reader.ReadMoves()
		}
		if _, bad := errors.AsType[*pgn.LineError](err); bad {
			log.Print(err)
			continue
		} else if errors.Is(err, io.EOF) {
			return
		}
		check(err)
		if len(record.Moves) > 0 {
			check(draw(fmt.Sprintf("worst-%d.svg", record.Line), worstMove(engine, record)))
		}
	}
}

// worstMove shows the move that lost most in red, and the engine's choice in green.
func worstMove(engine *uci.Engine, record *pgn.Game) (worst svg.Board) {
	_ = engine.Set(uci.Option{Name: "UCI_Chess960", Value: fmt.Sprint(record.Start.IsChess960())}) // not every engine has it
	game, most := chess.NewGameFrom(record.Start), -1
	best, score := search(engine, game)
	for _, m := range record.MainLine() {
		before := game.Position()
		if game.Play(m) != nil { // a null move
			break
		}
		nextBest, nextScore := search(engine, game)
		if loss := max(score+nextScore, 0); loss > most {
			most, worst = loss, svg.Board{Position: *before, Title: before.NumberedSAN([]chess.Move{m}), Arrows: []pgn.Arrow{
				{From: best.From(), To: best.To(), Brush: pgn.Green}, {From: m.From(), To: m.To(), Brush: pgn.Red},
			}}
		}
		best, score = nextBest, nextScore
	}
	return worst
}

// search returns the best move, and a score of at most ten pawns for the side to move.
func search(engine *uci.Engine, game *chess.Game) (chess.Move, int) {
	result, err := engine.Search(context.Background(), game, uci.Limits{Depth: 10}, nil)
	check(err)
	if result.Score.Mate {
		result.Score.Value = (2*result.Score.Value - 1) * 1000 // mate 0 is a loss
	}
	return result.Move, min(max(result.Score.Value, -1000), 1000)
}

func draw(name string, board svg.Board) error {
	fmt.Println(name, board.Title)
	return os.WriteFile(name, []byte(board.String()), 0o644)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
