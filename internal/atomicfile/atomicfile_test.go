package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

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
		err := Write(path, func(w io.Writer) error {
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
		if err := Check(path); err == nil || !strings.Contains(err.Error(), "cannot write "+path+":") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	err := Check(filepath.Join(dir, "out"))
	if entries, _ := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("error %v, folder %v", err, entries)
	}
}
