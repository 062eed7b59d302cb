package match

import (
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/rating"
	"github.com/gatechess/gatechess/internal/uciclient"
)

// The files are as version 1 of the format was first written. They must never be changed.
func TestAStateOfVersion1Resumes(t *testing.T) {
	limits := Limits{Clock: TimeControl{40, time.Minute, time.Second}, Depth: 5, Nodes: 1000}
	lineup := Lineup{Names: []string{"one", "two"}, Engines: []identity{
		{Spec{Name: "one", Command: "/engines/one", Args: []string{"-q"}, Dir: "/engines", Options: []uciclient.Option{{Name: "Hash", Value: "16"}}, Limits: limits}, "01"},
		{Spec{Machine: "codeblue", Device: "rtl", Config: "squares", Limits: Limits{MoveTime: time.Second}}, "02"},
	}}
	c := config(t, 4)
	c.Resume, c.Rules = true, Rules{Draw: DrawRule{40, 8, 10}, Resign: ResignRule{3, 600}, Margin: 50 * time.Millisecond}
	write(t, c.State, read(t, filepath.Join("testdata", "version1.state")))
	m, err := OpenElsewhere(t.Context(), c, lineup, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := m.Standings()
	if err := m.Close(); err != nil || s.Total != (Score{Wins: 3, Pairs: rating.Pairs{4: 1}}) || !reflect.DeepEqual(s.Faults[1], map[Fault]int{IllegalMove: 3}) {
		t.Errorf("%+v (%v)", s, err)
	}
	if read(t, c.PGN) != read(t, filepath.Join("testdata", "version1.pgn")) {
		t.Errorf("the games are written again as\n%s", read(t, c.PGN))
	}
	// The missing game must get the opening that its partner had.
	g := rounds(t, c.PGN, 3)["3"]
	board, err := c.Openings.At(1, false).play(false)
	if err != nil || !reflect.DeepEqual(board.Moves(), g.MainLine()[:c.Openings.Plies]) {
		t.Errorf("the seed now gives %v (%v)", c.Openings.At(1, false), err)
	}
}
