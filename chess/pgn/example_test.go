package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

func ExampleReader() {
	reader := pgn.NewReader(strings.NewReader(`[White "Ann"]
1. e4 e5 2. Ke3 *

[White "Bob"]
1. f3 e5 2. g4?? (2. e4) Qh4# 0-1`))
	for {
		game, err := reader.Read()
		var bad *pgn.LineError
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.As(err, &bad):
			fmt.Println(bad)
		case err != nil:
			log.Fatal(err)
		default:
			final, _ := game.Final() // the reader has checked the moves
			fmt.Println(game.Tag("White"), game.MainLine(), game.Result, final.IsCheckmate())
		}
	}
	// Output:
	// line 2: White's move 2: illegal move "Ke3": White has no king that can go to e3
	// Bob [f2f3 e7e5 g2g4 d8h4] 0-1 true
}

func ExampleWriter() {
	played := chess.NewGame()
	for _, san := range []string{"f3", "e5", "g4", "Qh4"} {
		if err := played.PlaySAN(san); err != nil {
			log.Fatal(err)
		}
	}
	game := pgn.FromGame(played)
	game.SetTag("White", "Bob")
	game.Moves[0].SetClock(179500 * time.Millisecond)
	g4 := &game.Moves[2]
	g4.NAGs = append(g4.NAGs, pgn.Blunder)
	g4.Comments = append(g4.Comments, "Too bold.")
	g4.Variations = append(g4.Variations, pgn.NewLine(chess.NewMove(chess.E2, chess.E4)))
	if err := pgn.NewWriter(os.Stdout).Write(game); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Bob"]
	// [Black "?"]
	// [Result "0-1"]
	// [Termination "normal"]
	// [Reason "checkmate"]
	//
	// 1. f3 {[%clk 0:02:59.5]} 1... e5 2. g4 $4 {Too bold.} (2. e4) 2... Qh4# 0-1
}

func ExampleGame_ToGame() {
	record, err := pgn.NewReader(strings.NewReader("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")).Read()
	if err != nil {
		log.Fatal(err)
	}
	game, err := record.ToGame()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.ClaimableDraw())
	// Output: threefold repetition
}

func ExampleNode_Walk() {
	game, err := pgn.NewReader(strings.NewReader("1. e4 {[%eval 0.3]} (1. g4 {[%eval -1.1]}) e5 *")).Read()
	if err != nil {
		log.Fatal(err)
	}
	for node := range game.Root().Walk() {
		eval, known := node.Move().Eval()
		fmt.Println(node.Parent().Position().SAN(node.Move().Move), node.IsMainLine(), eval.Centipawns, known)
	}
	// Output:
	// e4 true 30 true
	// g4 false -110 true
	// e5 true 0 false
}

func ExampleReader_ReadTags() {
	reader := pgn.NewReader(strings.NewReader(`[White "Ann"] 1. e4 * [White "Bob"] 1. d4 *`))
	for {
		game, err := reader.ReadTags()
		if err == nil && game.Tag("White") == "Bob" {
			game, err = reader.ReadMoves()
		}
		if err != nil {
			return
		}
		fmt.Println(game.Tag("White"), game.MainLine())
	}
	// Output:
	// Ann []
	// Bob [d2d4]
}
