package belle

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// The scale of scores.
const (
	mate     = 30000
	infinity = mate + 1
	// mateZone is where the scores of mates begin.
	mateZone = 1 << 14
)

// pvPlies is the length of the principal variation that the chip keeps.
const pvPlies = 16

// A short move is the source above the victim's square; 0 is none.
type shortMove uint16

func shorten(m *array.Move) shortMove { return shortMove(m.From)<<moveFromShift | shortMove(m.Victim) }

// A node is a frame of the stack, as in belle_node.sv.
type node struct {
	array.Move
	rights
	masks array.Masks
	sums  evaluator.Sums
	key   key   // of the pieces
	clock uint8 // plies since a capture or pawn move

	alpha, beta int32
	depth       uint8
	stage       stage
	moves       uint8 // searched to the end, up to 15
	least       uint8 // the lowest priority of a victim that is worth trying
	first, best shortMove

	spent      bool // the victim has no aggressor left
	inCheck    bool
	raised     bool // a move has raised alpha
	nullWindow bool // the window is null
	scouted    bool // the parent's is not, so it may want a second search
	reduced    bool
	afterNull  bool
}

// Model is the chip in Go. Its searches have the RTL's result, nodes and cycles, but
// run only while it is polled or told to idle. It never returns an error.
type Model struct {
	config  Config
	weights evaluator.Weights
	slow    evaluator.SlowWeights
	table   []entry
	killers [129][2]shortMove
	history [2][8][64]uint16 // by side, piece and destination
	pv      [pvPlies + 1][pvPlies]uint16
	keys    [256]uint32 // of the game and the path, as a ring
	nodes   [129]node

	// Registers
	control, nodeLimit uint32
	weightIndex        uint32
	cycles, visited    uint64
	phase              uint8
	selDepth           uint8
	rootScore          int32

	board    array.Board
	material evaluator.Material
	black    uint8
	ply      uint8
	keyTop   uint8 // where the current node's key goes
	age      uint8

	// What lasts only from one step to the next
	step      step
	stopping  bool
	illegal   bool
	farAhead  bool // of beta, so a null move is searched a ply less
	attempt   attempt
	reduction uint8
	castled   uint8
	score     int32  // of the node that is being left
	madeAt    uint64 // the cycle count after the last make

	// Trace, if set, is told of each event of the trace port.
	Trace func(Event)
	Tally Tally
}

// A Tally counts what the chip has no counter for.
type Tally struct {
	Horizon     uint64 // nodes that stand on the evaluation
	FastCutOffs uint64 // those of them that the fast score ends alone
}

// NewModel returns a chip just out of reset.
func NewModel(c Config) *Model {
	m := &Model{config: c}
	if c.HashBits > 0 {
		m.table = make([]entry, 1<<c.HashBits)
	}
	return m
}

// cyclesPerPoll is the time that passes with a look at the status, so that a search ends
// even behind a bus that hides Idle.
const cyclesPerPoll = 1 << 10

// Idle implements chip.Idler.
func (m *Model) Idle(cycles int) error {
	m.run(m.cycles + uint64(cycles))
	return nil
}

// Read implements chip.Bus.
func (m *Model) Read(addr uint32) (uint32, error) {
	addr &= chip.AddressMask
	switch addr {
	case chip.RegIdentity:
		return m.config.identity().Word(), nil
	case chip.RegCyclesLow:
		return uint32(m.cycles), nil
	case chip.RegCyclesHigh:
		return uint32(m.cycles>>32) & 0xffff, nil
	case regNodesLow:
		return uint32(m.visited), nil
	case regNodesHigh:
		return uint32(m.visited>>32) & 0xffff, nil
	case regStatus:
		m.run(m.cycles + cyclesPerPoll)
		return uint32(m.rootScore)<<statusScoreShift | uint32(m.selDepth)<<statusReachShift | uint32(m.phase), nil
	}
	if addr-regLine < pvPlies {
		return uint32(m.pv[0][addr-regLine]), nil
	}
	return 0, nil
}

// Write implements chip.Bus. It waits for a search to stop at its next node.
func (m *Model) Write(addr, value uint32) error {
	m.stopping = true
	m.run(^uint64(0))
	m.stopping = false
	m.cycles++
	addr &= chip.AddressMask
	switch addr {
	case regState:
		m.writeState(value)
	case regKey:
		m.keys[m.keyTop] = value
		m.keyTop++
	case regControl:
		m.control = value
		if !m.config.AllExtras {
			m.control &^= controlHistory | controlChecks
		}
	case regSearch:
		m.start(uint8(value&searchDepthMask), shortMove(value&searchFirstMask>>searchFirstShift))
	case regNodeLimit:
		m.nodeLimit = value
	case regClear:
		clear(m.table)
		clear(m.killers[:])
		clear(m.history[:])
		m.cycles += uint64(max(len(m.table), 1024))
		m.phase, m.age = phaseDone, 0
	case regWeightIndex:
		m.weightIndex = value
	case regWeight:
		m.weights.Store(int(m.weightIndex&0xfff), evaluator.Weight{Base: int16(value), Extra: int16(value >> weightExtraShift)})
		m.slow.Set(&m.weights, int(m.weightIndex&0xfff))
		m.weightIndex++
	default:
		if addr < regState {
			m.loadRank(7-uint8(addr), value)
		}
	}
	return nil
}

func (m *Model) writeState(value uint32) {
	m.ply, m.black, m.material = 0, chip.Bit(value&stateWhiteToMove == 0), evaluator.Material{}
	m.age = (m.age + 1) & 3
	m.nodes[0] = node{
		rights: rights{uint8(value & stateCastlingMask), uint8(value >> statePasserShift & 15)},
		clock:  uint8(value & stateClockMask >> stateClockShift),
	}
}

func (m *Model) loadRank(rank uint8, pieces uint32) {
	m.cycles += 7 // a square a cycle
	for file := range uint8(8) {
		piece, s := uint8(pieces>>(28-4*file)), 8*rank+file
		black, kind := piece>>3&1, array.KindOf(piece)
		m.board.Write(s, black, kind)
		m.material.Add(black, kind, s, 1)
		m.updateIncrementally(&m.nodes[0], black, kind, s, 1)
	}
}

// updateIncrementally passes one man's arrival (1) or departure (-1) to the fast evaluation and the hash.
func (m *Model) updateIncrementally(n *node, black uint8, kind array.Kind, s array.Square, sign int32) {
	if kind != array.Empty {
		n.sums.Add(m.weights[evaluator.SquareIndex(black, kind, s)], black, sign)
		n.key ^= pieceKey(black, kind, s)
	}
}

// has reports whether a bit of the control register is set.
func (m *Model) has(extra uint32) bool { return m.control&extra != 0 }

// An Event is what the trace port shows: a node entered, or a score returned.
type Event struct {
	Leaving bool
	Ply     uint8
	Move    uint16 // that led to the node
	Depth   uint8
	// Value is alpha for a node entered, and otherwise the score.
	Value int16
	Cycle uint16 // the counter's low bits
}

func (m *Model) trace(leaving bool, value int32) {
	e := Event{leaving, m.ply, 0, m.nodes[m.ply].depth, int16(value), uint16(m.cycles - 1)}
	if m.ply > 0 && !m.nodes[m.ply].afterNull {
		e.Move = uint16(shorten(&m.nodes[m.ply-1].Move))
	}
	m.Trace(e)
}
