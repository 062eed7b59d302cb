package file

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var oldKind = Marked("an old file", "old")

func TestWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	fresh := strings.Repeat("new", 1<<16)
	for _, test := range []struct {
		failure error
		want    string
	}{{errors.New("no"), "old"}, {nil, fresh}} {
		err := Write(path, oldKind, func(w io.Writer) error {
			_, _ = io.WriteString(w, fresh)
			if text, _ := os.ReadFile(path); string(text) != "old" {
				t.Error("the file changed before it was whole")
			}
			return test.failure
		})
		text, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		if !errors.Is(err, test.failure) || string(text) != test.want || len(entries) != 1 {
			t.Errorf("error %v, %d bytes, folder %v", err, len(text), entries)
		}
	}
}

func TestErrorsNameThePath(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "no", "out")} {
		if err := Check(path, oldKind); err == nil || !strings.Contains(err.Error(), "cannot write "+path+":") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	err := Check(filepath.Join(dir, "out"), oldKind)
	if entries, _ := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("error %v, folder %v", err, entries)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAFileOfAnotherKindStays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	put(t, path, "1. e4")
	if _, err := Create(path, oldKind); err == nil || !strings.Contains(err.Error(), "is not an old file") {
		t.Errorf("got %v", err)
	}
}

func TestOneRunToAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	first, err := Create(path, oldKind)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Create(path, oldKind); !errors.Is(err, errInUse) {
		t.Errorf("the second run got %v", err)
	}
	if err := errors.Join(first.Commit(), Check(path, oldKind)); err != nil {
		t.Error(err)
	}
}

func TestFinishedWorkIsKept(t *testing.T) {
	for name, obstruct := range map[string]func(path string){
		"the rename fails":      func(path string) { _ = os.MkdirAll(filepath.Join(path, "folder"), 0o755) },
		"another program wrote": func(path string) { put(t, path, "theirs") },
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "out.pgn")
		err := Write(path, oldKind, func(w io.Writer) error {
			obstruct(path)
			_, err := io.WriteString(w, "finished")
			return err
		})
		_ = Check(filepath.Join(dir, "other"), oldKind) // which sweeps the folder
		kept, _ := filepath.Glob(filepath.Join(dir, "out-*.pgn"))
		if len(kept) != 1 || err == nil || !strings.Contains(err.Error(), kept[0]) {
			t.Fatalf("%s: kept %v, error %v", name, kept, err)
		}
		if text, _ := os.ReadFile(kept[0]); string(text) != "finished" {
			t.Errorf("%s: kept %q", name, text)
		}
	}
}

func TestOnlyThePartsOfDeadRunsAreSwept(t *testing.T) {
	dir := t.TempDir()
	live, err := Create(filepath.Join(dir, "live"), oldKind)
	if err != nil {
		t.Fatal(err)
	}
	put(t, partIn(dir, "DEAD"), "half")
	if err := errors.Join(Check(filepath.Join(dir, "out"), oldKind), live.Commit()); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != "live" {
		t.Errorf("the folder has %v", entries)
	}
}
