package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/job/rating"
)

// A row is an engine's in the crosstable.
type row struct {
	Name     string  `json:"name"`
	Games    int     `json:"games"`
	Points   float64 `json:"points"`
	Elo      number  `json:"elo"`
	EloError number  `json:"elo_error"`
	// Against has the points against each row's engine.
	Against []float64 `json:"against"`
}

func (s *Standings) isRoundRobin() bool { return len(s.Against) >= len(s.Names) }

// crosstable returns the rows, the highest rating first.
func (s *Standings) crosstable() []row {
	n := len(s.Names)
	var results []rating.Pairing
	for i, score := range s.Against {
		earlier, later := pairing(i, n)
		results = append(results, rating.Pairing{First: earlier, Second: later, Pairs: score.Pairs})
	}
	ratings, order := rating.Fit(n, results), make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ratings[b].Elo, ratings[a].Elo) })
	rows := make([]row, n)
	for rank, engine := range order {
		rows[rank] = row{Name: s.Names[engine], Elo: number(ratings[engine].Elo), EloError: number(ratings[engine].Margin()), Against: make([]float64, n)}
	}
	for i, score := range s.Against {
		a, b := slices.Index(order, results[i].First), slices.Index(order, results[i].Second)
		add := func(own, other, wins int) {
			r := &rows[own]
			r.Against[other] = float64(wins) + float64(score.Draws)/2
			r.Points, r.Games = r.Points+r.Against[other], r.Games+score.Games()
		}
		add(a, b, score.Wins)
		add(b, a, score.Losses)
	}
	return rows
}

func (s *Standings) writeCrosstable(b *strings.Builder) {
	rows := s.crosstable()
	fmt.Fprintf(b, "\nRank  %-18s  Games  Points", "Elo (95%)")
	for i := range rows {
		fmt.Fprintf(b, "  %6d", i+1)
	}
	b.WriteString("  Engine\n")
	for i, r := range rows {
		fmt.Fprintf(b, "%4d  %-18s  %5d  %6.1f", i+1, figure(float64(r.Elo))+" ± "+strings.TrimPrefix(figure(float64(r.EloError)), "+"), r.Games, r.Points)
		for j, points := range r.Against {
			if j == i {
				b.WriteString("       -")
			} else {
				fmt.Fprintf(b, "  %6.1f", points)
			}
		}
		b.WriteString("  " + r.Name + "\n")
	}
}
