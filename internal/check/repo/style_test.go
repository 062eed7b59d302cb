package repo

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

func TestNoHeaderHidesASideEffect(t *testing.T) {
	positions, files := goFiles(t)
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			var init ast.Stmt
			var tests []ast.Expr
			switch s := n.(type) {
			case *ast.IfStmt:
				init, tests = s.Init, []ast.Expr{s.Cond}
			case *ast.SwitchStmt:
				init, tests = s.Init, []ast.Expr{s.Tag}
				for _, clause := range s.Body.List {
					tests = append(tests, clause.(*ast.CaseClause).List...)
				}
			}
			if init != nil && !servesTheTest(init, tests) {
				t.Errorf("%v: put this statement on a line of its own", positions.Position(init.Pos()))
			}
			return true
		})
	}
}

// servesTheTest reports whether a statement declares variables, or stores a result that is then tested.
func servesTheTest(init ast.Stmt, tests []ast.Expr) bool {
	assign, ok := init.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Rhs) > 1 {
		return ok && assign.Tok == token.DEFINE
	}
	tested := false
	for _, test := range slices.DeleteFunc(tests, func(e ast.Expr) bool { return e == nil }) {
		for n := range ast.Preorder(test) {
			e, isExpr := n.(ast.Expr)
			tested = tested || isExpr && slices.ContainsFunc(assign.Lhs, func(stored ast.Expr) bool { return types.ExprString(stored) == types.ExprString(e) })
		}
	}
	return tested
}
