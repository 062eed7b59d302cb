package uci_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
)

func Example() {
	ctx := context.Background()
	// Here the test plays the engine. A program would write Path: "stockfish".
	engine, err := uci.Start(ctx, uci.Config{Path: os.Args[0], Args: []string{"-engine", "sound"}})
	if err != nil {
		log.Fatal(err)
	}
	position, _ := chess.ParseFEN("8/k7/8/8/8/8/7r/K7 w - - 0 1")
	result, err := engine.Search(ctx, chess.NewGameFrom(position), uci.Limits{Depth: 3}, func(info uci.Info) {
		fmt.Println("depth", info.Depth, "line", info.PV)
	})
	engine.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(position.SAN(result.Move))
	// Output:
	// depth 3 line [a1b1]
	// Kb1
}
