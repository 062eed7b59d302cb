package match

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/job/rating"
)

func game(index int, result, moves string) Record {
	return Record{Slot: Slot{Index: index}, Result: result, PGN: "[Event \"?\"]\n\n1. " + moves + " " + result + "\n"}
}

func standingsOf(t *testing.T, games ...Record) *Standings {
	t.Helper()
	s := NewStandings([]string{"a", "b", "c"}, false)
	for _, g := range games {
		if err := s.Add(g); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestWhatARepeatIs(t *testing.T) {
	const moves = "d4 {book} d5 {book} Nf3 {book} Nf6 {+0.10/1 0.001s} c4"
	otherOpponent := game(0, "1-0", moves)
	otherOpponent.Opponent = 1
	for name, c := range map[string]struct {
		second  Record
		repeats int
	}{
		"other times":       {game(2, "1-0", "d4 {book} d5 {book} Nf3 {book} Nf6 {+0.20/2 0.002s} c4"), 1},
		"a transposition":   {game(2, "1-0", "Nf3 {book} d5 {book} d4 {book} Nf6 c4"), 1},
		"a shorter opening": {game(2, "1-0", "d4 {book} d5 Nf3 Nf6 c4"), 1},
		"another opening":   {game(2, "1-0", "d3 {book} d5 {book} Nf3 {book} Nf6 c4"), 0},
		"another last move": {game(2, "1-0", "d4 {book} d5 {book} Nf3 {book} Nf6 c3"), 0},
		"another result":    {game(2, "0-1", moves), 0},
		"the other colours": {game(1, "1-0", moves), 0},
		"another opponent":  {otherOpponent, 0},
	} {
		if s := standingsOf(t, game(0, "1-0", moves), c.second); s.Total.Repeats != c.repeats || s.Total.Games() != 2 {
			t.Errorf("%s: %+v", name, s.Total)
		}
	}
}

func TestRepeatsChangeNoFigure(t *testing.T) {
	distinct := []Record{game(0, "1-0", "e4"), game(1, "1-0", "d4"), game(2, "1-0", "c4"), game(3, "1/2-1/2", "b4")}
	// The first two games to end are of different pairs, and the last pair is of two earlier ones.
	all := []Record{
		distinct[0], game(5, "1-0", "d4"), distinct[1], game(4, "1-0", "e4"), distinct[2], distinct[3], game(6, "1-0", "e4"), game(7, "1/2-1/2", "b4"),
	}
	figures := func(s *Standings) string {
		var text strings.Builder
		report := Report{Out: &text, Standings: s, SPRT: &rating.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.05}}
		if err := errors.Join(report.Summary(), s.Plot(&text)); err != nil {
			t.Fatal(err)
		}
		lines := slices.DeleteFunc(strings.Split(text.String(), "\n"), func(line string) bool {
			return strings.HasPrefix(line, "  Games") || strings.HasPrefix(line, "  Repeats")
		})
		return strings.Join(lines, "\n")
	}
	s := standingsOf(t, all...)
	if got, want := figures(s), figures(standingsOf(t, distinct...)); got != want || s.Total.Repeats != 4 || s.Total.Pairs != (rating.Pairs{2: 1, 3: 1}) {
		t.Errorf("%+v gives\n%.900s\nwant\n%.900s", s.Total, got, want)
	}
	if s := standingsOf(t, distinct[0], distinct[1], game(2, "1-0", "e4"), distinct[3]); s.Total.Pairs.Total() != 1 {
		t.Errorf("a pair with one repeat counts: %+v", s.Total)
	}
}

func TestAWhitewashHasNoInterval(t *testing.T) {
	if ratio, margin, _ := (Score{Wins: 2}).winRatio(); ratio != 1 || !math.IsNaN(margin) {
		t.Errorf("%v ± %v", ratio, margin)
	}
}

func TestATestIsGivenUpOnlyAfterEveryOpening(t *testing.T) {
	c := config(t, 1000, "sound", "illegal")
	c.Concurrency, c.State, c.Rules.Draw, c.SPRT = 1, "", DrawRule{Moves: 1}, &rating.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.05}
	c.Openings.List = append(make([]Opening, maxRepeatedPairs+5), Opening{Moves: []string{"e4"}})
	s, played, err := try(t, c)
	if !errors.Is(err, ErrOnlyRepeats) || s.Total.Pairs.Total() != 2 || played != 2*(len(c.Openings.List)+maxRepeatedPairs) {
		t.Errorf("%+v after %d games: %v", s.Total, played, err)
	}
}

// The first release wrote this state, which has no digests of files.
func TestAnOldStateGainsTheFilesWithItsNextGame(t *testing.T) {
	stored := read(t, filepath.Join("testdata", "version1-repeats.state"))
	h, err := newStateReader(strings.NewReader(stored)).header()
	if err != nil {
		t.Fatal(err)
	}
	c, lineup := config(t, 6), Lineup{Names: []string{"a", "b"}, Engines: h.Engines}
	c.Resume, c.Rules, c.Openings.Plies = true, h.Rules, 0
	write(t, c.State, stored)

	lineup.Engines[0].Files = program.Files{"net.nnue": "01"}
	m, err := OpenElsewhere(t.Context(), c, lineup, nil)
	if err != nil {
		t.Fatal(err)
	}
	if total := m.Standings().Total; total.Games() != 5 || total.Repeats != 3 || total.Pairs.Total() != 1 || len(m.Notes()) != 1 {
		t.Errorf("%+v, with the notes %q", total, m.Notes())
	}
	if err := errors.Join(m.store.add(game(5, "1-0", "e4")), m.Close()); err != nil {
		t.Fatal(err)
	}

	lineup.Engines[0].Files["net.nnue"] = "02"
	if _, err := OpenElsewhere(t.Context(), c, lineup, nil); err == nil || !strings.Contains(err.Error(), "the file net.nnue of engine 1 has changed") {
		t.Errorf("got %v", err)
	}
}
