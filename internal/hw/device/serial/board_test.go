//go:build unix

package serial

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/hw/fpga/boardsim"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

func plugIn(t *testing.T) (*boardsim.Board, *Bus) {
	t.Helper()
	board := boardsim.Start(t, boardsim.Top(t, "codeblue", "hx8k"))
	return board, connect(t, board)
}

func connect(t *testing.T, board *boardsim.Board) *Bus {
	t.Helper()
	bus, err := Open(board.Port, DefaultBaud)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

func engineOn(t *testing.T, bus engine.Bus) *engine.Engine {
	t.Helper()
	e, err := engine.Open("codeblue", engine.WithBus(bus), engine.WithHash(1))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestPerftOnTheBoard(t *testing.T) {
	_, bus := plugIn(t)
	d, err := codeblue.NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Standard[:6] {
		root := c.Position()
		onChip, err1 := perft.OnChip(t.Context(), d, &root, 2, false)
		onHost, err2 := perft.Walk(t.Context(), d, &root, 1)
		if onChip.Nodes != c.Counts[1] || onHost.Nodes != c.Counts[0] || err1 != nil || err2 != nil {
			t.Errorf("%s: %d (%v) on the chip, %d (%v) on the host", c.Name, onChip.Nodes, err1, onHost.Nodes, err2)
		}
	}
}

func TestFifoBehindTheUART(t *testing.T) {
	design := boardsim.Top(t, "fifo", "ecpix5")
	design.Quick = true
	bus, err := Greet("simulated", boardsim.NewLine(t, design), DefaultBaud)
	if err != nil {
		t.Fatal(err)
	}
	d, err := fifo.NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Standard {
		root := c.Position()
		if got, err := perft.Walk(t.Context(), d, &root, 1); got.Nodes != c.Counts[0] || err != nil {
			t.Errorf("%s: %d moves (%v)", c.Name, got.Nodes, err)
		}
	}
}

func TestTransfersAreBatched(t *testing.T) {
	_, bus := plugIn(t)
	const regStalls, transfers = 13, 200
	before := bus.number
	addrs, values := make([]uint32, transfers), make([]uint32, transfers)
	for i := range addrs {
		addrs[i] = [2]uint32{regStalls, chip.RegCyclesLow}[i%2]
		if err := bus.Write(regStalls, 0x7d7e7d00|uint32(i)); err != nil { // flags and escapes
			t.Fatal(err)
		}
	}
	if err := bus.ReadBatch(addrs, values); err != nil {
		t.Fatal(err)
	}
	for i, got := range values {
		if want := [2]uint32{(transfers - 1) % 64, 2 * transfers}[i%2]; got != want { // a write takes two cycles
			t.Fatalf("read %d gave %d, want %d", i, got, want)
		}
	}
	if frames := (bus.number - before) & numberMask; frames > 9 {
		t.Errorf("%d frames for %d writes and as many reads", frames, transfers)
	}
}

// noise drops, doubles or changes one byte in so many.
func noise(oneIn int, damaged *int) boardsim.Wire {
	rng := rand.New(rand.NewPCG(1, 2))
	return func(b byte) []byte {
		if rng.IntN(oneIn) != 0 {
			return []byte{b}
		}
		*damaged++
		return [][]byte{nil, {b, b}, {b ^ 1<<rng.IntN(8)}, {b ^ byte(1+rng.IntN(255))}}[rng.IntN(4)]
	}
}

// The cycle counts show that no transfer ran twice.
func searchThroughNoise(t *testing.T, oneIn, searches, depth int) {
	board, bus := plugIn(t)
	damaged := 0
	board.SetWire(noise(oneIn, &damaged))
	onBoard, onModel := engineOn(t, bus), engineOn(t, nil)
	for i, root := range reference.RandomPositions(5, 7*searches, reference.Standard[:6]) {
		if i%7 != 0 {
			continue
		}
		got, err1 := onBoard.Search(t.Context(), chess.NewGameFrom(root), engine.Limits{Depth: depth}, nil)
		want, err2 := onModel.Search(t.Context(), chess.NewGameFrom(root), engine.Limits{Depth: depth}, nil)
		got.Time = want.Time
		if err1 != nil || err2 != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v:\nboard %+v (%v)\nmodel %+v (%v)", root, got, err1, want, err2)
		}
	}
	board.SetWire(nil)
	t.Logf("%d searches to depth %d equal the model's, with %d bytes damaged and %d retries", searches, depth, damaged, bus.retries)
	if damaged < 50 || bus.retries < damaged/2 {
		t.Error("that is too little damage to show anything")
	}
}

func TestSearchThroughHeavyNoise(t *testing.T) { searchThroughNoise(t, 100, 3, 2) }

func TestAHundredSearchesThroughNoise(t *testing.T) {
	testtool.Slow(t)
	searchThroughNoise(t, 1000, 100, 2)
}

func TestABoardThatFailsInMidSearch(t *testing.T) {
	for want, fail := range map[string]func(*boardsim.Board){
		"does not answer": func(b *boardsim.Board) { b.SetWire(func(byte) []byte { return nil }) },
		"has been reset":  (*boardsim.Board).Reset,
		"too noisy":       func(b *boardsim.Board) { b.SetWire(noise(2, new(int))) },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			board, bus := plugIn(t)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			info, err := engineOn(t, bus).Search(ctx, chess.NewGame(), engine.Limits{}, func(engine.Info) { fail(board) })
			start := chess.StartPosition()
			if err == nil || !strings.Contains(err.Error(), want) || !start.IsLegal(info.BestMove()) {
				t.Errorf("got %v and %v", info.BestMove(), err)
			}

			board.SetWire(nil)
			if err := bus.Close(); err != nil {
				t.Fatal(err)
			}
			if _, err := engineOn(t, connect(t, board)).Search(ctx, chess.NewGame(), engine.Limits{Depth: 1}, nil); err != nil {
				t.Errorf("opened again: %v", err)
			}
		})
	}
}

func TestTheAdaptorRefusesWhatIsOutOfTurnOrMalformed(t *testing.T) {
	_, bus := plugIn(t)
	write := []byte{13, 0x80, 1, 0, 0, 0}
	next := kindTransfers | (bus.number+1)&numberMask
	for name, test := range map[string]struct {
		body []byte
		want error
	}{
		"a number ahead":    {append([]byte{next ^ 2}, write...), errLost},
		"an unknown kind":   {append([]byte{next | 0x40}, write...), errDamaged},
		"a frame too long":  {append(append([]byte{next}, make([]byte, 255)...), append([]byte{next}, write...)...), errDamaged},
		"only a CRC of nil": {nil, errDamaged},
	} {
		if _, err := bus.line.Write(appendFrame(nil, test.body)); err != nil {
			t.Fatal(err)
		}
		number := bus.number
		bus.number = (next ^ 2) & numberMask
		if err := bus.await(0xff, time.Now().Add(time.Minute)); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v", name, err)
		}
		bus.number = number
	}
	bus.request = append(bus.request, write[:5]...) // a transfer cut short
	if err := bus.exchange(kindTransfers, kindDone, 0); err != nil {
		t.Fatal(err)
	}
	if cycles, err := chip.ReadCycles(bus); cycles != 0 || err != nil {
		t.Errorf("the chip has worked %d cycles (%v)", cycles, err)
	}
}

func TestOnePortServesOneHost(t *testing.T) {
	board, _ := plugIn(t)
	if _, err := Open(board.Port, DefaultBaud); !errors.Is(err, errBusy) {
		t.Errorf("got %v", err)
	}
}

func TestBelleOnTheBoard(t *testing.T) {
	board := boardsim.StartRunning(t, boardsim.Top(t, "belle", "hx8k"), 0)
	bus := connect(t, board)
	board.SetWire(noise(2000, new(int)))
	var infos []engine.Info
	for _, option := range []engine.Option{engine.WithBus(bus), engine.WithConfig("small")} {
		e, err := engine.Open("belle", option)
		if err != nil {
			t.Fatal(err)
		}
		info, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{Nodes: 3000}, nil)
		if err != nil {
			t.Fatal(err)
		}
		info.Time, info.Transfers = 0, 0 // the polls differ
		infos = append(infos, info)
	}
	if !reflect.DeepEqual(infos[0], infos[1]) {
		t.Errorf("board %+v\nmodel %+v", infos[0], infos[1])
	}
}

func belleOn(t *testing.T, bus *Bus) *engine.Engine {
	t.Helper()
	e, err := engine.Open("belle", engine.WithBus(bus))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnIterationTakesTwoRoundTrips(t *testing.T) {
	bus := connect(t, boardsim.StartRunning(t, boardsim.Top(t, "belle", "hx8k"), 16*time.Millisecond))
	e := belleOn(t, bus)
	before, began := bus.number, time.Now()
	_, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{Depth: 7}, func(info engine.Info) {
		// The first has one more to see that the chip is ready, and a busy computer one for each second.
		most := 2 + int(chip.Bit(info.Depth == 1)) + int(time.Since(began)/time.Second)
		if trips := int((bus.number - before) & numberMask); trips > most {
			t.Errorf("depth %d took %d round trips", info.Depth, trips)
		}
		before, began = bus.number, time.Now()
	})
	if err != nil || !bus.Interrupts() || bus.RoundTrip() < 16*time.Millisecond {
		t.Errorf("interrupts: %t, a round trip of %v, error %v", bus.Interrupts(), bus.RoundTrip(), err)
	}
}

// It goes by the wall clock, so it needs a computer that is otherwise idle.
func TestAGameOnTheULX3SOverASlowLink(t *testing.T) {
	testtool.Slow(t)
	const moves, allowed = 40, 12 * time.Second
	bus := connect(t, boardsim.StartRunning(t, boardsim.Top(t, "belle", "ulx3s"), 16*time.Millisecond))
	e, game, left := belleOn(t, bus), chess.NewGame(), [2]time.Duration{allowed, allowed}
	for ply := range 2 * moves {
		if game.Outcome().Over() {
			game = chess.NewGame()
		}
		began, clock := time.Now(), &left[ply%2]
		info, err := e.Search(t.Context(), game, engine.Limits{Clock: &engine.Clock{Left: *clock, MovesToGo: moves - ply/2}}, nil)
		*clock -= time.Since(began)
		if err != nil || *clock < 0 || info.Nodes == 0 || game.Play(info.BestMove()) != nil {
			t.Fatalf("ply %d leaves %v: %+v, %v", ply, *clock, info, err)
		}
	}
	t.Logf("%v\nThe clocks have %v left, and a round trip takes %v", game, left, bus.RoundTrip())
}
