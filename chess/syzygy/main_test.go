package syzygy_test

import (
	"errors"
	"log"
	"os"
	"testing"

	"github.com/gatechess/gatechess/internal/check/syzygytest"
)

// TestMain gives the example its tables.
func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "syzygy")
	if err == nil {
		err = errors.Join(syzygytest.WriteInto(folder), os.Setenv("SYZYGY_PATH", folder))
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(folder)
}
