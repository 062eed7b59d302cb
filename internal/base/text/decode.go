package text

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// maxWindow bounds the memory that a zstd stream can ask for. It is the most that
// the zstd program grants unasked; its levels up to 19 need 8 MiB.
const maxWindow = 128 << 20

// Decode unpacks gzip and zstd and turns UTF-16 and UTF-32 into UTF-8, going by the
// first bytes. Other text passes unchanged, for [String]. Nothing is read before
// the first Read, and a stream that is cut short or damaged never ends in [io.EOF].
func Decode(r io.Reader) io.Reader {
	if d, ok := r.(*decoder); ok {
		return d
	}
	return &decoder{source: r}
}

type decoder struct {
	source, text io.Reader
	err          error
}

func (d *decoder) Read(p []byte) (n int, err error) {
	if d.text == nil && d.err == nil {
		if d.text, d.err = unpack(bufio.NewReader(&sticky{r: d.source})); d.err == nil {
			d.text = narrow(bufio.NewReader(d.text))
		}
	}
	if d.err == nil {
		n, d.err = d.text.Read(p)
	}
	return n, d.err
}

// sticky repeats a failure, which a look ahead would otherwise use up.
type sticky struct {
	r      io.Reader
	format string // of the compressed data that r unpacks, if it does
	err    error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
		if s.format != "" {
			s.err = explain(s.format, s.err)
		}
	}
	return n, s.err
}

func explain(format string, err error) error {
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s data is cut short: %w", format, err)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd data needs a window of more than %d MiB: unpack it first", maxWindow>>20)
	}
	return fmt.Errorf("cannot unpack the %s data: %w", format, err)
}

func unpack(in *bufio.Reader) (io.Reader, error) {
	switch {
	case startsWith(in, "\x1f\x8b"):
		z, err := gzip.NewReader(in)
		return &sticky{r: z, format: "gzip"}, explain("gzip", err)
	case startsWith(in, "\x28\xb5\x2f\xfd"), startsWith(in, "\x50\x2a\x4d\x18"): // pzstd starts with a frame to skip
		// Without concurrency the decoder starts no goroutine, and so needs no Close.
		z, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
			zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
		return &sticky{r: z, format: "zstd"}, explain("zstd", err)
	}
	return in, nil
}

// narrow decodes the text that a byte order mark declares as UTF-32 or UTF-16.
func narrow(in *bufio.Reader) io.Reader {
	switch {
	case startsWith(in, "\xff\xfe\x00\x00"), startsWith(in, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM).NewDecoder().Reader(in)
	case startsWith(in, "\xff\xfe"), startsWith(in, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().Reader(in)
	}
	return in
}

// startsWith looks a byte at a time, so as not to wait for more than can match.
func startsWith(in *bufio.Reader, prefix string) bool {
	for i := range len(prefix) {
		if head, err := in.Peek(i + 1); err != nil || head[i] != prefix[i] {
			return false
		}
	}
	return true
}

// String returns text as it is if it is UTF-8, and otherwise reads it as
// Windows-1252, which is what "Latin-1" files hold.
func String(text []byte) string {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte gives a character
	}
	return string(text)
}

// Rune is like [String] for the first character of text, and also returns its size.
func Rune(text []byte) (r rune, size int) {
	if r, size = utf8.DecodeRune(text); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	return r, size
}
