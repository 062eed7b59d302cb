//go:build unix

package backend

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/hw/belle"
)

func TestIgnoredSettingsFollowTheDevice(t *testing.T) {
	const identityRegister = 10
	identity, err := belle.NewModel(belle.Small).Read(identityRegister)
	memory, board := make([]byte, 0x1000), filepath.Join(t.TempDir(), "board")
	binary.NativeEndian.PutUint32(memory[4*identityRegister:], identity)
	if err != nil || os.WriteFile(board, memory, 0o600) != nil {
		t.Fatal("cannot make the board's file")
	}
	const lacking = "[history has no effect: the chip is built without this extra]"
	for _, test := range []struct{ device, config, want string }{
		{"model", "", "[]"}, {"model", "small", lacking}, {"rtl", "", "[]"}, {"rtl", "small", lacking}, {"mmap:" + board, "", lacking},
	} {
		choice := Choice{Machine: "belle", Device: test.device, Config: test.config, Settings: []Setting{{"History", "off"}}}
		if got, err := choice.IgnoredSettings(engine.Limits{}); err != nil || fmt.Sprint(got) != test.want {
			t.Errorf("%v: got %v, %v", choice, got, err)
		}
	}
}
