package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// A tally is the result of a file of test positions.
type tally struct {
	Solved int
	Missed []string
}

func tacticsTable(b *bench) error {
	const moveTime = "200ms"
	file, err := digest(b.tactics)
	if err != nil {
		return err
	}
	t, err := remembered(b, "tactics-"+file, func() (tally, error) {
		analyses, err := results[analysis](b, "", "analyze", b.tactics, "--movetime", moveTime, "--set", fmt.Sprint("hash=", hashMegabytes))
		return countSolved(analyses), err
	})
	if err != nil {
		return err
	}
	header("Tactics, "+moveTime+" a position", "Solved", "Missed")
	fmt.Printf("| %s | %d of %d | %s |\n", filepath.Base(b.tactics), t.Solved, t.Solved+len(t.Missed), strings.Join(t.Missed, ", "))
	return nil
}

// An analysis is a JSON line of analyze.
type analysis struct {
	ID     string
	Line   int
	Solved *bool // nil for a position without bm or am, which is no test
}

func countSolved(analyses []analysis) (t tally) {
	for _, a := range analyses {
		switch {
		case a.Solved == nil:
		case *a.Solved:
			t.Solved++
		default:
			t.Missed = append(t.Missed, cmp.Or(a.ID, fmt.Sprint("line ", a.Line)))
		}
	}
	return t
}
