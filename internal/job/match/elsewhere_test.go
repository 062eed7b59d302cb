package match

import (
	"io"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/job/rating"
)

func openUnstored(t *testing.T, c Config) *Match {
	t.Helper()
	c.State = ""
	m, err := Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close() })
	return m
}

func TestStretchesCompleteTheHalfPairsOfTheHead(t *testing.T) {
	m := openUnstored(t, config(t, 6, "sound", "illegal"))
	// A whole pair, a game whose partner is missing, and a pair not begun.
	head := Head{{Slot: Slot{0, 0}}, {Slot: Slot{0, 1}}, {Slot: Slot{0, 3}}}
	records, err := m.PlayPlaces(0, 6, m.Lineup(), head)
	if err != nil || len(records) != 3 || records[0].Index != 2 || records[1].Index != 4 || records[2].Index != 5 {
		t.Errorf("%+v (%v)", records, err)
	}
}

func TestAStretchNeedsTheBuildsThatTheMatchBeganWith(t *testing.T) {
	m := openUnstored(t, config(t, 2, "sound", "illegal"))
	began := m.Lineup()
	began.Engines[1].Program = "01"
	if _, err := m.PlayPlaces(0, 2, began, nil); err == nil || !strings.Contains(err.Error(), "the program of engine 2 is not") {
		t.Errorf("got %v", err)
	}
	began.Engines[1].Machine = "cpu" // which may be compiled for another system
	if _, err := m.PlayPlaces(0, 2, began, nil); err != nil {
		t.Error(err)
	}
}

func TestAGameOfTheHeadIsARepeatWhenItComesAgain(t *testing.T) {
	c := config(t, 1000, "sound", "illegal")
	c.Openings.Plies, c.SPRT = 0, &rating.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.05}
	earlier := standingsOf(t, game(0, "1-0", "e4"), game(1, "0-1", "d4"))
	for _, pairs := range []int{maxRepeatedPairs - 1, maxRepeatedPairs} {
		round := 0
		over, err := IsOver(t.Context(), c, earlier.games, func() ([]Record, error) {
			round++
			if round > pairs {
				return nil, io.EOF
			}
			return []Record{game(2*round, "1-0", "e4"), game(2*round+1, "0-1", "d4")}, nil
		})
		if err != nil || over != (pairs == maxRepeatedPairs) {
			t.Errorf("after %d pairs: %v, %v", pairs, over, err)
		}
	}
}
