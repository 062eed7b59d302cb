package pgn_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testdata(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

// expected returns each file's final positions, with "error" for a bad game.
func expected() map[string][]string {
	files := map[string][]string{}
	for _, row := range slices.Collect(strings.Lines(testdata("expected.tsv")))[1:] {
		fields := strings.Split(row, "\t")
		files[fields[0]] = append(files[fields[0]], fields[2])
	}
	return files
}

// finals reads to the end, and returns what expected does and the final error.
func finals(r io.Reader) (fens []string, err error) {
	for reader := pgn.NewReader(r); ; {
		game, err := reader.Read()
		var bad *pgn.LineError
		switch {
		case errors.As(err, &bad):
			fens = append(fens, "error")
		case err != nil:
			return fens, err
		default:
			fens = append(fens, must(game.Final()).String())
		}
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return packed.String()
}

var zstdEncoder = must(zstd.NewWriter(nil))

func zstdPacked(text string) string { return string(zstdEncoder.EncodeAll([]byte(text), nil)) }

func wide(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
	return func(content string) string {
		return must(unicode.UTF16(order, bom).NewEncoder().String(text.String([]byte(content))))
	}
}

func TestCasesInEveryForm(t *testing.T) {
	typography := strings.NewReplacer(" ", "\u00a0", "-", "–", ` "`, " “", `"]`, "”]")
	forms := map[string]func(string) string{
		"as it is":    strings.Clone,
		"gzip":        gzipped,
		"zstd":        zstdPacked,
		"UTF-16":      wide(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":   wide(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 gzip": func(s string) string { return gzipped(wide(unicode.LittleEndian, unicode.UseBOM)(s)) },
		"CR":          strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace,
		"blank lines": strings.NewReplacer("\n", "\n\n").Replace,
		"title":       func(s string) string { return "1. Club games, 2024\n=====\n\n" + s },
		"padding":     func(s string) string { return "\ufeff\n" + s + "\n\x00\x00\x1a" },
		"typography":  func(s string) string { return typography.Replace(text.String([]byte(s))) },
		"one line": func(s string) string {
			if strings.Contains(s, ";") || strings.HasPrefix(s, "%") {
				return s
			}
			return strings.ReplaceAll(s, "\n", " ")
		},
	}
	for file, want := range expected() {
		for form, change := range forms {
			content := change(testdata(file))
			format, whole, err := text.Sniff(iotest.OneByteReader(strings.NewReader(content)))
			if format != text.PGN || err != nil {
				t.Fatalf("%s, %s: not recognised: %v", file, form, err)
			}
			for _, r := range []io.Reader{strings.NewReader(content), whole} {
				if got, err := finals(r); !slices.Equal(got, want) || !errors.Is(err, io.EOF) {
					t.Errorf("%s, %s: got %q and %v, want %q", file, form, got, err, want)
				}
			}
		}
	}
}

func TestAnyTwoFilesJoined(t *testing.T) {
	files := expected()
	for a := range files {
		for b := range files {
			got, _ := finals(strings.NewReader(testdata(a) + "\n" + testdata(b)))
			if want := slices.Concat(files[a], files[b]); !slices.Equal(got, want) {
				t.Errorf("%s and %s: got %q, want %q", a, b, got, want)
			}
		}
	}
}
