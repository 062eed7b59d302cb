package epd_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
)

// maxLineLength is the limit that the package's documentation promises.
const maxLineLength = 1 << 16

// outline reads to the end, and gives "line=id" for a record and "line!" for a bad line.
func outline(t *testing.T, reader *epd.Reader) string {
	t.Helper()
	var seen []string
	for {
		record, err := reader.Read()
		var bad *epd.LineError
		switch {
		case errors.Is(err, io.EOF):
			return strings.Join(seen, " ")
		case errors.As(err, &bad):
			seen = append(seen, fmt.Sprint(bad.Line, "!"))
		case err != nil:
			t.Fatal(err)
		default:
			seen = append(seen, fmt.Sprint(record.Line, "=", record.ID()))
		}
	}
}

func TestReader(t *testing.T) {
	const a, b = ending + " id a", start + " id b"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b + "é\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string][2]string{
		"NUL and CRLF":    {a + "\x00\n" + b + "\r\n\x00\n", "1=a 2=b"},
		"joined files":    {"\ufeff" + a + "\r\ufeff" + b, "1=a 2=b"},
		"UTF-16":          {wide, "1=a 2=bé"},
		"Latin-1":         {a + "\xe9\xa0;\n", "1=aé"},
		"comments":        {"# x\n\u00a0\n" + a + "\n% x\n ; x\n// x\n" + b, "3=a 7=b"},
		"title":           {"Endings of 01/02/2024\n=====\n" + a + "\nnot a title\n" + b, "3=a 4! 5=b"},
		"title alone":     {"\nprose\nprose\n", "2!"},
		"endless title":   {strings.Repeat("prose\n", 7), "6! 7!"},
		"damaged first":   {"4k3/8\n" + a, "1! 2=a"},
		"boardless first": {"nonsense; D1 20\n" + a, "1! 2=a"},
		"long line":       {a + strings.Repeat("x", maxLineLength) + "\n" + b, "1! 2=b"},
	} {
		if got := outline(t, epd.NewReader(strings.NewReader(c[0]))); got != c[1] {
			t.Errorf("%s: got %s, want %s", name, got, c[1])
		}
	}
}

func TestReaderChess960(t *testing.T) {
	for chess960, want := range map[bool]string{false: "1! 2=b", true: "1=a 2=b"} {
		// The first line can be read both ways, and the second only as Chess960.
		reader := epd.NewReader(strings.NewReader("1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - id a\n" +
			"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w GBgb - id b"))
		reader.Chess960 = chess960
		if got := outline(t, reader); got != want {
			t.Errorf("Chess960 %v: got %s, want %s", chess960, got, want)
		}
	}
}

func TestWriterTakesCountersFromThePosition(t *testing.T) {
	record := mustParse(t, ending+" hmvc 7; ce 3;")
	record.Position = mustParse(t, ending+" 8 30").Position
	var text strings.Builder
	if err := epd.NewWriter(&text).Write(record); err != nil || text.String() != ending+" hmvc 8; ce 3; fmvn 30;\n" {
		t.Errorf("got %q, %v", text.String(), err)
	}
	if got := record.Operations[0].Operands[0]; got != "7" {
		t.Errorf("the caller's hmvc became %s", got)
	}
}

func TestWriterRefuses(t *testing.T) {
	with := func(opcode, operand string) epd.Record {
		return epd.Record{Position: chess.StartPosition(), Operations: []epd.Operation{{Opcode: opcode, Operands: []string{operand}}}}
	}
	for cause, record := range map[string]epd.Record{
		"empty":    {},
		"opcode":   with("b m", "e4"),
		"needs an": with("", "bm e4"),
		"one line": with("c0", "a\n"+start),
		"UTF-8":    with("c0", "\xff"),
		"too long": with("c0", strings.Repeat("x", maxLineLength)),
	} {
		var text strings.Builder
		if err := epd.NewWriter(&text).Write(record); err == nil || !strings.Contains(err.Error(), cause) || text.Len() > 0 {
			t.Errorf("%s: got %q, %v", cause, text.String(), err)
		}
	}
}

func roundTrip(record epd.Record) (epd.Record, error) {
	var text strings.Builder
	if err := epd.NewWriter(&text).Write(record); err != nil {
		return epd.Record{}, err
	}
	return epd.NewReader(strings.NewReader(text.String())).Read()
}

func TestAnyOperandSurvives(t *testing.T) {
	operand := rapid.OneOf(rapid.StringMatching(`[^\r\n]*`), rapid.StringMatching(`[\\"“”;# a–]*`))
	for seed := range 300 {
		op := epd.Operation{Opcode: []string{"c0", "x_1"}[seed%2], Operands: rapid.SliceOfN(operand, 1, 3).Example(seed)}
		record := epd.Record{Position: chess.StartPosition(), Operations: []epd.Operation{op, {Opcode: "noop"}}, Line: 1}
		if got, err := roundTrip(record); err != nil || !reflect.DeepEqual(got, record) {
			t.Fatalf("%q came back as %q, %v", record.Operations, got.Operations, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, row := range positionRows(f) {
		f.Add(row[1])
	}
	f.Fuzz(func(t *testing.T, line string) {
		record, err := epd.Parse(line)
		if err != nil || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") || len(line) > maxLineLength/8 {
			return
		}
		got, err := roundTrip(record)
		if err != nil || got.Position.FEN() != record.Position.FEN() || got.ID() != record.ID() {
			t.Fatalf("%v came back as %v, %v", record, got, err)
		}
		if a, b := fmt.Sprint(got.BestMoves()), fmt.Sprint(record.BestMoves()); a != b {
			t.Fatalf("bm %s came back as %s", b, a)
		}
		if a, b := fmt.Sprint(got.PerftCounts()), fmt.Sprint(record.PerftCounts()); a != b {
			t.Fatalf("counts %s came back as %s", b, a)
		}
	})
}

func TestAnyPositionSurvives(t *testing.T) {
	for seed := range 200 {
		p := chess.StartPosition()
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 255), seed/2, 100).Example(seed) {
			if legal := p.LegalMoves(); len(legal) > 0 {
				p.PlayUnchecked(legal[choice%len(legal)])
			}
		}
		record, legal := epd.Record{Position: p}, p.LegalMoves()
		for _, m := range legal {
			record.Operations = append(record.Operations, epd.Operation{Opcode: "bm", Operands: []string{p.SAN(m)}})
		}
		got, err := roundTrip(record)
		if best, _ := got.BestMoves(); err != nil || got.Position.FEN() != p.FEN() || !slices.Equal(best, legal) {
			t.Fatalf("%v came back as %v, %v", record, got, err)
		}
	}
}

func TestRemarksAreCarriedOver(t *testing.T) {
	const body = "% one\n" + ending + " id \"a\"; // why\n// two\n; three\n" + start + " # bare\n# last\n"
	var text strings.Builder
	reader, writer := epd.NewReader(strings.NewReader("A title\n\n"+body)), epd.NewWriter(&text)
	for range 2 {
		record, err := reader.Read()
		if err := errors.Join(err, writer.Write(record)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if err := writer.WriteRemarks(append(reader.Remarks(), "x\n"+start)); err != nil || text.String() != "# A title\n"+body+"# x\n# "+start+"\n" {
		t.Errorf("got %q, %v", text.String(), err)
	}
}
