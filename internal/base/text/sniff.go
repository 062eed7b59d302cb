package text

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
)

// A Format is a kind of chess text.
type Format int

// The formats. EPD includes lines of FEN.
const (
	EPD Format = iota
	PGN
)

const sniffSize = 64 << 10

// MaxEPDTitle is the most lines of a title, which may name moves, above EPD. The limit
// keeps a file of another kind from passing for one long title.
const MaxEPDTitle = 5

// IsRemark reports whether a line, made [Plain] and trimmed, is blank or a comment of EPD.
func IsRemark(line string) bool {
	return line == "" || line[0] == '%' || line[0] == ';' || IsLineComment(line)
}

var (
	tagPair  = regexp.MustCompile(`\[ *[A-Za-z0-9_]+ *"`)
	board    = regexp.MustCompile(`(?i)^"?[1-8pnbrqk]+(/[1-8pnbrqk]*){5}`)
	movetext = regexp.MustCompile(`(^|[ }])\d+(\.|…| )[.… ]*(` + someMove + `)|^(` + someMove + `)\S*( +(` + someMove + `|[{;$(])|$)`)
)

// Sniff tells PGN from EPD by the start of r, and returns a reader of the whole
// text, as from [Decode]. Text that looks like neither counts as EPD, whose reader
// says what is wrong with each line; data that is not text is an error.
func Sniff(r io.Reader) (Format, io.Reader, error) {
	r = Decode(r)
	var (
		g       guess
		n, seen int
		err     error
		head    = make([]byte, sniffSize)
	)
	for !g.sure && err == nil && n < len(head) {
		var more int
		more, err = r.Read(head[n:])
		n += more
		for !g.sure && seen < n {
			length := bytes.IndexAny(head[seen:n], "\r\n")
			if length < 0 && err == nil && n < len(head) {
				break
			} else if length < 0 {
				length = n - seen
			}
			g.add(String(head[seen : seen+length]))
			seen += length + 1
		}
	}
	switch {
	case !g.sure && err != nil && !errors.Is(err, io.EOF):
		return EPD, nil, err
	case isBinary(head[:min(seen, n)]):
		return EPD, nil, errors.New("this is binary data, not PGN, EPD or FEN text: unpack an archive other than gzip and zstd, and save UTF-16 with its byte order mark")
	}
	return g.format, &decoder{text: io.MultiReader(bytes.NewReader(head[:n]), r)}, nil
}

// A guess is what the lines so far suggest.
type guess struct {
	format    Format
	sure      bool
	inComment bool // of PGN, which may quote a FEN
	moveLines int
}

func (g *guess) add(line string) {
	line = strings.Trim(strings.Map(Plain, line), " \x00\x1a")
	switch {
	case IsRemark(line):
		return
	case board.MatchString(line) && !g.inComment:
		g.format, g.sure = EPD, true
	case tagPair.MatchString(line):
		g.format, g.sure = PGN, true
	case movetext.MatchString(line), LooksLikeMoves(line[:min(len(line), 1024)]):
		g.moveLines++
		g.format, g.sure = PGN, g.moveLines > MaxEPDTitle
	}
	if i := strings.LastIndexAny(line, "{}"); i >= 0 {
		g.inComment = line[i] == '{'
	}
}

// isBinary counts control characters: a tenth of random bytes, and rare in text.
func isBinary(head []byte) bool {
	if text := bytes.TrimRight(head, "\x00\x1a"); len(text) > 0 { // padding
		head = text
	}
	controls := 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') {
			controls++
		}
	}
	return controls > len(head)/32 && controls > 2
}
