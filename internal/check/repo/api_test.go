package repo

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// The export data of each package that the last release had, under its name.
const releaseAPI = "testdata/release"

var record = flag.String("record", "", "record the API of the checkout in this `folder` as the release's")

func TestPublicAPI(t *testing.T) {
	if *record != "" {
		positions, api := loadPublic(t, *record)
		for _, p := range api {
			var data bytes.Buffer
			must(t, gcexportdata.Write(&data, positions, p))
			must(t, os.WriteFile(filepath.Join(releaseAPI, p.Name()), data.Bytes(), 0o644))
		}
	}
	_, current := loadPublic(t, root)
	entries, err := os.ReadDir(releaseAPI)
	must(t, err)
	for _, entry := range entries {
		i := slices.IndexFunc(current, func(p *types.Package) bool { return p.Name() == entry.Name() })
		if i < 0 {
			t.Fatalf("the release's package %s is gone", entry.Name())
		}
		data, err := os.ReadFile(filepath.Join(releaseAPI, entry.Name()))
		must(t, err)
		released, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, current[i].Path())
		must(t, err)
		for _, change := range apidiff.Changes(released, current[i]).Changes {
			if !change.Compatible {
				t.Errorf("this breaks programs that use the release's %s: %s", entry.Name(), change.Message)
			}
		}
	}
	for _, p := range current {
		for _, name := range p.Scope().Names() {
			checkNameable(t, p.Scope().Lookup(name))
		}
	}
}

// checkNameable fails if an exported object, or one of its fields or methods, has a type that
// other modules cannot name.
func checkNameable(t *testing.T, o types.Object) {
	if !o.Exported() {
		return
	}
	if strings.Contains(o.Type().String(), "/internal/") {
		t.Errorf("%v names an internal type", o)
	}
	named, ok := o.Type().(*types.Named)
	if _, isType := o.(*types.TypeName); !ok || !isType {
		return
	}
	for method := range named.Methods() {
		checkNameable(t, method)
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			checkNameable(t, field)
		}
	}
}

func loadPublic(t *testing.T, dir string) (*token.FileSet, []*types.Package) {
	goFiles(t) // the test cache sees only what this process reads
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir, Fset: token.NewFileSet(), BuildFlags: []string{"-trimpath"}}
	loaded, err := packages.Load(config, module+"/chess/...", module+"/engine")
	must(t, err)
	var public []*types.Package
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		if !strings.Contains(p.PkgPath, "/internal/") {
			public = append(public, p.Types)
		}
	}
	return config.Fset, public
}
