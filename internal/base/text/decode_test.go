package text_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"

	"github.com/gatechess/gatechess/internal/base/text"
)

func packed(t *testing.T, text string) map[string]string {
	t.Helper()
	var gz, zst bytes.Buffer
	z, err := zstd.NewWriter(&zst)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []io.WriteCloser{gzip.NewWriter(&gz), z} {
		if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
			t.Fatal("cannot compress")
		}
	}
	return map[string]string{"gzip": gz.String(), "zstd": zst.String()}
}

func decode(data string) (string, error) {
	decoded, err := io.ReadAll(text.Decode(strings.NewReader(data)))
	return string(decoded), err
}

func TestCompressed(t *testing.T) {
	const text = "one\ntwo\n"
	for format, data := range packed(t, text) {
		if got, err := decode(data + data); got != text+text || err != nil {
			t.Errorf("%s twice: got %q, %v", format, got, err)
		}
		for n := 4; n < len(data); n++ {
			if _, err := decode(data[:n]); err == nil || !strings.Contains(err.Error(), format) {
				t.Errorf("%s cut at %d: got %v", format, n, err)
			}
		}
	}
	const skippable = "\x50\x2a\x4d\x18\x01\x00\x00\x00x"
	if got, err := decode(skippable + packed(t, text)["zstd"]); got != text || err != nil {
		t.Errorf("as pzstd writes: got %q, %v", got, err)
	}
}

func TestWhatCannotBeUnpacked(t *testing.T) {
	for cause, data := range map[string]string{
		"archive": "PK\x03\x04\x14\x00\x00\x00\x08\x00", "other than gzip": "\xfd7zXZ\x00\x00\x04\xe6\xd6\xb4F\x02\x00!\x01",
		"byte order mark": "1\x00.\x00e\x004\x00 \x00*\x00", "window": "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00",
	} {
		if _, _, err := text.Sniff(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

// tooEager fails the test if it is read, as a pipe with nothing in it would block.
type tooEager struct{ t *testing.T }

func (r tooEager) Read([]byte) (int, error) {
	r.t.Error("read beyond the line")
	return 0, io.EOF
}

func TestNoWaitBeyondTheLine(t *testing.T) {
	for _, want := range []string{"uci", "P", "P*", "(", "7z", "8/8/8/8/8/k7/8/K7 w - -"} {
		r := io.MultiReader(iotest.OneByteReader(strings.NewReader(want+"\n")), tooEager{t})
		if strings.Contains(want, "/") {
			_, r, _ = text.Sniff(r)
		}
		if got, err := text.NewLines(r, 100).Next(); got != want || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}

func TestSniff(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/8/4K3 w - -"
	for content, want := range map[string]text.Format{
		"":                                text.EPD,
		"prose\n":                         text.EPD,
		fen + ` c0 "1. e4 [A "]"`:         text.EPD,
		"After 1. e4 e5\n# [A \"\n" + fen: text.EPD,
		strings.Repeat(fen+"\r", 9000):    text.EPD,
		"Title\n[FEN \"" + fen + "\"]":    text.PGN,
		"1.e4 {like\n" + fen + "}":        text.PGN,
		"e4 e5 Nf3":                       text.PGN,
		strings.Repeat("1. d4 * ", 9000):  text.PGN,
	} {
		for _, data := range []string{content, packed(t, content)["gzip"]} {
			got, r, err := text.Sniff(strings.NewReader(data))
			if got != want || err != nil {
				t.Fatalf("%.40q: got format %v, %v", content, got, err)
			}
			if whole, err := io.ReadAll(r); string(whole) != content || err != nil {
				t.Errorf("%.40q came back as %.40q, %v", content, whole, err)
			}
		}
	}
}

type endless byte

func (b endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(b)
	}
	return len(p), nil
}

func TestSniffRefusesBinary(t *testing.T) {
	for _, r := range []io.Reader{endless(0), rand.NewChaCha8([32]byte{1}), strings.NewReader("\x7fELF\x02\x01\x01\x00\x00\x03")} {
		if _, _, err := text.Sniff(r); err == nil || !strings.Contains(err.Error(), "binary") {
			t.Errorf("%T: got %v", r, err)
		}
	}
}

func TestEndlessLine(t *testing.T) {
	lines := text.NewLines(endless('x'), 100)
	if _, err := lines.Next(); !errors.Is(err, text.ErrLongLine) {
		t.Errorf("got %v", err)
	}
	if _, err := lines.Next(); err == nil || !strings.Contains(err.Error(), "no end") {
		t.Errorf("got %v", err)
	}
}
