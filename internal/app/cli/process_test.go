package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

// A process is a program at the other end of two pipes.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	in     io.Writer
	out    *bufio.Scanner
	errOut strings.Builder
}

func launch(t *testing.T, program string, args ...string) *process {
	t.Helper()
	// Long enough to build the simulator on a busy computer.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	p := &process{t: t, cmd: exec.CommandContext(ctx, program, args...)}
	p.cmd.Stderr = &p.errOut
	in, err := p.cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p.in, p.out = in, bufio.NewScanner(out)
	t.Cleanup(func() {
		cancel()
		p.exitStatus()
	})
	return p
}

func (p *process) send(line string) {
	p.t.Helper()
	if _, err := fmt.Fprintln(p.in, line); err != nil {
		p.t.Fatal(err)
	}
}

// until returns the output up to the end of the first line that holds text.
func (p *process) until(text string) (all, last string) {
	p.t.Helper()
	for p.out.Scan() {
		last = p.out.Text()
		all += last + "\n"
		if strings.Contains(last, text) {
			return all, last
		}
	}
	p.t.Fatalf("%s ended with status %d before %q:\n%s%s", p.cmd.Path, p.exitStatus(), text, all, &p.errOut)
	return "", ""
}

func (p *process) exitStatus() int {
	_ = p.cmd.Wait() // the status tells all
	return p.cmd.ProcessState.ExitCode()
}

func TestInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	const line = "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; D1 15"
	for _, c := range []struct {
		command, input, before, after string
		status                        int
	}{
		{"analyze --depth 100", "", "1. ", "Best move: ", exitDone},
		{"analyze - --depth 1", line, "line 1", "1 analysed", exitFailed}, // waits for more input
		{"perft --suite -", line + "\n" + line + "; D40 1", "line 1", "1 passed, 0 failed", exitFailed},
	} {
		p := launch(t, "gatechess", strings.Fields(c.command)...)
		p.send(c.input)
		p.until(c.before)
		if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		p.until(c.after)
		if status := p.exitStatus(); status != c.status || strings.Contains(p.errOut.String(), "interrupted") != (status != exitDone) {
			t.Errorf("%s: status %d, %q", c.command, status, &p.errOut)
		}
	}
}

func TestSimulatedChipPlaysStockfish(t *testing.T) {
	testtool.Need(t, "stockfish", "verilator")
	chip := launch(t, "gatechess", "--machine", "codeblue", "--device", "rtl")
	players := [...]*process{chess.White: chip, chess.Black: launch(t, testtool.Path(t, "stockfish"))}
	for _, p := range players {
		p.send("uci")
		p.until("uciok")
		p.send("ucinewgame")
		p.send("isready")
		p.until("readyok")
	}

	game, position := chess.NewGame(), "position startpos moves"
	for !game.Outcome().Over() && game.ClaimDraw() != nil {
		p := players[game.Position().Turn()]
		p.send(position)
		p.send("go nodes 3000")
		all, last := p.until("bestmove")
		if p == chip && (!strings.Contains(all, "info string cycles ") || strings.Count(all, "info string") != 1) {
			t.Fatalf("after %s, the move is not the chip's own:\n%s", position, all)
		}
		move := strings.Fields(last)[1]
		if err := game.PlayUCI(move); err != nil {
			t.Fatalf("after %s: %v", position, err)
		}
		position += " " + move
	}
	t.Logf("%v after %s", game.Outcome(), position)

	chip.send("quit")
	if status := chip.exitStatus(); status != exitDone {
		t.Errorf("status %d, %q", status, &chip.errOut)
	}
}

func TestAKilledRunLeavesNothingForLong(t *testing.T) {
	dir := t.TempDir()
	out := filepath.Join(dir, "out.epd")
	p := launch(t, "gatechess", "analyze", "-", "--depth", "1", "--out", out)
	p.send("4k3/8/8/8/8/8/8/4K2R w K -")
	p.until("line 1")
	again := func() int {
		return run([]string{"convert", "-", "--to", "epd", "--out", out}, console.New(strings.NewReader("4k3/8/8/8/8/8/8/4K3 w"), io.Discard, io.Discard))
	}
	if status := again(); status != exitFailed {
		t.Errorf("a second run on the same file ended with status %d", status)
	}
	_ = p.cmd.Process.Kill()
	p.exitStatus()
	status := again()
	if files, _ := os.ReadDir(dir); status != exitDone || len(files) != 1 {
		t.Errorf("after the kill: status %d, and the folder has %v", status, files)
	}
}
