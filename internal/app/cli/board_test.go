//go:build unix

package cli

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/hw/fpga/boardsim"
)

func TestUCIMovesAfterTheBoardFails(t *testing.T) {
	board := boardsim.Start(t, boardsim.Top(t, "codeblue", "hx8k"))
	in, gui := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan int)
	go func() {
		ended <- run([]string{"uci", "--machine", "codeblue", "--device", "serial:" + board.Port}, console.New(in, out, out))
	}()
	lines := bufio.NewScanner(replies)
	search := func(limit string, midway func()) (said string) {
		go fmt.Fprintln(gui, "go", limit)
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "bestmove") {
			said += lines.Text() + "\n"
			if strings.HasPrefix(lines.Text(), "info depth 1 ") {
				midway()
			}
		}
		start := chess.StartPosition()
		if _, err := start.ParseUCI(strings.Fields(lines.Text() + " ? ?")[1]); err != nil {
			t.Errorf("%s%s: %v", said, lines.Text(), err)
		}
		return said
	}
	if said := search("depth 20", board.Reset); !strings.Contains(said, "has been reset") {
		t.Errorf("after a reset:\n%s", said)
	}
	silence := func() { board.SetWire(func(byte) []byte { return nil }) }
	if said := search("depth 20", silence); !strings.Contains(said, "does not answer") || !strings.Contains(said, "info depth 1 ") {
		t.Errorf("opened again, and then silent:\n%s", said)
	}
	if said := search("depth 1", nil); !strings.Contains(said, "cannot open") {
		t.Errorf("still silent:\n%s", said)
	}
	_ = gui.Close()
	if <-ended != exitDone {
		t.Error("the engine failed")
	}
}

func TestTheWrongChipIsNamed(t *testing.T) {
	for identity, want := range map[uint32]string{
		0xcb020040: "the codeblue chip has version 2, and this driver needs version 1",
		0xbe010040: "the device is a belle chip (version 1), not a codeblue chip",
		0xcb010140: "in the configuration squares, not planes",
		0xcb010040: "the move generator is faulty",
		0x12345678: "its identity register reads 0x12345678",
	} {
		memory, file := make([]byte, 0x2000), filepath.Join(t.TempDir(), "uio 0")
		for i := 0; i < len(memory); i += 4 {
			binary.NativeEndian.PutUint32(memory[i:], 2<<30) // "no moves are left"
		}
		binary.NativeEndian.PutUint32(memory[0x1000+40:], identity)
		if err := os.WriteFile(file, memory, 0o600); err != nil {
			t.Fatal(err)
		}
		var said strings.Builder
		status := run([]string{"moves", "--machine", "codeblue", "--config", "planes", "--device", "mmap:" + file + "@0x1000"}, console.New(nil, &said, &said))
		if status != exitFailed || !strings.Contains(said.String(), want) {
			t.Errorf("status %d: %s", status, &said)
		}
	}
}
