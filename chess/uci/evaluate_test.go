package uci

import (
	"errors"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

func TestEvaluate(t *testing.T) {
	e := start(t, Config{Path: testtool.Path(t, "stockfish")})
	if _, err := e.Evaluate(reference.Position("4k3/8/8/8/8/8/4R3/4K3 b")); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("a position in check gives %v", err)
	}
	var positions []chess.Position
	for i := range 2*evalBatch + 1 {
		positions = append(positions, reference.Position("4k3/pp6/8/8/8/8/PP6/Q3K3 "+"wb"[i%2:][:1]))
	}
	scores, err := e.Evaluate(positions...)
	if err != nil || len(scores) != len(positions) {
		t.Fatalf("%d scores, error %v", len(scores), err)
	}
	for i, score := range scores {
		if score*(1-i%2*2) < 100 {
			t.Errorf("%v has %d centipawns for the side to move", &positions[i], score)
		}
	}
}

func TestEvaluateNeedsTheCommand(t *testing.T) {
	if _, err := start(t, fake("sound")).Evaluate(chess.StartPosition()); !errors.Is(err, ErrOutput) {
		t.Errorf("an engine that ignores it gives %v", err)
	}
}
