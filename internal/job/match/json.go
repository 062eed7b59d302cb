package match

import (
	"encoding/json"

	"github.com/gatechess/gatechess/internal/job/rating"
)

// A number is null in JSON unless it is finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if !finite(float64(n)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

type scoreJSON struct {
	Name            string       `json:"name"`
	Games           int          `json:"games"`
	Wins            int          `json:"wins"`
	Losses          int          `json:"losses"`
	Draws           int          `json:"draws"`
	Elo             number       `json:"elo"`
	EloError        number       `json:"elo_error"`
	Normalised      number       `json:"normalised_elo"`
	NormalisedError number       `json:"normalised_elo_error"`
	Pairs           rating.Pairs `json:"pairs"`
	Ratio           number       `json:"win_ratio"`
	RatioError      number       `json:"win_ratio_error"`
	RatioElo        number       `json:"win_ratio_elo"`
	Repeats         int          `json:"repeats"`
}

func newScoreJSON(name string, s Score) scoreJSON {
	elo, normalised := s.Pairs.Elo(), s.Pairs.NormalisedElo()
	ratio, margin, thesis := s.winRatio()
	return scoreJSON{
		Name: name, Games: s.Games(), Wins: s.Wins, Losses: s.Losses, Draws: s.Draws, Repeats: s.Repeats, Pairs: s.Pairs,
		Elo: number(elo.Elo), EloError: number(elo.Margin()),
		Normalised: number(normalised.Elo), NormalisedError: number(normalised.Margin()),
		Ratio: number(ratio), RatioError: number(margin), RatioElo: number(thesis.Elo),
	}
}

type faultsJSON struct {
	Name         string `json:"name"`
	Crashes      int    `json:"crashes"`
	Hangs        int    `json:"hangs"`
	TimeLosses   int    `json:"time_losses"`
	IllegalMoves int    `json:"illegal_moves"`
}

type sprtJSON struct {
	Elo0     float64 `json:"elo0"`
	Elo1     float64 `json:"elo1"`
	LLR      number  `json:"llr"`
	Lower    number  `json:"lower"`
	Upper    number  `json:"upper"`
	Accepted *string `json:"accepted"`
}

func (r Report) gameJSON(g Record, number int, white, black string) error {
	return json.NewEncoder(r.Out).Encode(struct {
		Game   int    `json:"game"`
		White  string `json:"white"`
		Black  string `json:"black"`
		Result string `json:"result"`
		Reason string `json:"reason"`
		Plies  int    `json:"plies"`
		Fault  Fault  `json:"fault,omitzero"`
	}{number, white, black, g.Result, g.Reason, g.Plies, g.Fault})
}

func (r Report) summaryJSON() error {
	s := r.Standings
	summary := struct {
		scoreJSON
		Opponents  []scoreJSON  `json:"opponents"`
		Faults     []faultsJSON `json:"faults"`
		SPRT       *sprtJSON    `json:"sprt,omitzero"`
		Crosstable []row        `json:"crosstable,omitzero"`
	}{scoreJSON: newScoreJSON(s.Names[0], s.Total)}
	if s.isRoundRobin() {
		summary.Crosstable = s.crosstable()
	}
	for i, score := range s.Against[:len(s.Names)-1] {
		summary.Opponents = append(summary.Opponents, newScoreJSON(s.Names[i+1], score))
	}
	for i, f := range s.Faults {
		summary.Faults = append(summary.Faults, faultsJSON{s.Names[i], f[Crash], f[Hang], f[TimeLoss], f[IllegalMove]})
	}
	if t := r.SPRT; t != nil {
		lower, upper := t.Bounds()
		accepted := map[rating.Verdict]*string{rating.AcceptH0: new("H0"), rating.AcceptH1: new("H1")}[t.Verdict(s.Total.Pairs)]
		summary.SPRT = &sprtJSON{t.Elo0, t.Elo1, number(t.LLR(s.Total.Pairs)), number(lower), number(upper), accepted}
	}
	return json.NewEncoder(r.Out).Encode(summary)
}
