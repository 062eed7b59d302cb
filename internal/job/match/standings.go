package match

import (
	"errors"
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/rating"
)

// A Slot is a game's place in the match. All its fields count from 0.
type Slot struct {
	// Opponent is the pairing. Those of the first engine come first, with the second engine as 0.
	Opponent int `json:"opponent"`
	// Index is the game's place among those of that pairing. Its earlier engine has
	// White in the even ones, and each even one shares its opening with the next.
	Index int `json:"index"`
}

func (s Slot) round() int { return s.Index / 2 }

// number returns the game's place in the schedule, from 1.
func (s Slot) number(opponents int) int { return (s.round()*opponents+s.Opponent)*2 + s.Index%2 + 1 }

func pairings(engines int, roundRobin bool) int {
	if roundRobin {
		return engines * (engines - 1) / 2
	}
	return engines - 1
}

// pairing returns the places of a pairing's engines in the list of so many.
func pairing(i, engines int) (earlier, later int) {
	for ; i >= engines-1-earlier; earlier++ {
		i -= engines - 1 - earlier
	}
	return earlier, earlier + 1 + i
}

// engines returns the players' places in the list of so many, by colour.
func (s Slot) engines(n int) [2]int {
	earlier, later := pairing(s.Opponent, n)
	if s.Index%2 == 0 {
		return [2]int{earlier, later}
	}
	return [2]int{later, earlier}
}

// A Record is what is kept of a game.
type Record struct {
	Slot
	Result string `json:"result"` // as in PGN
	Reason string `json:"reason"`
	Plies  int    `json:"plies"`
	Fault  Fault  `json:"fault,omitzero"`
	// Culprit is the colour that committed the fault.
	Culprit chess.Color `json:"culprit,omitzero"`
	PGN     string      `json:"pgn"`
}

// whiteHalves gives White's half points for each result.
var whiteHalves = map[string]int{chess.BlackWins.String(): 0, chess.Draw.String(): 1, chess.WhiteWins.String(): 2}

// A Counted is what the standings keep of a game.
type Counted struct {
	Slot
	Halves int // the earlier engine's half points
	Keys   keys
}

// A Score is how the earlier engine of a pairing has done.
type Score struct {
	// Wins, Losses and Draws are of all games, of which Repeats had been played before.
	Wins, Losses, Draws, Repeats int
	// Pairs holds no game twice.
	Pairs rating.Pairs

	repeatedHalves int
}

// Games returns the number of games, paired or not.
func (s Score) Games() int { return s.Wins + s.Losses + s.Draws }

// winRatio returns the thesis' figures for the games that are no repeats.
func (s Score) winRatio() (ratio, margin float64, elo rating.Estimate) {
	points, games := float64(2*s.Wins+s.Draws-s.repeatedHalves)/2, s.Games()-s.Repeats
	ratio, margin, elo = points/float64(games), rating.WinRatioMargin(points, games), rating.WinRatio(points, games)
	if margin == 0 { // at a ratio of 0 or 1 the equation claims certainty, from however few games
		margin, elo.Low, elo.High = math.NaN(), math.NaN(), math.NaN()
	}
	return ratio, margin, elo
}

// Standings are the sum of the games so far.
type Standings struct {
	// Names and Faults are by engine.
	Names  []string
	Faults []map[Fault]int
	// Against is by pairing, and Total is the sum of the first engine's.
	Against []Score
	Total   Score

	series []rating.Series
	games  []Counted    // in the order of counting
	places map[Slot]int // in games
	// Pairs have a set of their own: games end in any order, and two pairs of the same
	// games must count once even if each has one of the first two to end.
	inGames, inPairs keySet
	repeatedPairs    int // since the last that counted
}

// NewStandings returns the standings before the first game between two or more engines.
func NewStandings(names []string, roundRobin bool) *Standings {
	s := &Standings{Names: names, Against: make([]Score, pairings(len(names), roundRobin)), places: map[Slot]int{}, inGames: keySet{}, inPairs: keySet{}}
	for i, name := range names {
		s.Faults = append(s.Faults, map[Fault]int{})
		if i > 0 {
			s.series = append(s.series, rating.Series{Name: name})
		}
	}
	return s
}

// Games returns the number of games in all pairings.
func (s *Standings) Games() int { return len(s.games) }

func (s *Standings) has(slot Slot) bool {
	_, ok := s.places[slot]
	return ok
}

// Add counts a game, unless it is already counted or cannot be of this match.
func (s *Standings) Add(r Record) error {
	halves, finished := whiteHalves[r.Result]
	if !finished || r.Opponent < 0 || r.Opponent >= len(s.Against) || r.Index < 0 || r.Culprit > chess.Black || s.has(r.Slot) {
		return errors.New("the game is there twice, or is not of this match")
	}
	keys, err := r.keys(r.engines(len(s.Names)))
	if err != nil {
		return err
	}
	if r.Index%2 == 1 {
		halves = 2 - halves
	}
	if r.Fault != "" {
		s.Faults[r.engines(len(s.Names))[r.Culprit]][r.Fault]++
	}
	s.count(Counted{r.Slot, halves, keys})
	return nil
}

func (s *Standings) count(game Counted) {
	s.places[game.Slot], s.games = len(s.games), append(s.games, game)
	scores, ofFirst := []*Score{&s.Against[game.Opponent]}, game.Opponent < len(s.series)
	if ofFirst {
		scores = append(scores, &s.Total)
	}
	isNew := s.inGames.admit(game.Keys)
	for _, score := range scores {
		*[...]*int{&score.Losses, &score.Draws, &score.Wins}[game.Halves]++
		if !isNew {
			score.Repeats++
			score.repeatedHalves += game.Halves
		}
	}
	if isNew && ofFirst {
		series := &s.series[game.Opponent]
		series.Points = append(series.Points, float64(game.Halves)/2)
	}

	place, paired := s.places[Slot{game.Opponent, game.Index ^ 1}]
	if !paired {
		return
	}
	partner := s.games[place]
	s.repeatedPairs++
	if s.inPairs.admit(game.Keys, partner.Keys) {
		s.repeatedPairs = 0
		for _, score := range scores {
			score.Pairs[game.Halves+partner.Halves]++
		}
	}
}

// onlyRepeats reports whether a long run of pairs has added nothing, after each of so many openings has had its turn.
func (s *Standings) onlyRepeats(openings int) bool {
	return min(s.repeatedPairs, len(s.games)/2-openings) >= maxRepeatedPairs
}
