package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
)

const asProgram = "WORSTMOVE_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestOneGameAmongMany(t *testing.T) {
	cmd := exec.Command(os.Args[0], "-player", "Ann", "-engine", testtool.Path(t, "stockfish"), "games.pgn")
	cmd.Env = append(os.Environ(), asProgram+"=1")
	t.Chdir(t.TempDir())
	games := `[Black "Ann"]` + "\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n" + strings.Repeat(`[White "Bob"]`+"\n\n1. d4 *\n\n", 100_000)
	if err := os.WriteFile("games.pgn", []byte(games), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.CombinedOutput()
	picture, _ := os.ReadFile("worst-1.svg")
	if string(out) != "worst-1.svg 3... Nf6\n" || strings.Count(string(picture), `"arrow"`) != 2 {
		t.Errorf("%s, %v", out, err)
	}
}
