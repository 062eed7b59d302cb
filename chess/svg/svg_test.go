package svg_test

import (
	"encoding/xml"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/svg"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func Example() {
	game := chess.NewGame()
	if err := game.PlaySAN("e4"); err != nil {
		log.Fatal(err)
	}
	picture := svg.Board{
		Position: *game.Position(), LastMove: game.Moves()[0], Title: "After 1. e4",
		Arrows: []pgn.Arrow{{From: chess.C7, To: chess.C5, Brush: pgn.Blue}},
	}.String()
	fmt.Println(strings.Split(picture, "\n")[1])
	// Output: <title>After 1. e4</title>
}

func TestWhatIsDrawnAndWhere(t *testing.T) {
	b := svg.Board{
		Position: reference.Position("R3k3/8/8/8/8/8/8/7K b"), LastMove: chess.NewMove(chess.A1, chess.A8),
		Arrows: []pgn.Arrow{{From: chess.E8, To: chess.E7}, {From: chess.NoSquare}}, Marks: []pgn.Mark{{Square: chess.H1, Brush: 200}, {Square: chess.NoSquare}},
	}
	for bottom, wanted := range [][]string{
		{`"white rook" transform="translate(0 0)"`, `"check" cx="450" cy="50"`, `d="M0 700h100v100h-100zM0 0h`, `(450 50) rotate(90.0)`, `"mark" cx="750" cy="750"`},
		{`"white rook" transform="translate(700 700)"`, `"check" cx="350" cy="750"`, `(350 750) rotate(-90.0)`, `"mark" cx="50" cy="50"`, `x="750" y="826">a<`},
	} {
		b.Bottom = chess.Color(bottom)
		picture := b.String()
		for _, want := range wanted {
			if !strings.Contains(picture, want) || strings.Count(picture, `"arrow"`)+strings.Count(picture, `"mark"`) != 2 {
				t.Errorf("no %s in %s", want, picture)
			}
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	var read struct {
		Title string `xml:"title"`
	}
	const title = `</title><script>&"`
	if err := xml.Unmarshal([]byte(svg.Board{Title: title + "\x00\xff\uffff"}.String()), &read); err != nil || !strings.HasPrefix(read.Title, title) {
		t.Errorf("%q, %v", read.Title, err)
	}
}
