package match

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/rating"
)

// A Report prints a match, as text or as a JSON object per line.
type Report struct {
	Out       io.Writer
	JSON      bool
	Standings *Standings
	SPRT      *rating.SPRT // or nil
}

// Game prints a game that has just been counted, with the running score.
func (r Report) Game(g Record) error {
	s, engines := r.Standings, g.engines(len(r.Standings.Names))
	white, black := s.Names[engines[chess.White]], s.Names[engines[chess.Black]]
	number := g.number(len(s.Against))
	if r.JSON {
		return r.gameJSON(g, number, white, black)
	}
	score := s.Against[g.Opponent]
	line := fmt.Sprintf("Game %d: %s - %s %s (%s); score +%d -%d =%d", number, white, black, g.Result, g.Reason, score.Wins, score.Losses, score.Draws)
	if r.SPRT != nil {
		line += fmt.Sprintf(", LLR %.2f", r.SPRT.LLR(s.Total.Pairs))
	}
	_, err := fmt.Fprintln(r.Out, line)
	return err
}

// Summary prints the standings.
func (r Report) Summary() error {
	if r.JSON {
		return r.summaryJSON()
	}
	var b strings.Builder
	s := r.Standings
	for i, score := range s.Against {
		earlier, later := pairing(i, len(s.Names))
		writeScore(&b, s.Names[earlier]+" against "+s.Names[later], score)
	}
	if s.isRoundRobin() {
		s.writeCrosstable(&b)
	} else if len(s.Against) > 1 {
		writeScore(&b, s.Names[0]+" against all", s.Total)
	}
	if t := r.SPRT; t != nil {
		lower, upper := t.Bounds()
		verdict := map[rating.Verdict]string{
			rating.Undecided: "undecided",
			rating.AcceptH0:  fmt.Sprintf("H0 accepted (%g normalised Elo rather than %g)", t.Elo0, t.Elo1),
			rating.AcceptH1:  fmt.Sprintf("H1 accepted (%g normalised Elo rather than %g)", t.Elo1, t.Elo0),
		}[t.Verdict(s.Total.Pairs)]
		fmt.Fprintf(&b, "\nSPRT [%g, %g]: LLR %.2f (%.2f, %.2f), %s\n", t.Elo0, t.Elo1, t.LLR(s.Total.Pairs), lower, upper, verdict)
	}
	b.WriteString("\nCrashes  Hangs  Time losses  Illegal moves  Engine\n")
	for i, f := range s.Faults {
		fmt.Fprintf(&b, "%7d  %5d  %11d  %13d  %s\n", f[Crash], f[Hang], f[TimeLoss], f[IllegalMove], s.Names[i])
	}
	_, err := io.WriteString(r.Out, b.String())
	return err
}

func writeScore(b *strings.Builder, title string, s Score) {
	fmt.Fprintf(b, "\n%s\n  Games           %d: wins %d, losses %d, draws %d\n", title, s.Games(), s.Wins, s.Losses, s.Draws)
	if s.Games() == 0 {
		return
	}
	if s.Repeats > 0 {
		fmt.Fprintf(b, "  Repeats         %d; the figures below are from the other %d\n", s.Repeats, s.Games()-s.Repeats)
	}
	elo, normalised := s.Pairs.Elo(), s.Pairs.NormalisedElo()
	ratio, margin, thesis := s.winRatio()
	fmt.Fprintf(b, "  Elo             %s (95%%, from pairs)\n", withMargin(elo))
	fmt.Fprintf(b, "  Normalised Elo  %s\n", withMargin(normalised))
	fmt.Fprintf(b, "  Pairs           %v with 0, 0.5, 1, 1.5 and 2 points\n", s.Pairs)
	fmt.Fprintf(b, "  Elo by games    %s (Boulé's equation 2.12)\n", figure(thesis.Elo))
	if !finite(margin) {
		fmt.Fprintf(b, "  Win ratio       %.3f, for which his equation 2.17 gives no interval\n", ratio)
		return
	}
	fmt.Fprintf(b, "  Win ratio       %.3f ± %.3f, or %s to %s Elo (95%%, his equation 2.17)\n", ratio, margin, figure(thesis.Low), figure(thesis.High))
}

func withMargin(e rating.Estimate) string {
	if !finite(e.Elo) {
		return figure(e.Elo)
	}
	return figure(e.Elo) + " ± " + strings.TrimPrefix(figure(e.Margin()), "+")
}

func figure(x float64) string {
	if math.IsNaN(x) {
		return "unknown"
	}
	return strings.ToLower(fmt.Sprintf("%+.2f", x))
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Plot draws the rating difference against the games played, as SVG.
func (s *Standings) Plot(w io.Writer) error { return rating.Plot(w, s.Names[0], s.series) }
