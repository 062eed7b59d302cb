package chess_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/gatechess/gatechess/chess"
)

func Example() {
	game := chess.NewGame()
	for _, move := range []string{"f3", "e5", "g4", "Qh4"} {
		if err := game.PlaySAN(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Outcome())
	game.Undo()
	fmt.Println(game.Position())
	// Output:
	// 0-1 (checkmate)
	// rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2
}

func ExampleParseFEN() {
	_, err := chess.ParseFEN("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1")
	fmt.Println(err)
	// Output: invalid position: Black is in check, but it is White's move
}

// Counting the positions four plies deep allocates nothing.
func ExamplePosition_AppendLegalMoves() {
	var count func(p chess.Position, depth int) int
	count = func(p chess.Position, depth int) (nodes int) {
		if depth == 0 {
			return 1
		}
		var room [chess.MaxMoves]chess.Move
		for _, m := range p.AppendLegalMoves(room[:0]) {
			next := p
			next.PlayUnchecked(m)
			nodes += count(next, depth-1)
		}
		return nodes
	}
	fmt.Println(count(chess.StartPosition(), 4))
	// Output: 197281
}

func ExamplePosition_ParseSAN() {
	p, _ := chess.ParseFEN("4k3/8/8/8/8/8/8/1N2KN2 w")
	_, err := p.ParseSAN("Nd2")
	fmt.Println(errors.Is(err, chess.ErrAmbiguousMove), err)
	m, _ := p.ParseSAN("Nbd2")
	fmt.Println(m)
	// Output:
	// true ambiguous move "Nd2": it could be Nbd2 or Nfd2
	// b1d2
}

func ExampleStartPosition960() {
	p, _ := chess.StartPosition960(3)
	castling, _ := p.ParseSAN("O-O")
	fmt.Println(p)
	fmt.Println(castling)
	// Output:
	// bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1
	// f1g1
}

func ExamplePacked() {
	p := chess.StartPosition()
	setup := p.Setup()
	setup.Board.Set(chess.B1, chess.NoPiece)
	fmt.Printf("%08x\n", setup.Board)

	odds, err := setup.Position()
	fmt.Println(odds, err)
	// Output:
	// [cabdebac 99999999 00000000 00000000 00000000 00000000 11111111 40356324]
	// rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1 <nil>
}

// A board on a screen knows only the squares that were clicked.
func ExamplePosition_FindMove() {
	p, _ := chess.ParseFEN("4k3/8/8/8/8/8/8/4K2R w K")
	from, _ := chess.ParseSquare("e1")
	to, _ := chess.ParseSquare("h1")
	m, err := p.FindMove(from, to, chess.NoPieceType)
	fmt.Println(p.SAN(m), m, err)
	// Output: O-O e1g1 <nil>
}

func ExamplePosition_Diagram() {
	p, _ := chess.ParseFEN("4k3/8/8/8/8/8/4P3/4K2R w K")
	fmt.Print(p.Diagram())
	// Output:
	// 8  . . . . k . . .
	// 7  . . . . . . . .
	// 6  . . . . . . . .
	// 5  . . . . . . . .
	// 4  . . . . . . . .
	// 3  . . . . . . . .
	// 2  . . . . P . . .
	// 1  . . . . K . . R
	//    a b c d e f g h
}

func ExamplePosition_SEE() {
	p, err := chess.ParseFEN("3rk3/8/2n5/1B1p4/8/8/8/3RK3 w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.SEE(chess.NewMove(chess.D1, chess.D5)), p.SEE(chess.NewMove(chess.B5, chess.C6)), p.Pinned(chess.Black).First())
	// Output: -400 300 c6
}

func ExampleGame_MarshalText() {
	game := chess.NewGame()
	if err := errors.Join(game.PlaySAN("e4"), game.Resign(chess.Black)); err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(map[string]any{"game": game, "moves": game.Moves(), "now": game.Position()})
	fmt.Println(string(text), err)
	// Output: {"game":"1. e4 {resignation} 1-0","moves":["e2e4"],"now":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"} <nil>
}
