package modern

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/syzygytest"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func TestTablebases(t *testing.T) {
	folder := syzygytest.Write(t)
	s, err := New()
	if err == nil {
		err = s.Set("syzygy-path", folder)
	}
	if err != nil {
		t.Fatal(err)
	}
	find := func(game *chess.Game, depth int) search.Info {
		t.Helper()
		info, err := s.Search(t.Context(), game, search.Limits{Depth: depth}, func(i search.Info) { searchtest.CheckLine(t, game, i.Score, i.PV) })
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	for name, c := range map[string]struct {
		fen         string
		least, most search.Score
	}{
		"a capture leads to a win":  {"8/8/8/3k4/8/8/1n6/KR6 w - - 0 1", 19_990, 20_000},
		"a capture leads to a draw": {"8/8/8/3k4/2R5/8/1q6/K7 w - - 0 1", 0, 0},
		"the root is won":           {"8/8/8/3k4/8/8/8/KR6 w - - 0 1", 19_990, 20_000},
		"the root is won too late":  {"8/8/8/3k4/8/8/8/KR6 w - - 90 1", 0, 2},
	} {
		if info := find(searchtest.Game(t, c.fen, ""), 4); info.Score < c.least || info.Score > c.most || info.TBHits == 0 {
			t.Errorf("%s: %+v", name, info)
		}
	}

	// However shallow the search, and however many lines it shows, it mates within the rule.
	for _, lines := range []string{"1", "30"} {
		game := searchtest.Game(t, "8/8/8/3k4/8/8/8/KR6 w - - 66 1", "")
		err = s.Set("multipv", lines)
		for err == nil && !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
			err = game.Play(find(game, 1).PV[0])
		}
		if game.Outcome().Reason != chess.Checkmate {
			t.Errorf("with %s lines: %v after %v (%v)", lines, game.ClaimableDraw(), game.Moves(), err)
		}
	}

	path := filepath.Join(folder, "KRvK.rtbw")
	if os.Truncate(path, 0) == nil {
		s.NewGame()
		info, err := s.Search(t.Context(), searchtest.Game(t, "8/8/8/3k4/8/8/1n6/KR6 w - - 0 1", ""), search.Limits{Depth: 4}, nil)
		if err == nil || !strings.Contains(err.Error(), path) || len(info.PV) == 0 {
			t.Errorf("with a file that has been cut: %+v, %v", info, err)
		}
	}
}
