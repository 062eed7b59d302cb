package onchip

import (
	"testing"

	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func TestEveryMateLineReachesTheMate(t *testing.T) {
	for fen, moves := range map[string]int{
		"r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1":                        3,
		"1n6/3N4/8/5p2/5P2/8/5K1p/7k w - - 0 1":                        3,
		"2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1":                       2,
		"8/8/8/8/8/2k5/8/K5r1 w - - 0 1":                               0,
		"r1b3kr/ppp1Bp1p/1b6/n2P4/2p3q1/2Q2N2/P4PPP/RN2R1K1 w - - 1 1": 3,
	} {
		for _, extras := range []string{"true", "false"} {
			for _, c := range []belle.Config{belle.Full, belle.Small} {
				s, game := open(t, belle.NewModel(c)), searchtest.Game(t, fen, "")
				if err := s.Set("extras", extras); err != nil {
					t.Fatal(err)
				}
				// The second search meets the table of the first.
				for _, limits := range []search.Limits{{Nodes: 20_000}, {Mate: max(moves, 2)}} {
					last, err := s.Search(t.Context(), game, limits, func(i search.Info) { searchtest.CheckLine(t, game, i.Score, i.PV) })
					if err != nil || limits.Mate == moves && moves > 0 && last.Score != search.MateAt(2*moves-1) {
						t.Errorf("%s, %+v, extras %s: %+v, %v", fen, c, extras, last, err)
					}
				}
			}
		}
	}
}
