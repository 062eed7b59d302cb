package fpga

import (
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// A trial is what an export's bench asks of the chip, with the answers: the counts of package
// chess, and the search of the Go model.
type trial struct {
	FEN           string
	Ranks         chess.Packed
	Moves, Leaves int // to depths 1 and 2

	Parameters             []chip.Parameter
	Weights, Depth, Margin int
	Control                uint32 // the register of that name, or Belle's low half
	Found                  struct {
		Score int
		Line  []chess.Move
		Nodes uint64
	}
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
	switch d.chip {
	case chips.Belle:
		return t.runBelle(d, &p)
	case chips.Gatemaster:
		return t.runGatemaster(d, &p)
	}
	return nil
}

func never() bool { return false }

func (t *trial) runGatemaster(d *Design, p *chess.Position) error {
	driver, err := gatemaster.NewDriver(d.config.NewModel())
	if err != nil {
		return err
	}
	rules := gatemaster.DefaultRules()
	rules.Margins[gatemaster.MarginSdramDepth], t.Parameters = 1, d.config.Parameters
	driver.Prepare(network.BuiltIn(), rules, true)
	driver.Load([]*chess.Position{p})
	found := driver.Search(p, gatemaster.Request{Depth: t.Depth}, never)
	t.Control, t.Found.Score, t.Found.Line, t.Found.Nodes = rules.Control(), found.Score, found.Line, found.Nodes
	return driver.Err()
}

func (t *trial) runBelle(d *Design, p *chess.Position) error {
	set, err1 := evaluator.Load("")
	driver, err2 := belle.NewDriver(d.config.NewModel())
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	driver.Prepare(set, belle.Rules{Extras: belle.AllExtras, Margin: t.Margin}, true)
	driver.Load([]*chess.Position{p})
	found := driver.Search(p, t.Depth, chess.NoMove, 0, never)
	t.Weights, t.Control = len(set.Full), uint32(belle.AllExtras)
	t.Found.Score, t.Found.Line, t.Found.Nodes = found.Score, found.Line, found.Nodes
	return driver.Err()
}

// Word is the best move as the chip gives it.
func (t *trial) Word() int { return int(t.Found.Line[0].From())<<6 | int(t.Found.Line[0].To()) }
