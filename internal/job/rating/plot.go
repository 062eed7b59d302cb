package rating

import (
	"io"
	"math"
	"slices"

	"github.com/gatechess/gatechess/internal/job/chart"
)

// A Series is the first engine's points (0, ½ or 1) in each game against one opponent.
type Series struct {
	Name   string
	Points []float64
}

// History returns the estimate and its interval against the games played.
func History(games []float64) (history []chart.Point) {
	const mostPoints = 1000
	stride, points := len(games)/mostPoints+1, 0.0
	for i, p := range games {
		points += p
		if (len(games)-1-i)%stride == 0 {
			e := WinRatio(points, i+1)
			history = append(history, chart.Point{X: float64(i + 1), Y: e.Elo, Low: e.Low, High: e.High})
		}
	}
	return history
}

// Plot writes an SVG picture of the rating difference against the games played, like
// the thesis' Figure 5.1, with the interval of its equation 2.17 as a band.
func Plot(w io.Writer, title string, series []Series) error {
	c := chart.Chart{
		Title: title, X: chart.Axis{Label: "Games played"},
		Y: chart.Axis{Label: "Rating difference (Elo), with its 95% interval", Marks: []chart.Mark{{At: 0}}},
	}
	for i, s := range series {
		history := History(s.Points)
		if !slices.ContainsFunc(history, func(p chart.Point) bool { return !math.IsInf(p.Y, 0) }) {
			s.Name += " (no finite estimate)"
		}
		c.Series = append(c.Series, chart.Series{Name: "against " + s.Name, Ink: i, Points: history})
	}
	return c.WriteSVG(w)
}
