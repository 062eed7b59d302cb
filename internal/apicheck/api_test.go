package apicheck

import (
	"flag"
	"go/importer"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module  = "github.com/gatechess/gatechess/"
	listing = "api.txt"
)

var (
	public = []string{"chess", "chess/epd", "chess/pgn", "chess/polyglot", "engine"}
	record = flag.Bool("record", false, "add what is new to "+listing)
)

func TestPublicAPI(t *testing.T) {
	text, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	promised, current := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), currentAPI(t)
	for _, line := range without(promised, current) {
		t.Errorf("removed or changed, which breaks the programs that use it:\n\t%s", line)
	}
	for _, line := range current {
		if strings.Contains(line, "/internal/") {
			t.Errorf("names a type that other modules cannot:\n\t%s", line)
		}
	}
	switch added := without(current, promised); {
	case t.Failed() || len(added) == 0:
	case *record:
		if err := os.WriteFile(listing, []byte(strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("new in the public API:\n\t%s\nTo promise that for ever, run `go test ./internal/apicheck -record` and commit %s.",
			strings.Join(added, "\n\t"), listing)
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// currentAPI describes the public packages from the compiler's export data.
func currentAPI(t *testing.T) (lines []string) {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}")
	for _, name := range public {
		cmd.Args = append(cmd.Args, module+name)
		// The test cache sees only what this process reads, and would miss a change.
		if _, err := os.ReadDir(filepath.Join("..", "..", name)); err != nil {
			t.Fatal(err)
		}
	}
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &complaints)
	}
	for i, file := range strings.Split(strings.TrimSpace(string(out)), "\n") {
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(module + public[i])
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, describe(pkg)...)
	}
	slices.Sort(lines)
	return lines
}
