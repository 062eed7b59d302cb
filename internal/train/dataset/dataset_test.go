package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/reference"
)

func someRecords(n int) (records []Record) {
	for i, p := range reference.RandomPositions(1, n, reference.Standard) {
		records = append(records, Record{p.Packed(), int16(i*37 - 900), p.Turn()})
	}
	return records
}

func add(t *testing.T, path string, records []Record) {
	t.Helper()
	w, err := Append(path, "a teacher")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Write(records), w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAFileCutShortLosesOnlyItsLastRecord(t *testing.T) {
	records := someRecords(500)
	for _, cut := range []int64{1, recordSize - 1} {
		path := filepath.Join(t.TempDir(), "data")
		add(t, path, records[:300])
		if err := os.Truncate(path, headerSize+300*recordSize-cut); err != nil {
			t.Fatal(err)
		}
		if info, err := Stat(path); err != nil || info != (Info{"a teacher", 299, true}) {
			t.Fatalf("%+v, error %v", info, err)
		}
		add(t, path, records[299:])
		got := make([]Record, len(records))
		if err := Read(path, got); err != nil || !slices.Equal(got, records) {
			t.Errorf("the records differ after going on: %v", err)
		}
	}
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	good := header("a teacher")
	for _, r := range someRecords(3) {
		good = r.appendTo(good)
	}
	changed := func(at int) []byte { return slices.Concat(good[:at], []byte{good[at] ^ 2}, good[at+1:]) }
	withPiece := func(piece chess.Piece) []byte {
		start := chess.StartPosition()
		r := Record{Board: start.Packed()}
		r.Board.Set(chess.E4, piece)
		if piece.Type() != chess.Queen {
			r.Board.Set(chess.E2, chess.NoPiece)
		}
		return r.appendTo(header("a teacher"))
	}
	for _, test := range []struct {
		cause string
		file  []byte
	}{
		{"not gatechess training data", []byte("[Event \"?\"]")},
		{"format version 3", changed(len(magic))},
		{"record 2: its checksum", changed(headerSize + recordSize + 32)},
		{"no position", withPiece(7)}, {"no position", withPiece(8)},
		{"no position", withPiece(chess.NewPiece(chess.Black, chess.King))},
		{"no position", withPiece(chess.NewPiece(chess.White, chess.Queen))},
	} {
		path := filepath.Join(t.TempDir(), "data")
		if err := os.WriteFile(path, test.file, 0o644); err != nil {
			t.Fatal(err)
		}
		if err := Read(path, make([]Record, 3)); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("got %v, want %q", err, test.cause)
		}
		_, err := Append(path, "a teacher")
		if after, _ := os.ReadFile(path); err == nil || !slices.Equal(after, test.file) {
			t.Errorf("%s: the file can be added to: %v", test.cause, err)
		}
	}
}

func TestOneRunAndOneTeacherToAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data")
	w, err := Append(path, "a teacher")
	if err != nil {
		t.Fatal(err)
	}
	_, busy := Append(path, "a teacher")
	_ = w.Close()
	_, other := Append(path, "another")
	if got := fmt.Sprint(busy, other); !strings.Contains(got, "another run") || !strings.Contains(got, `labelled by "a teacher"`) {
		t.Error(got)
	}
}

func TestTeachersThatDifferLateInALongName(t *testing.T) {
	path, long := filepath.Join(t.TempDir(), "data"), "an engine, EvalFile="+strings.Repeat("é", nameSize)
	for _, run := range []struct {
		option  string
		refused bool
	}{{", Hash=1", false}, {", Hash=2", true}, {", Hash=1", false}} {
		w, err := Append(path, long+run.option)
		if (err != nil) != run.refused {
			t.Fatalf("%+v: error %v", run, err)
		}
		if err == nil {
			_ = w.Close()
		}
	}
	if info, err := Stat(path); err != nil || info.Teacher != long[:108]+"...cd1d90a4" {
		t.Errorf("%+v, error %v", info, err)
	}
}

// Users keep such files, so the sample is never written again: a new format gets a new one.
func TestVersion1StillOpensAndGrows(t *testing.T) {
	var want []Record
	for _, r := range []struct {
		fen        string
		centipawns int16
	}{{reference.Kiwipete, 35}, {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b", -2500}, {"8/8/3k4/8/8/8/6Q1/7K w", 2499}} {
		p := reference.Position(r.fen)
		want = append(want, Record{p.Packed(), r.centipawns, p.Turn()})
	}
	file, err := os.ReadFile("testdata/version1.data")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, file, 0o644); err != nil {
		t.Fatal(err)
	}
	add(t, path, want[:1])
	got, err := Load([]string{path}, 0, func(string) { t.Error("it is torn") })
	if want = append(want, want[0]); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and error %v, want %v", got, err, want)
	}
}
