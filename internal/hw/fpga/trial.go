package fpga

import (
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chips"
)

// A trial is what an export's bench asks of the chip, with the answers: the counts of package
// chess, and the search of the Go model.
type trial struct {
	FEN           string
	Ranks         chess.Packed
	Moves, Leaves int // to depths 1 and 2

	Weights, Depth, Margin int
	Found                  belle.Result
}

func (t *trial) run(d *Design) error {
	t.FEN, t.Depth, t.Margin = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3", 3, 80
	p, err := chess.ParseFEN(t.FEN)
	if err != nil {
		return err
	}
	t.Ranks = p.Packed()
	for _, m := range p.LegalMoves() {
		next := p
		next.PlayUnchecked(m)
		t.Moves, t.Leaves = t.Moves+1, t.Leaves+len(next.LegalMoves())
	}
	if d.chip != chips.Belle {
		return nil
	}
	set, err1 := evaluator.Load("")
	driver, err2 := belle.NewDriver(d.config.NewModel())
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	driver.Prepare(set, belle.Rules{Extras: belle.AllExtras, Margin: t.Margin}, true)
	driver.Load([]*chess.Position{&p})
	t.Weights, t.Found = len(set.Full), driver.Search(&p, t.Depth, chess.NoMove, 0, func() bool { return false })
	return driver.Err()
}

// Control is the low half of Belle's register of that name.
func (*trial) Control() uint32 { return uint32(belle.AllExtras) }

// Word is the best move as the chip gives it.
func (t *trial) Word() int { return int(t.Found.Line[0].From())<<6 | int(t.Found.Line[0].To()) }
