package apicheck

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// describe returns a line for each thing in pkg that a program can rely on. What may be
// added to, such as a struct's fields, has a line each; an interface has one for all.
func describe(pkg *types.Package) (lines []string) {
	spell := func(t types.Type) string {
		return types.TypeString(anonymous(t), func(other *types.Package) string {
			if other == pkg {
				return ""
			}
			if strings.Contains(other.Path(), "/internal/") {
				return other.Path()
			}
			return other.Name()
		})
	}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		add := func(format string, args ...any) {
			lines = append(lines, pkg.Name()+"."+name+fmt.Sprintf(format, args...))
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(" const %s = %s", spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			add(" var %s", spell(object.Type()))
		case *types.Func:
			add(" %s", spell(object.Type()))
		case *types.TypeName:
			if object.IsAlias() {
				add(" type = %s", spell(types.Unalias(object.Type())))
			} else {
				describeType(object.Type(), spell, add)
			}
		}
	}
	return lines
}

func describeType(t types.Type, spell func(types.Type) string, add func(string, ...any)) {
	byValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	switch under := t.Underlying().(type) {
	case *types.Struct:
		add(" type struct")
		// A struct that is used only by pointer must stay free to hold anything.
		if types.Comparable(t) && (byValue.Len() > 0 || all.Len() == 0) {
			add(" comparable")
		}
		for field := range under.Fields() {
			if field.Exported() {
				add(".%s field %s", field.Name(), spell(field.Type()))
			}
		}
	case *types.Interface:
		var methods []string
		for method := range under.Methods() {
			if method.Exported() {
				methods = append(methods, method.Name()+" "+spell(method.Type()))
			} else {
				methods = append(methods, "unexported")
			}
		}
		add(" type interface{%s}", strings.Join(slices.Compact(methods), "; "))
	default:
		add(" type %s", spell(under))
	}
	for selection := range all.Methods() {
		method, receiver := selection.Obj(), "pointer"
		if !method.Exported() {
			continue
		}
		if byValue.Lookup(nil, method.Name()) != nil {
			receiver = "value"
		}
		add(".%s %s method %s", method.Name(), receiver, spell(method.Type()))
	}
}

// anonymous drops the names of a function's parameters and results, which are free to change.
func anonymous(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok || signature.TypeParams() != nil {
		return t
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", anonymous(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
}

func TestOnlyBreakingChangesLoseALine(t *testing.T) {
	const released = `package p
		const C uint8 = 1
		var V error
		type I interface{ M() }
		type S struct{ A int; hidden int }
		func (S) Get(from int) (n int) { return 0 }
		type Handle struct{ fd int }
		func (*Handle) Close() {}
		func F(rest ...string) {}`
	lines := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return describe(pkg)
	}
	for _, change := range []struct {
		from, to string
		breaks   bool
	}{
		{"= 1", "= 2", true},
		{"V error", "V any", true},
		{"M()", "M(); N()", true},
		{"A int", "A uint", true},
		{"hidden int", "hidden []int", true},
		{"(S) Get", "(*S) Get", true},
		{"Get", "get", true},
		{"...string", "[]string", true},
		{"A int", "B string; A int", false},
		{"hidden int", "other string", false},
		{"fd int", "fds []int", false},
		{"(from int) (n int)", "(start int) int", false},
		{"func F", "func (*S) Put() {}; func F", false},
	} {
		before, after := lines(released), lines(strings.Replace(released, change.from, change.to, 1))
		if lost := without(before, after); (len(lost) > 0) != change.breaks {
			t.Errorf("%q to %q loses %q", change.from, change.to, lost)
		}
	}
}
