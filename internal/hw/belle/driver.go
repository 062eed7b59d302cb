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
	cycles    uint64         // at the last poll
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

// A poll is all that the chip has to tell. Only the status holds while it is busy.
type poll struct {
	status        uint32
	nodes, cycles uint64
	line          [pvPlies]uint32
}

func (p *poll) phase() uint32 { return p.status & statusPhaseMask }

const untilCycles, untilLine = 3, 5 + pvPlies

// polled has the status first, so that what follows a status of rest is final.
var polled = func() []uint32 {
	addrs := []uint32{regStatus, regCyclesHigh, regCyclesLow, regNodesHigh, regNodesLow}
	for i := range uint32(pvPlies) {
		addrs = append(addrs, regLine+i)
	}
	return addrs
}()

// poll reads so many of those words, and gives zeros after a failure. On a link all come in one
// round trip. Elsewhere each costs, so a busy chip is asked only for its status.
func (d *Driver) poll(wanted int) (p poll) {
	var words [untilLine]uint32
	read := func(from, to int) {
		if d.err == nil {
			d.transfers += uint64(to - from)
			d.Fail(chip.ReadBatch(d.bus, polled[from:to], words[from:to]))
		}
	}
	if d.isOnLink() {
		read(0, wanted)
	} else {
		read(0, 1)
		if words[0]&statusPhaseMask != phaseBusy {
			read(1, wanted)
		}
	}
	if d.err != nil {
		return p
	}
	p = poll{words[0], uint64(words[3])<<32 | uint64(words[4]), uint64(words[1])<<32 | uint64(words[2]), [pvPlies]uint32(words[5:])}
	if p.phase() != phaseBusy {
		d.cycles = p.cycles
	}
	return p
}

func (d *Driver) isOnLink() bool {
	_, is := d.bus.(chip.Link)
	return is
}

// Usage returns the cycles since the chip's reset, as of the last call that read from it, and all
// the transfers of this driver.
func (d *Driver) Usage() (cycles, transfers uint64) { return d.cycles, d.transfers }

// Cycles reads the counter now, as a look at the clock that counts as no transfer.
func (d *Driver) Cycles() uint64 {
	if d.err != nil {
		return d.cycles
	}
	cycles, err := chip.ReadCycles(d.bus)
	d.Fail(err)
	return max(cycles, d.cycles)
}

func (d *Driver) hasBeenReset() bool {
	p := d.poll(untilCycles)
	return p.phase() == phaseReset
}

// Prepare begins a search for a move. It loads the weights unless the chip has them,
// and empties the transposition table if it does that or is told to forget.
func (d *Driver) Prepare(set *evaluator.Set, rules Rules, forget bool) {
	d.err, d.lastTook = nil, 0
	d.write(regControl, uint32(rules.Extras)|uint32(chip.Bit(rules.NoHash))*controlNoHash|uint32(rules.Margin)<<controlMarginShift)
	if d.loaded != set || d.hasBeenReset() {
		// The clearing marks the chip as set up, so a reset in the midst of the weights is seen.
		d.clear()
		for _, w := range weightWrites(set, d.Slow) {
			d.write(w.Addr, w.Value)
		}
		d.loaded = set
		if d.hasBeenReset() {
			d.Fail(errReset)
		}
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

// WeightWords returns a word for each index, with those between the tables, which the chip ignores.
func WeightWords(set *evaluator.Set, slow bool) []uint32 {
	weights := &set.Full
	if !slow {
		weights = &set.FastOnly
	}
	words := make([]uint32, len(weights))
	for i, w := range weights {
		words[i] = uint32(uint16(w.Base)) | uint32(w.Extra)<<weightExtraShift
	}
	return words
}

func weightWrites(set *evaluator.Set, slow bool) []chip.Write {
	words, tables := WeightWords(set, slow), evaluator.Tables[:]
	if !slow {
		tables = tables[:len(tables)-1]
	}
	writes := make([]chip.Write, 0, len(tables)+len(words))
	for _, t := range tables {
		writes = append(writes, chip.Write{Addr: regWeightIndex, Value: uint32(t.Start)})
		for _, word := range words[t.Start:][:t.Length] {
			writes = append(writes, chip.Write{Addr: regWeight, Value: word})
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

// await polls until the chip rests, stops it when expired says so, and returns the last poll.
func (d *Driver) await(expired func() bool) poll {
	waiter := chip.Waiter{Expected: d.lastTook}
	for stopped := false; ; {
		p := d.poll(untilLine)
		switch {
		case p.phase() == phaseReset:
			d.Fail(errReset)
			return p
		case p.phase() != phaseBusy:
			return p
		case stopped:
			d.Fail(errors.New("the chip does not stop"))
			return p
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
	if !d.isOnLink() && d.hasBeenReset() {
		d.Fail(errReset)
	}
	before := d.cycles
	d.write(regNodeLimit, nodes)
	d.write(regSearch, uint32(depth)|uint32(shortOf(first))<<searchFirstShift)
	end := d.await(expired)
	r = Result{
		Stopped: end.phase() != phaseDone, Score: int(int16(end.status >> statusScoreShift)),
		Nodes: end.nodes, SelDepth: int(end.status & statusReachMask >> statusReachShift),
	}
	p := *root
	for _, word := range end.line {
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
	if d.lastTook = int64(end.cycles - before); d.lastTook <= 0 {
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
