//go:build unix

// Package boardsim serves the tests: it puts a board's top module, under Verilator,
// behind a pseudo-terminal. Every byte goes bit by bit through the board's UART.
package boardsim

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/fpga"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed bench.sv
var bench string

// The bench's addresses.
const (
	line  = 0
	reset = 1
)

// Design returns the bench around a top module, whose UART takes so many cycles a bit.
func Design(top string, sources []hdl.File, cyclesPerBit int) verilator.Design {
	return verilator.Design{
		Top:        "bench",
		Sources:    append([]hdl.File{{Name: "bench.sv", Text: fmt.Sprintf("`define BOARD %s\n%s", top, bench)}}, sources...),
		Parameters: []chip.Parameter{{Name: "BIT_TIME", Value: 1000 * cyclesPerBit}},
	}
}

// WithSDRAM solders an SDRAM to the board, of which a chip uses 2 to that power entries.
func WithSDRAM(t testing.TB, d verilator.Design, bits int) verilator.Design {
	t.Helper()
	model, err := hdl.Files("gatemaster_with_sdram/sdram_model.sv")
	if err != nil {
		t.Fatal(err)
	}
	d.Sources, d.Assertions = append(model, d.Sources...), true
	d.Sources[0].Text = fmt.Sprintf("`define SDRAM_ROWS %d\n%s", 1<<bits/512, d.Sources[0].Text)
	return d
}

// Top returns the bench around a board's top module, with the first configuration of the chip that has room there.
func Top(t testing.TB, chipName, boardName string) verilator.Design {
	t.Helper()
	const cyclesPerBit = 12
	board, err := fpga.FindBoard(boardName)
	if err != nil {
		t.Fatal(err)
	}
	d, err := fpga.NewDesign(chipName, "", &board)
	if err != nil {
		t.Fatal(err)
	}
	sources, err := d.OnBoard(board)
	if err != nil {
		t.Fatal(err)
	}
	return Design(fmt.Sprintf("%s #(.KHZ(%d))", d.Top(board), 1500*cyclesPerBit), sources, cyclesPerBit)
}

// A Wire returns what becomes of a byte on its way, in either direction.
type Wire func(b byte) []byte

// A Board is a simulated board, plugged in.
type Board struct {
	Port string

	mu        sync.Mutex
	simulator *verilator.Simulator
	wire      Wire
	terminal  *os.File
}

func open(t testing.TB, d verilator.Design) *Board {
	t.Helper()
	return &Board{simulator: rtltest.Simulate(t, d)}
}

// A Line is a board's serial line with no terminal, for a simulation that is too slow
// for a host's timeouts: a write returns once the board has answered.
type Line struct {
	board *Board
	bytes.Buffer
}

// NewLine returns the line of a board that lasts until the test ends.
func NewLine(t testing.TB, d verilator.Design) *Line { return &Line{board: open(t, d)} }

func (l *Line) Write(p []byte) (int, error) {
	output, err := l.board.pass(p)
	l.Buffer.Write(output)
	return len(p), err
}

// Read gives no bytes and no error once the answer is used up, as a port does at its timeout.
func (l *Line) Read(p []byte) (int, error) { return copy(p, l.Next(len(p))), nil }

// Close does nothing.
func (*Line) Close() error { return nil }

// SetReadTimeout does nothing, since no more can come.
func (*Line) SetReadTimeout(time.Duration) error { return nil }

// Start plugs a board in until the test ends. Its clock runs only while it is spoken to.
func Start(t testing.TB, d verilator.Design) *Board {
	t.Helper()
	return start(t, d, (*Board).serve)
}

// StartRunning is Start for a chip that works by itself. What it says arrives that much later.
func StartRunning(t testing.TB, d verilator.Design, delay time.Duration) *Board {
	t.Helper()
	return start(t, d, func(b *Board) error { return b.run(delay) })
}

func start(t testing.TB, d verilator.Design, serve func(*Board) error) *Board {
	t.Helper()
	b := open(t, d)
	terminal, port, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	if _, err := term.MakeRaw(int(port.Fd())); err != nil {
		t.Fatal(err)
	}
	b.Port, b.terminal = port.Name(), terminal
	done := make(chan error)
	go func() { done <- serve(b) }()
	t.Cleanup(func() {
		_ = port.Close() // the last holder of the far end, so that serve's read ends
		if err := <-done; err != nil {
			t.Error(err)
		}
		_ = terminal.Close()
	})
	return b
}

// SetWire changes what happens to the bytes from now on; nil leaves them alone.
func (b *Board) SetWire(w Wire) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.wire = w
}

// Reset resets the board, as a loss of its clock does.
func (b *Board) Reset() {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = b.simulator.Write(reset, 0) // it is only queued; a failure shows at the next read
}

func (b *Board) serve() error {
	input := make([]byte, 4096)
	for {
		n, err := b.terminal.Read(input)
		if err != nil {
			return nil // unplugged
		}
		output, err := b.pass(input[:n])
		if err != nil {
			return err
		}
		_, _ = b.terminal.Write(output) // if that fails, so does the next read
	}
}

func (b *Board) run(delay time.Duration) error {
	type delayed struct {
		bytes []byte
		due   time.Time
	}
	inputs, outputs := make(chan []byte, 1<<10), make(chan delayed, 1<<10)
	defer close(outputs)
	go func() {
		defer close(inputs)
		for {
			input := make([]byte, 4096)
			n, err := b.terminal.Read(input)
			if err != nil {
				return
			}
			inputs <- input[:n]
		}
	}()
	go func() {
		for output := range outputs {
			time.Sleep(time.Until(output.due))
			_, _ = b.terminal.Write(output.bytes)
		}
	}()
	for {
		input, plugged := []byte(nil), true
		select {
		case input, plugged = <-inputs:
		default:
		}
		output, err := b.pass(input)
		if err != nil || !plugged {
			return err
		}
		if len(output) > 0 {
			outputs <- delayed{output, time.Now().Add(delay)}
		}
	}
}

// pass sends bytes to the board, and returns all that it says until it is quiet.
func (b *Board) pass(input []byte) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, c := range b.travel(input) {
		if err := b.simulator.Write(line, uint32(c)); err != nil {
			return nil, err
		}
	}
	var output []byte
	for {
		word, err := b.simulator.Read(line)
		if word == 0 || err != nil {
			return b.travel(output), err
		}
		output = append(output, byte(word))
	}
}

func (b *Board) travel(sent []byte) (arrived []byte) {
	if b.wire == nil {
		return sent
	}
	for _, c := range sent {
		arrived = append(arrived, b.wire(c)...)
	}
	return arrived
}
