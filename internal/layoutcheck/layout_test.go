package layoutcheck

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root, module = "../..", "github.com/gatechess/gatechess/"

// rows gives each folder of the layout table its row. Only a row's first name is a whole path.
func rows(t *testing.T) map[string]int {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(text), "| Folder | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	row, name := map[string]int{}, regexp.MustCompile("`([^`]+)`")
	for i, line := range strings.Split(table, "\n") {
		last := ""
		for _, found := range name.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
			tries := []string{path.Join(path.Dir(last), found[1]), found[1], "internal/" + found[1]}
			at := slices.IndexFunc(tries, func(folder string) bool {
				info, err := os.Stat(filepath.Join(root, folder))
				return err == nil && info.IsDir()
			})
			if at < 0 {
				t.Fatalf("the table names %s, which is no folder", found[1])
			}
			last, row[tries[at]] = tries[at], i
		}
	}
	return row
}

func TestImportsPointDown(t *testing.T) {
	row := rows(t)
	rowOf := func(pkg string) int {
		for folder := pkg; folder != "."; folder = path.Dir(folder) {
			if i, ok := row[folder]; ok {
				return i
			}
		}
		t.Fatalf("%s is not in the table", pkg)
		return 0
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		pkg := strings.TrimPrefix(words[0], module)
		own := rowOf(pkg)
		// The test cache sees only what this process reads, and would miss a new import.
		if _, err := os.ReadDir(filepath.Join(root, pkg)); err != nil {
			t.Fatal(err)
		}
		for _, word := range words[1:] {
			if imported, ours := strings.CutPrefix(word, module); ours && rowOf(imported) < own {
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			}
		}
	}
}
