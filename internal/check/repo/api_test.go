package repo

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const releaseAPI = "testdata/release.api"

var record = flag.String("record", "", "record the API of the checkout in this `folder` as the release's")

func TestPublicAPI(t *testing.T) {
	if *record != "" {
		var data bytes.Buffer
		files, api := loadPublic(t, *record)
		must(t, gcexportdata.WriteBundle(&data, files, api))
		must(t, os.WriteFile(releaseAPI, data.Bytes(), 0o644))
	}
	data, err := os.ReadFile(releaseAPI)
	must(t, err)
	released, err := gcexportdata.ReadBundle(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{})
	must(t, err)
	_, current := loadPublic(t, root)
	for _, change := range apidiff.ModuleChanges(&apidiff.Module{Path: module, Packages: released}, &apidiff.Module{Path: module, Packages: current}).Changes {
		if !change.Compatible {
			t.Errorf("this breaks programs that use the release: %s", change.Message)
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
