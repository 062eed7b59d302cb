package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/suite"
)

// print writes a result for a person, or with --json as an object on a line. What only leads up
// to a result or sums results up has a nil object, so that a command's lines are all of one kind.
func (c *common) print(lines string, object any) (err error) {
	switch {
	case c.outIsStdout:
	case !c.json:
		_, err = io.WriteString(c.con, lines)
	case object != nil:
		err = text.WriteJSON(c.con, object)
	}
	return err
}

func perSecond(n uint64, d time.Duration) uint64 {
	return uint64(float64(n) / max(d, time.Microsecond).Seconds())
}

func uciNames(moves []chess.Move) []string { return text.Names(moves, chess.Move.String) }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func badLines(t suite.Tally) string {
	if t.Bad == 0 {
		return ""
	}
	return fmt.Sprintf(", %d bad", t.Bad)
}

// scoreText is in pawns, or in moves to mate.
func scoreText(s engine.Score) string {
	if s.IsMate {
		return fmt.Sprintf("#%d", s.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(s.Centipawns)/100)
}

// usage is a chip's work. It is embedded as a pointer, which is nil for a machine that is no chip.
type usage struct {
	Cycles    uint64 `json:"cycles"`
	Transfers uint64 `json:"transfers"`
}

func usageOf(cycles, transfers uint64) *usage {
	if cycles == 0 {
		return nil
	}
	return &usage{cycles, transfers}
}

func (u *usage) line(nodes uint64) string {
	if u == nil || u.Cycles == 0 {
		return ""
	}
	perNode := func(n uint64) float64 { return float64(n) / float64(max(nodes, 1)) }
	return fmt.Sprintf("Chip: %d cycles (%.1f per node), %d bus transfers (%.1f per node)\n",
		u.Cycles, perNode(u.Cycles), u.Transfers, perNode(u.Transfers))
}

type countFields struct {
	Depth   int     `json:"depth"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	*usage
}
