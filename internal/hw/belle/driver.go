package belle

import (
	"errors"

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
	*chip.Host
	loaded *evaluator.Set // what the chip holds, as far as is known
}

// NewDriver checks that the bus has a Belle chip on it, and returns its driver.
func NewDriver(bus chip.Bus) (*Driver, error) {
	config, err := Identify(bus)
	if err != nil {
		return nil, err
	}
	registers := chip.SearchRegisters{Status: regStatus, NodesLow: regNodesLow, NodesHigh: regNodesHigh, Stop: regStop, Line: regLine, LineWords: pvPlies}
	return &Driver{Config: config, Host: chip.NewHost(bus, "belle", registers)}, nil
}

// Prepare begins a search for a move. It loads the weights unless the chip has them,
// and empties the transposition table if it does that or is told to forget.
func (d *Driver) Prepare(set *evaluator.Set, rules Rules, forget bool) {
	if failed := d.Restart(); failed {
		d.loaded = nil
	}
	d.Write(regControl, uint32(rules.Extras)|uint32(chip.Bit(rules.NoHash))*controlNoHash|uint32(rules.Margin)<<controlMarginShift)
	if d.loaded != set || d.HasBeenReset() {
		// The clearing marks the chip as set up, so a reset in the midst of the weights is seen.
		d.clear()
		for _, w := range weightWrites(set, d.Slow) {
			d.Write(w.Addr, w.Value)
		}
		d.loaded = set
		if d.HasBeenReset() {
			d.Fail(chip.ErrReset)
		}
	} else if forget {
		d.clear()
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
	d.Write(regClear, 0)
	d.Await()
}

// Load puts the last of the positions on the board. Those before it, the oldest first,
// are its past: meeting one again is a draw if it has already stood twice.
func (d *Driver) Load(positions []*chess.Position) {
	root := positions[len(positions)-1]
	r, clock := rightsOf(root), min(root.HalfmoveClock(), fiftyMoves)
	d.Write(regState, uint32(r.castling)|uint32(r.epFile)<<statePasserShift|
		uint32(chip.Bit(root.Turn() == chess.White))*stateWhiteToMove|uint32(clock)<<stateClockShift)
	for i, rank := range root.Packed() {
		d.Write(regRanks+uint32(i), rank)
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
		d.Write(regKey, twice.tag())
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

// Search has the chip search root, which must be on its board, for at most so many
// nodes (0 for any number) or until expired says so. The line that it returns is legal.
func (d *Driver) Search(root *chess.Position, depth int, first chess.Move, nodes uint32, expired func() bool) (r Result) {
	command := uint32(depth) | uint32(shortOf(first))<<searchFirstShift
	end := d.Run([]chip.Write{{Addr: regNodeLimit, Value: nodes}, {Addr: regSearch, Value: command}}, expired)
	r = Result{
		Stopped: end.Phase() != phaseDone, Score: int(int16(end.Status >> statusScoreShift)),
		Nodes: end.Nodes, SelDepth: int(end.Status & statusReachMask >> statusReachShift),
	}
	r.Line = d.Decode(root, end.Line, moveOf)
	if d.Err() != nil {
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
