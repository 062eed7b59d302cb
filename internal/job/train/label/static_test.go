package label

import (
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

func TestStaticLabelsAreTheTeachers(t *testing.T) {
	for name, program := range map[string]string{"gatechess": "", "Stockfish": "stockfish"} {
		t.Run(name, func(t *testing.T) {
			if program != "" {
				testtool.Need(t, program)
			}
			config := TeacherConfig{Program: program}
			job := Job{Path: filepath.Join(t.TempDir(), "data"), Positions: 500, Threads: 1, Seed: 1, Progress: func(int) {}, Open: config.Open}
			if _, err := Run(t.Context(), job); err != nil {
				t.Fatal(err)
			}
			records, err := dataset.Read(job.Path)
			if err != nil || len(records) != job.Positions {
				t.Fatalf("the file has %d records, error %v", len(records), err)
			}
			teacher, err := config.Open(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			defer teacher.Close()
			agree, different := 0, map[chess.Packed]bool{}
			for _, r := range records {
				different[r.Board] = true
				p, _ := chess.Setup{Board: r.Board, Turn: r.Turn}.Position()
				scores, err := teacher.Evaluate(t.Context(), []chess.Position{p})
				if err != nil {
					t.Fatal(err)
				}
				if scores[0] == int(r.Centipawns) {
					agree++
				}
			}
			// Stockfish 15.1's classical evaluation knows of castling rights, which a record lacks.
			if agree < 450 || len(different) < 480 {
				t.Errorf("%d labels are the teacher's, and %d boards differ", agree, len(different))
			}
		})
	}
}
