package label

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func TestALineLabelsItsFirstQuietPosition(t *testing.T) {
	p := reference.Position("4k3/8/2n5/3p4/4P3/2N5/8/R3K3 w")
	for pv, want := range map[string]struct {
		board string
		score int16
	}{
		"a1a2 c6e5":           {"4k3/8/2n5/3p4/4P3/2N5/R7/4K3 b", -40},
		"a1a2 d5e4 c3e4 c6e5": {"4k3/8/2n5/8/4N3/8/R7/4K3 b", -40},
		"a1a8 e8e7":           {"R7/4k3/2n5/3p4/4P3/2N5/8/4K3 w", 40},
		"a1a8":                {},
	} {
		g := game{seen: map[uint64]bool{}}
		line := searchtest.Game(t, p.FEN(), pv).Moves()
		for range 2 { // the second time it is known
			g.label(p, Line{Moves: line, Centipawns: 40}, dataset.Unknown)
		}
		if want.board == "" {
			if len(g.records) != 0 {
				t.Errorf("%s labels a position in check", pv)
			}
			continue
		}
		quiet := reference.Position(want.board)
		if len(g.records) != 1 || g.records[0] != (dataset.Record{Board: quiet.Packed(), Centipawns: want.score, Turn: quiet.Turn()}) {
			t.Errorf("%s gives %v", pv, g.records)
		}
	}
}

func TestTeachers(t *testing.T) {
	for name, program := range map[string]string{"gatechess": "", "Stockfish": "stockfish"} {
		t.Run(name, func(t *testing.T) {
			if program != "" {
				testtool.Need(t, program)
			}
			job := Job{Path: filepath.Join(t.TempDir(), "data"), Threads: 2, Skip: 2, Seed: 1, Progress: func(int) {}, Open: TeacherConfig{Program: program, Depth: 1, Lines: 3}.Open}
			for _, job.Positions = range []int{1500, 3000, 10} { // it goes on, and never shortens the file
				if info, err := Run(t.Context(), job); err != nil || !strings.HasPrefix(info.Teacher, name) {
					t.Fatalf("%+v, error %v", info, err)
				}
			}
			records, err := dataset.Read(job.Path)
			if err != nil || len(records) != 3000 {
				t.Fatalf("the file has %d records, error %v", len(records), err)
			}

			// The side that is far ahead mostly wins.
			results := map[dataset.Result]int{}
			for _, r := range records {
				if r.Centipawns > 400 || r.Result == dataset.Unknown {
					results[r.Result]++
				}
			}
			if results[dataset.Unknown] > 0 || results[dataset.Won] <= results[dataset.Lost] {
				t.Errorf("the results are %v", results)
			}

			different, agree, lopsided := map[chess.Packed]bool{}, 0, 0
			for _, r := range records {
				p, err := chess.Setup{Board: r.Board, Turn: r.Turn}.Position()
				if err != nil || p.InCheck() {
					t.Fatalf("%v is not quiet: %v", p, err)
				}
				different[r.Board] = true
				if lead := p.ByColor(r.Turn).Count() - p.ByColor(r.Turn.Other()).Count(); lead*lead >= 9 {
					lopsided++
					if lead > 0 == (r.Centipawns > 0) {
						agree++
					}
				}
			}
			if len(different) < 2900 || agree <= lopsided/2 {
				t.Errorf("%d different boards; %d of %d labels favour the side with three men more", len(different), agree, lopsided)
			}
		})
	}
}
