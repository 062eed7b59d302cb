package gatemaster

import (
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// Driver works the chip on a bus. Its first failure stays, and makes all calls do
// nothing, until the next Prepare.
type Driver struct {
	Config
	*chip.Host
	rules    *Rules           // what the chip holds, as far as is known
	network  *network.Network // likewise
	excludes bool
}

// NewDriver checks that the bus has a Gatemaster chip on it, and returns its driver.
func NewDriver(bus chip.Bus) (*Driver, error) {
	config, err := Identify(bus)
	if err != nil {
		return nil, err
	}
	registers := chip.SearchRegisters{Status: regStatus, NodesLow: regNodesLow, NodesHigh: regNodesHigh, Stop: regStop, Line: regLine, LineWords: LinePlies}
	return &Driver{Config: config, Host: chip.NewHost(bus, "gatemaster", registers)}, nil
}

// Prepare begins a search for a move. It loads the network unless the chip has it, and
// empties the table and the histories if the chip is new to it or it is told to forget.
// A new chip also has to test its SDRAM.
func (d *Driver) Prepare(n *network.Network, rules Rules, forget bool) {
	if failed := d.Restart(); failed || d.HasBeenReset() {
		d.rules, d.network = nil, nil
	}
	// The clearing marks the chip as set up, so a reset in the midst of the rest is seen.
	if forget || d.network != n {
		d.clear(d.network == nil && d.SDRAMBits != 0)
	}
	if d.network != n && d.Read(regNetwork) != n.Checksum() {
		for _, w := range NetworkWrites(n) {
			d.Write(w.Addr, w.Value)
		}
	}
	if d.rules == nil || *d.rules != rules {
		d.Write(regControl, rules.Control())
		for i, margin := range rules.Margins {
			d.Write(regMargins+uint32(i), uint32(margin))
		}
	}
	d.Write(regForget, forgetSearches|forgetExcluded)
	d.rules, d.network, d.excludes = &rules, n, false
}

// ErrSDRAM is the failure of a chip whose SDRAM does not give back what was written to it.
var ErrSDRAM = errors.New("the SDRAM has failed its self-test: check the board, or load a bitstream of another configuration")

func (d *Driver) clear(selfTest bool) {
	d.Write(regClear, uint32(chip.Bit(selfTest))*clearSelfTest)
	d.Await()
	if selfTest && d.Read(regStatus)&statusSdram == 0 {
		d.Fail(ErrSDRAM)
	}
}

// NetworkWrites returns the writes that load a network.
func NetworkWrites(n *network.Network) (writes []chip.Write) {
	add := func(flag uint32, slices, rows int, word func(slice, row int) uint32) {
		for slice := range slices {
			writes = append(writes, chip.Write{Addr: regWeightIndex, Value: flag | uint32(slice)<<indexSliceShift})
			for row := range rows {
				writes = append(writes, chip.Write{Addr: regWeight, Value: word(slice, row)})
			}
		}
	}
	add(0, network.RowSlices, network.Rows, n.RowWord)
	add(indexOutput, network.OutputSlices, network.OutputRows, n.OutputWord)
	return append(writes, chip.Write{Addr: regNetwork, Value: n.Checksum()})
}

// Load puts the last of the positions on the board. Those before it, the oldest first,
// are its past: meeting one again is a draw if it has already stood twice.
func (d *Driver) Load(positions []*chess.Position) {
	d.Write(regForget, forgetRepeated)
	times := map[uint64]int{}
	for i, p := range positions {
		times[p.Hash()]++
		twice := times[p.Hash()] == 2
		if twice || i == len(positions)-1 {
			d.put(p)
		}
		if twice {
			d.Write(regRepeated, 0)
		}
	}
}

func (d *Driver) put(p *chess.Position) {
	state := uint32(chip.Bit(p.Turn() == chess.White))*stateWhiteToMove | uint32(min(p.HalfmoveClock(), fiftyMoves-1))<<stateClockShift
	if ep := p.EnPassant(); ep != chess.NoSquare {
		state |= stateEnPassant | uint32(ep.File())<<stateEpFileShift
	}
	for rooks := p.CastlingRooks(); rooks != 0; rooks &= rooks - 1 {
		rook := rooks.First()
		side := p.PieceAt(rook).Color()
		right := 2*int(side) + int(chip.Bit(rook < p.King(side)))
		state |= 1<<right | uint32(rook.File())<<(stateRooksShift+3*right)
	}
	d.Write(regState, state)
	for i, rank := range p.Packed() {
		d.Write(regRanks+uint32(i), rank)
	}
}

// Search has the chip search root, which must be on its board, until expired says so at the
// latest. The line that it returns is legal.
func (d *Driver) Search(root *chess.Position, request Request, expired func() bool) (r Result) {
	if d.excludes {
		d.Write(regForget, forgetExcluded)
	}
	for _, m := range request.Excluded {
		d.Write(regExclude, uint32(MoveOf(root, m)))
	}
	d.excludes = len(request.Excluded) > 0
	command := uint32(request.Depth) | uint32(chip.Bit(request.Aspire))*searchAspire
	if request.First != chess.NoMove {
		command |= uint32(MoveOf(root, request.First)) << searchFirstShift
	}
	end := d.Run([]chip.Write{
		{Addr: regNodeLimit, Value: request.Nodes}, {Addr: regGuess, Value: uint32(request.Guess)}, {Addr: regSearch, Value: command},
	}, expired)
	r = Result{
		Stopped: end.Phase() != phaseDone, Score: int(int16(end.Status >> statusScoreShift)), Overrun: end.Status&statusOverrun != 0,
		Nodes: end.Nodes, SelDepth: int(end.Status & statusReachMask >> statusReachShift),
	}
	r.Line = d.Decode(root, end.Line, func(p *chess.Position, word uint32) (chess.Move, error) { return Move(word).In(p) })
	if d.Err() != nil {
		return Result{Stopped: true}
	}
	return r
}
