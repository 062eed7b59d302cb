package text_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/gatechess/gatechess/internal/base/text"
)

func readAll(t *testing.T, r io.Reader) []string {
	t.Helper()
	var got []string
	for lines := text.NewLines(r, 100); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return got
		}
		got = append(got, line)
		if err != nil || lines.Number() != len(got) {
			t.Fatalf("line %d has number %d, error %v", len(got), lines.Number(), err)
		}
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	want := []string{"Réti – Tartakower", "", "Boulé"}
	encodings := map[string]encoding.Encoding{
		"UTF-8":              unicode.UTF8,
		"UTF-8 with mark":    unicode.UTF8BOM,
		"UTF-16LE with mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-32LE with mark": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE with mark": utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		"Windows-1252":       charmap.Windows1252,
	}
	for name, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r", "\x00\n"} {
			for _, last := range []string{"", end, "\x1a"} {
				text, err := e.NewEncoder().String(strings.Join(want, end) + last)
				if err != nil {
					t.Fatal(err)
				}
				if got := readAll(t, iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(got, want) {
					t.Errorf("%s, lines ended by %q and the file by %q: got %q", name, end, last, got)
				}
			}
		}
	}
}

func TestShortTexts(t *testing.T) {
	for text, want := range map[string][]string{"": nil, "a": {"a"}, "\n": {""}, "\r\n": {""}} {
		if got := readAll(t, strings.NewReader(text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLongLine(t *testing.T) {
	lines := text.NewLines(strings.NewReader("abcdefgh\r\nabcd\n"), 4)
	if _, err := lines.Next(); !errors.Is(err, text.ErrLongLine) || lines.Number() != 1 {
		t.Errorf("line %d: got error %v, want ErrLongLine", lines.Number(), err)
	}
	if line, err := lines.Next(); line != "abcd" || err != nil || lines.Number() != 2 {
		t.Errorf("line %d: got %q, %v", lines.Number(), line, err)
	}
}

func TestFailureDropsThePartLine(t *testing.T) {
	broken := errors.New("broken")
	lines := text.NewLines(io.MultiReader(strings.NewReader("part"), iotest.ErrReader(broken)), 100)
	for range 2 {
		if line, err := lines.Next(); line != "" || !errors.Is(err, broken) {
			t.Errorf("got %q, %v", line, err)
		}
	}
}

func TestCharacters(t *testing.T) {
	for _, c := range [][2]string{
		{strings.Map(text.Plain, "w\u00a0–\t−\u200b “é” １２"), `w - - "é" 12`},
		{text.Printable("é\\ \x1b[2J\n\u202e'"), `é\ \x1b[2J\n\u202e'`},
		{text.Quote(strings.Repeat("é", 41)), `"` + strings.Repeat("é", 40) + `"...`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
