package modern

import (
	"errors"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func TestABeginnerMissesWhatIsHardToSee(t *testing.T) {
	taken := func(elo, fen, opening string) (times int) {
		s, err := New()
		if err != nil {
			t.Fatal(err)
		}
		game := chess.NewGameFrom(reference.Position(fen))
		if err := errors.Join(s.Set("elo", elo), s.Set("hash", "1"), s.Set("limit-strength", "true"), game.PlaySAN(opening)); err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(60) {
			s.NewGame()
			s.noiseSeed = seed * 0xd6e8feb86659fd93
			info, err := s.Search(t.Context(), game, search.Limits{Depth: 4}, nil)
			if err != nil {
				t.Fatal(err)
			}
			searchtest.CheckLine(t, game, info.Score, info.PV)
			times += count(game.Position().IsCapture(info.PV[0]))
		}
		return times
	}
	// A queen steps in front of a pawn, or has been left to a bishop far behind its back.
	const near, far = "3q2k1/5ppp/8/8/4P3/8/5PPP/2B3K1 b", "6k1/B4ppp/8/8/8/5P2/3K2PP/6q1 b"
	beginner, hard, master := taken("500", near, "Qd5"), taken("500", far, "h6"), taken("3000", far, "h6")
	if beginner < 40 || hard > beginner-10 || master < 60 {
		t.Errorf("of 60 times, a beginner takes the near queen %d times and the far one %d times, and a master that %d times", beginner, hard, master)
	}
}
