package belle

import (
	"errors"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// An Extra is a bit of the control register that goes beyond the paper.
type Extra uint32

// The extras. With none, the chip is the machine of 1980.
const (
	HashMove     Extra = controlHashMove
	Killers      Extra = controlKillers
	NullWindow   Extra = controlNullWindow
	NullMove     Extra = controlNullMove
	Reductions   Extra = controlReductions
	SkipCaptures Extra = controlSkipCaptures
	Futility     Extra = controlFutility
	Evasions     Extra = controlEvasions
	History      Extra = controlHistory
	Checks       Extra = controlChecks

	AllExtras = HashMove | Killers | NullWindow | NullMove | Reductions | SkipCaptures | Futility | Evasions | History | Checks
)

// The limits of the registers.
const (
	MaxDepth  = searchDepthMask
	MaxMargin = controlMarginMask >> controlMarginShift
)

// Rules are what the control register says.
type Rules struct {
	Extras Extra
	NoHash bool
	Margin int // of the lazy cut-off
}

// Driver works the chip on a bus. Its first failure stays, and makes all calls do
// nothing, until the next Prepare.
type Driver struct {
	Config
	bus       chip.Bus
	err       error
	transfers uint64
	lastTook  int64          // the cycles of the iteration before
	loaded    *evaluator.Set // what the chip holds, as far as is known
}

// NewDriver checks that the bus has a Belle chip on it, and returns its driver.
func NewDriver(bus chip.Bus) (*Driver, error) {
	config, err := Identify(bus)
	if err != nil {
		return nil, err
	}
	return &Driver{Config: config, bus: bus}, nil
}

// Err returns the first failure since Prepare.
func (d *Driver) Err() error { return d.err }

// Fail records a failure. The chip is then set up anew before its next search.
func (d *Driver) Fail(err error) {
	if d.err == nil && err != nil {
		d.err, d.loaded = fmt.Errorf("belle: %w", err), nil
	}
}

func (d *Driver) write(addr, value uint32) {
	if d.err == nil {
		d.transfers++
		d.Fail(d.bus.Write(addr, value))
	}
}

// read reads so many words in a row, which are all 0 after a failure.
func (d *Driver) read(addr uint32, words int) (values [pvPlies]uint32) {
	var addrs [pvPlies]uint32
	for i := range words {
		addrs[i] = addr + uint32(i)
	}
	if d.err == nil {
		d.transfers += uint64(words)
		d.Fail(chip.ReadBatch(d.bus, addrs[:words], values[:words]))
	}
	if d.err != nil {
		clear(values[:])
	}
	return values
}

// readCounter gives 0 after a failure.
func (d *Driver) readCounter(low, high uint32) uint64 {
	if d.err != nil {
		return 0
	}
	d.transfers += 2
	count, err := chip.ReadCounter(d.bus, low, high)
	if err != nil {
		d.Fail(err)
		return 0
	}
	return count
}

// Usage returns the cycles since the chip's reset, and all the transfers of this driver.
func (d *Driver) Usage() (cycles, transfers uint64) {
	cycles = d.readCounter(regCyclesLow, regCyclesHigh)
	return cycles, d.transfers
}

// Prepare begins a search for a move. It loads the weights unless the chip has them,
// and empties the transposition table if it does that or is told to forget.
func (d *Driver) Prepare(set *evaluator.Set, rules Rules, forget bool) {
	d.err, d.lastTook = nil, 0
	d.write(regControl, uint32(rules.Extras)|uint32(chip.Bit(rules.NoHash))*controlNoHash|uint32(rules.Margin)<<controlMarginShift)
	if d.loaded != set || d.read(regStatus, 1)[0]&statusPhaseMask == phaseReset {
		// The clearing marks the chip as set up, so a reset in the midst of the weights is seen.
		d.clear()
		for _, w := range weightWrites(set, d.Slow) {
			d.write(w.Addr, w.Value)
		}
		d.loaded = set
	} else if forget {
		d.clear()
	}
	if d.err != nil {
		d.loaded = nil
	}
}

// Setup returns all that a chip must be sent after a reset, for a host without this driver.
func Setup(set *evaluator.Set, slow bool) []chip.Write {
	return append([]chip.Write{{Addr: regClear}}, weightWrites(set, slow)...)
}

func weightWrites(set *evaluator.Set, slow bool) []chip.Write {
	weights, tables := &set.Full, evaluator.Tables[:]
	if !slow {
		weights, tables = &set.FastOnly, tables[:len(tables)-1]
	}
	writes := make([]chip.Write, 0, len(tables)+len(weights))
	for _, t := range tables {
		writes = append(writes, chip.Write{Addr: regWeightIndex, Value: uint32(t.Start)})
		for _, w := range weights[t.Start:][:t.Length] {
			writes = append(writes, chip.Write{Addr: regWeight, Value: uint32(uint16(w.Base)) | uint32(w.Extra)<<weightExtraShift})
		}
	}
	return writes
}

func (d *Driver) clear() {
	d.write(regClear, 0)
	d.await(func() bool { return false })
}

// Load puts the last of the positions on the board. Those before it, the oldest first,
// are its past: meeting one again is a draw if it has already stood twice.
func (d *Driver) Load(positions []*chess.Position) {
	root := positions[len(positions)-1]
	r, clock := rightsOf(root), min(root.HalfmoveClock(), fiftyMoves)
	d.write(regState, uint32(r.castling)|uint32(r.epFile)<<statePasserShift|
		uint32(chip.Bit(root.Turn() == chess.White))*stateWhiteToMove|uint32(clock)<<stateClockShift)
	for i, rank := range root.Packed() {
		d.write(regRanks+uint32(i), rank)
	}
	seen := map[key]bool{}
	for i := len(positions) - 1 - clock; i < len(positions)-1; i++ {
		var k, twice key
		if i >= 0 {
			k = keyOf(positions[i])
		}
		if seen[k] {
			twice = k
		}
		seen[k] = true
		d.write(regKey, twice.tag())
	}
}

// A Result is what one search of the chip has found.
type Result struct {
	// Stopped says that it was cut short. Then Load must come before the next, and
	// Score holds only if there is a Line.
	Stopped  bool
	Score    int
	Line     []chess.Move
	Nodes    uint64
	SelDepth int
}

// ErrChess960 is the refusal of such a position.
var ErrChess960 = errors.New("the belle chip cannot play Chess960: its array knows only standard castling")

var errReset = errors.New("the chip has been reset")

// await polls until the chip rests, stops it when expired says so, and returns the status.
func (d *Driver) await(expired func() bool) uint32 {
	waiter := chip.Waiter{Expected: d.lastTook}
	for stopped := false; ; {
		status := d.read(regStatus, 1)[0]
		switch phase := status & statusPhaseMask; {
		case phase == phaseReset:
			d.Fail(errReset)
			return 0
		case phase != phaseBusy:
			return status
		case stopped:
			d.Fail(errors.New("the chip does not stop"))
			return 0
		}
		d.Fail(waiter.Wait(d.bus, expired))
		if stopped = expired(); stopped {
			d.write(regStop, 0)
		}
	}
}

// Search has the chip search root, which must be on its board, for at most so many
// nodes (0 for any number) or until expired says so. The line that it returns is legal.
func (d *Driver) Search(root *chess.Position, depth int, first chess.Move, nodes uint32, expired func() bool) (r Result) {
	// A reset since Prepare would be hidden by the search's own phase.
	if d.read(regStatus, 1)[0]&statusPhaseMask == phaseReset {
		d.Fail(errReset)
	}
	before, _ := d.Usage()
	d.write(regNodeLimit, nodes)
	d.write(regSearch, uint32(depth)|uint32(shortOf(first))<<searchFirstShift)
	status := d.await(expired)
	r = Result{
		Stopped: status&statusPhaseMask != phaseDone, Score: int(int16(status >> statusScoreShift)),
		Nodes: d.readCounter(regNodesLow, regNodesHigh), SelDepth: int(status & statusReachMask >> statusReachShift),
	}
	p := *root
	for _, word := range d.read(regLine, pvPlies) {
		if word == 0 {
			break
		}
		m, err := moveOf(&p, word)
		if err != nil {
			d.Fail(fmt.Errorf("the chip is faulty: %w in %v", err, p))
			break
		}
		r.Line = append(r.Line, m)
		p.PlayUnchecked(m)
	}
	after, _ := d.Usage()
	if d.lastTook = int64(after - before); d.lastTook <= 0 {
		d.Fail(errReset)
	}
	if d.err != nil {
		return Result{Stopped: true}
	}
	return r
}

func shortOf(m chess.Move) shortMove {
	if m == chess.NoMove {
		return 0
	}
	return shorten(&array.Move{From: uint8(m.From()), Victim: uint8(m.To()) ^ 8*chip.Bit(m.IsEnPassant())})
}

// moveOf returns the legal move that a word of the line stands for.
func moveOf(p *chess.Position, word uint32) (chess.Move, error) {
	m := array.Move{From: uint8(word & moveFromMask >> moveFromShift), Victim: uint8(word & moveVictimMask)}
	m.Piece = array.KindOf(uint8(p.PieceAt(chess.Square(m.From))))
	promotion := chess.NoPieceType
	if m.Special() == array.Promotion {
		promotion = chess.Knight + chess.PieceType(word&movePromotionMask>>movePromotionShift)
	}
	return p.FindMove(chess.Square(m.From), chess.Square(array.Across(m.Victim, m.Special())), promotion)
}
