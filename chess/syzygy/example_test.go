package syzygy_test

import (
	"fmt"
	"log"
	"os"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
)

func Example() {
	tables, err := syzygy.Open(os.Getenv("SYZYGY_PATH"))
	if err != nil {
		log.Fatal(err)
	}
	position, err := chess.ParseFEN("8/8/8/8/8/2k5/1P6/1K6 b - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	choices, err := tables.Moves(chess.NewGameFrom(position))
	if err != nil {
		log.Fatal(err)
	}
	best, worst := choices[0], choices[len(choices)-1]
	fmt.Println(position.SAN(best.Move), best.Result)
	fmt.Println(position.SAN(worst.Move), worst.Result)
	// Output:
	// Kb3 draw
	// Kd2 loss
}
