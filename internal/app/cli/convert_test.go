package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/gatechess/gatechess/internal/app/cli/console"
)

func runOn(input string, args ...string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = run(args, console.New(strings.NewReader(input), &out, &errOut))
	return status, out.String(), errOut.String()
}

func rows(t *testing.T, path string) (table [][]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

func TestConvertPositions(t *testing.T) {
	for _, row := range rows(t, "../../../chess/epd/testdata/positions.tsv") {
		status, out, errOut := runOn(row[1]+"\n", "convert", "-", "--to", "fen")
		if row[2] == "error" {
			if status != exitFailed || out != "" || !strings.Contains(errOut, "stdin:1: ") {
				t.Errorf("%s: status %d, %q, %q", row[0], status, out, errOut)
			}
			continue
		}
		_, game, _ := runOn(row[1], "convert", "-", "--to", "pgn")
		_, record, _ := runOn(game, "convert", "-", "--to", "epd")
		_, back, _ := runOn(record, "convert", "-", "--to", "fen")
		if status != exitDone || out != row[2]+"\n" || back != out {
			t.Errorf("%s: status %d, %q, %q; through PGN and EPD %q", row[0], status, out, errOut, back)
		}
	}
}

func TestConvertGames(t *testing.T) {
	const folder = "../../../chess/pgn/testdata"
	want, wantStatus := map[string]string{}, map[string]int{}
	for _, row := range rows(t, filepath.Join(folder, "expected.tsv")) {
		if row[2] == "error" {
			want[row[0]] += "" // a file with no good game is run too
			wantStatus[row[0]] = exitFailed
		} else {
			want[row[0]] += row[2] + "\n"
		}
	}
	for name, fens := range want {
		status, out, errOut := runOn("", "convert", filepath.Join(folder, name), "--to", "fen")
		if status != wantStatus[name] || out != fens || strings.Contains(errOut, name+":") != (status != exitDone) {
			t.Errorf("%s: status %d, %q, %q", name, status, out, errOut)
		}
	}
}

func TestDamagedArchiveLeavesTheOldFile(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, strings.Repeat("[Event \"x\"]\n\n1. e4 e5 *\n\n", 5000)); err != nil || w.Close() != nil {
		t.Fatal("cannot compress")
	}
	path := filepath.Join(t.TempDir(), "out.fen")
	for _, c := range []struct{ cut, status int }{{0, exitDone}, {packed.Len() / 4, exitFailed}} {
		status, _, errOut := runOn(packed.String()[:packed.Len()-c.cut], "convert", "-", "--to", "fen", "-o", path)
		if text, _ := os.ReadFile(path); status != c.status || bytes.Count(text, []byte("\n")) != 5000 {
			t.Errorf("%d bytes cut: status %d, %d bytes, %q", c.cut, status, len(text), errOut)
		}
	}
}

func TestControlCharactersAreNotPrinted(t *testing.T) {
	const noise = "a\x1b[2J\u009b\x07\x7fz"
	for _, input := range []string{
		"4k3/8/8/8/8/8/8/4K2R w K - id \"" + noise + "\";\n4k3/" + noise + " w\n",
		"[White \"" + noise + "\"]\n\n1. e4 {" + noise + "} *\n\n[White \"b\"]\n\n1. e4 " + noise + " *\n",
	} {
		for _, command := range []string{
			"convert - --to epd", "convert - --to pgn", "analyze - --depth 1", "analyze - --depth 1 --json", "analyze - --depth 1 -o -",
		} {
			_, out, errOut := runOn(input, strings.Fields(command)...)
			if out == "" || strings.ContainsFunc(out+errOut, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Errorf("%s: %q, %q", command, out, errOut)
			}
		}
	}
}
