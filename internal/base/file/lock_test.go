package file

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOneHolderAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	try := func(want bool) *os.File {
		t.Helper()
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		if got, err := TryLock(file); got != want || err != nil {
			t.Fatalf("got %v, %v, want %v", got, err, want)
		}
		return file
	}
	holder := try(true)
	try(false)
	if err := holder.Close(); err != nil {
		t.Fatal(err)
	}
	try(true)
}
