package repo

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const root, module = "../../..", "github.com/gatechess/gatechess"

// layers are in the order of imports: a package imports from its own layer and those below.
var layers = []string{
	"cmd",
	"examples",
	"peers",
	"internal/app",
	"internal/job",
	"engine",
	"internal/search",
	"internal/hw",
	"rtl",
	"internal/eval",
	"internal/movegen",
	"internal/check",
	"chess/",
	"internal/base",
	"chess",
}

// behindEngine is what the applications reach only through package engine.
const behindEngine = "internal/search/machine"

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer string) bool {
		return folder == layer || strings.HasPrefix(folder, strings.TrimSuffix(layer, "/")+"/")
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// goFiles parses every Go file of the repository.
func goFiles(t *testing.T) (*token.FileSet, map[string]*ast.File) {
	positions, files, tree := token.NewFileSet(), map[string]*ast.File{}, os.DirFS(root)
	must(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (name[0] == '.' || name == "build" || name == "web"):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		if err == nil {
			files[name], err = parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatal("there is no Go file")
	}
	return positions, files
}

func TestImportsPointDown(t *testing.T) {
	_, files := goFiles(t)
	for name, file := range files {
		own := layerOf(path.Dir(name))
		if own < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module+"/")
			switch {
			case !ours || strings.HasSuffix(name, "_test.go"):
			case layerOf(imported) < own:
				t.Errorf("%s imports %s, which is above it", name, imported)
			case imported == behindEngine && own < layerOf("internal/job"):
				t.Errorf("%s imports %s: ask package engine instead", name, imported)
			}
		}
	}
}
