// Package apicheck is the test that keeps the public packages as they were released.
//
// The file api.txt has a line for each thing that a program may rely on. A line is never
// removed or changed. To record an addition, which is then promised for ever:
//
//	go test ./internal/apicheck -record
//
// Structs may gain fields, so the promise does not cover literals that leave out field names.
package apicheck
