package records

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gatechess/gatechess/chess/epd"
)

func TestOutputIsWholeOrUntouched(t *testing.T) {
	const good, bad, old = "4k3/8/8/8/8/8/8/4K2R w K -\n", "4k3/8/8/8/8/8/8/7R w - -\n", "4k3/8/8/8/8/8/8/4K3 w - -\n"
	broken := io.MultiReader(strings.NewReader(good), iotest.ErrReader(errors.New("the disk is gone")))
	for _, c := range []struct {
		name               string
		text               io.Reader
		isInput, interrupt bool
		want, cause        string
	}{
		{"in place", strings.NewReader(good), true, false, good, ""},
		{"a bad line", strings.NewReader(good + bad + good), false, false, good + good, "has 1 bad line"},
		{"a bad line in place", strings.NewReader(good + bad), true, false, old, "left as it was"},
		{"only bad lines", strings.NewReader(bad + bad), false, false, old, "has 2 bad lines"},
		{"a failed read", broken, false, false, old, "in: the disk is gone"},
		{"Ctrl-C", strings.NewReader(good + good), false, true, old, "canceled"},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, "out")
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		err := Output{Path: path, Kind: EPD, IsInput: c.isInput}.Write(ctx, func(w io.Writer) error {
			return File{Name: "in", Text: c.text, Fault: func(error) {}}.Positions(ctx, func(r epd.Record) error {
				if c.interrupt {
					cancel()
				}
				return WritePosition(w, r)
			})
		})
		cancel()
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if string(got) != c.want || len(files) != 1 || (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: %q in %d files, %v", c.name, got, len(files), err)
		}
	}
}

func TestTheInputIsClosedBeforeItIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var atClose error
	out := Output{Path: path, Kind: EPD, CloseInput: func() error { _, atClose = os.Stat(path); return nil }}
	if err := out.Write(t.Context(), func(io.Writer) error { return nil }); err != nil || !errors.Is(atClose, os.ErrNotExist) {
		t.Errorf("error %v, and at the close %v", err, atClose)
	}
}
