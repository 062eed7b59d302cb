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
	"github.com/gatechess/gatechess/internal/check/reference"
)

func someRecords(n int) (records []Record) {
	for i, p := range reference.RandomPositions(1, n, reference.Standard) {
		records = append(records, Record{p.Packed(), int16(i*37 - 900), p.Turn(), Result(i % 4)})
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

func TestAFileCutShortLosesOnlyItsLastBlock(t *testing.T) {
	records := someRecords(1500)
	for _, cut := range []int64{1, blockSize - 1} {
		path := filepath.Join(t.TempDir(), "data")
		add(t, path, records[:900])
		add(t, path, records[900:910])
		stat, _ := os.Stat(path)
		if err := os.Truncate(path, stat.Size()-cut); err != nil {
			t.Fatal(err)
		}
		if info, err := Stat(path); err != nil || info != (Info{"a teacher", 900, true}) {
			t.Fatalf("%+v, error %v", info, err)
		}
		add(t, path, records[900:])
		if got, err := Read(path); err != nil || !slices.Equal(got, records) {
			t.Errorf("the records differ after going on: %v", err)
		}
	}
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	blockOf := func(first int, records ...Record) []byte {
		b := newBlock(first)
		for i := range records {
			b.add(&records[i])
		}
		return b.encode()
	}
	some, head := someRecords(3), header("a teacher")
	good := slices.Concat(head, blockOf(0, some...), blockOf(3, some...), blockOf(6, some...))
	old, err := os.ReadFile("testdata/version1.data")
	if err != nil {
		t.Fatal(err)
	}
	changed := func(file []byte, at int) []byte { return slices.Concat(file[:at], []byte{file[at] ^ 4}, file[at+1:]) }
	withPiece := func(piece chess.Piece) []byte {
		start := chess.StartPosition()
		r := Record{Board: start.Packed()}
		r.Board.Set(chess.E4, piece)
		if piece.Type() != chess.Queen {
			r.Board.Set(chess.E2, chess.NoPiece)
		}
		return slices.Concat(head, blockOf(0, r))
	}
	for _, test := range []struct {
		cause string
		file  []byte
	}{
		{"not gatechess training data", []byte("[Event \"?\"]")},
		{"format version 6", changed(good, len(magic))},
		{"block 2: its checksum", changed(good, headerSize+blockSize+32)},
		{"block 1: its checksum", changed(old, headerSize+recordSizeV1+32)},
		{"block 2: it does not follow", slices.Concat(head, blockOf(0, some...), blockOf(6, some...))},
		{"block 3: it does not follow", slices.Concat(good[:len(good)-blockSize], blockOf(3, some...))},
		{"blocks before it are missing", slices.Concat(head, blockOf(1<<30, some...))},
		{"no position", withPiece(7)}, {"no position", withPiece(8)},
		{"no position", withPiece(chess.NewPiece(chess.Black, chess.King))},
		{"no position", withPiece(chess.NewPiece(chess.White, chess.Queen))},
	} {
		path := filepath.Join(t.TempDir(), "data")
		if err := os.WriteFile(path, test.file, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), test.cause) {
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
		want = append(want, Record{p.Packed(), r.centipawns, p.Turn(), Unknown})
	}
	file, err := os.ReadFile("testdata/version1.data")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, file, 0o644); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if got, err := Read(path); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v and error %v, want %v", got, err, want)
		}
		add(t, path, want[:1])
		want = append(want, want[0])
	}
}
