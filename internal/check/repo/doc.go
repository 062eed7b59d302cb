// Package repo has only tests, of the repository as a whole: that the public API keeps the last
// release's, that imports point down the list of areas, and that statements keep to one style.
//
// At each release, record its API with
//
//	go test ./internal/check/repo -run PublicAPI -record ../../..
package repo
