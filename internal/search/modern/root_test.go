package modern

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
)

func TestOnlyALongSearchTellsItsProgress(t *testing.T) {
	defer func(before time.Duration) { quietTime = before }(quietTime)
	p, err := chess.ParseFEN(reference.Kiwipete)
	if err != nil {
		t.Fatal(err)
	}
	for quiet, kinds := range map[time.Duration]int{time.Hour: 0, 0: 3} {
		s, err := New()
		if err != nil {
			t.Fatal(err)
		}
		quietTime = quiet
		seen := map[search.Bound]bool{}
		_, err = s.Search(t.Context(), chess.NewGameFrom(p), search.Limits{Depth: 12, Progress: func(news search.Progress) {
			seen[news.Bound] = true
			if !p.IsLegal(news.Move) || news.Depth < 1 || (news.Bound == 0) != (news.MoveNumber > 0) {
				t.Errorf("got %+v", news)
			}
		}}, nil)
		if err != nil || len(seen) != kinds {
			t.Errorf("quiet for %v, it tells of %v (%v)", quiet, seen, err)
		}
	}
}

// The reply that draws is a quiet move in a hopeless position, which futility pruning skips.
func TestAThirdRepetitionIsSeenComing(t *testing.T) {
	p, err := chess.ParseFEN("2Q5/6kp/1p6/2p5/3p4/P4NP1/4PPB1/6K1 w - - 2 40")
	if err != nil {
		t.Fatal(err)
	}
	game := chess.NewGameFrom(p)
	for _, san := range strings.Fields("Qb7+ Kg8 Qc8+ Kf7 Qb7+ Kg8 Qb8+ Kf7") {
		m, err := game.Position().ParseSAN(san)
		if err == nil {
			err = game.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for depth := 1; depth <= 6; depth++ {
		s, err := New()
		if err != nil {
			t.Fatal(err)
		}
		info, err := s.Search(t.Context(), game, search.Limits{Depth: depth, SearchMoves: []chess.Move{chess.NewMove(chess.B8, chess.B7)}}, nil)
		if err != nil || info.Score != 0 || fmt.Sprint(info.PV) != "[b8b7 f7g8]" {
			t.Errorf("depth %d gives %v %v (%v)", depth, info.Score, info.PV, err)
		}
	}
}
