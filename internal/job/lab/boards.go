package lab

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"
	"unsafe"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/lab/mailbox"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/ccr"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// nanoseconds times a job: the best of three runs, each of enough calls for the clock to see.
func nanoseconds(r *run, job func()) float64 {
	best, calls := math.Inf(1), 1
	for runs := 0; runs < 3; {
		start := time.Now()
		for range calls {
			job()
		}
		if spent := time.Since(start); spent < size(r, 10*time.Millisecond, time.Millisecond/2) {
			calls *= 4
		} else {
			best, runs = min(best, float64(spent)/float64(calls)), runs+1
		}
	}
	return best
}

// boardTimes are nanoseconds on one kind of board.
type boardTimes struct {
	copying, attacks, node, conversion float64
	nodes                              uint64
}

// timeCopy copies between two stacks, so that no copy waits for the one before.
func timeCopy[P any](r *run, p P) float64 {
	from, to := [16]P{p}, new([16]P)
	return nanoseconds(r, func() {
		for i := range from {
			to[len(to)-1-i] = from[i] // backward, or it would be one large copy
		}
	}) / float64(len(from))
}

func timePerft(ctx context.Context, r *run, g movegen.Generator, p *chess.Position, depth int, t *boardTimes) (err error) {
	t.node = nanoseconds(r, func() {
		var result perft.Result
		result, err = perft.Walk(ctx, g, p, depth)
		t.nodes = result.Nodes
	})
	return err
}

func attacksByBitboards(p *chess.Position, table *[8]chess.Bitboard) {
	*table = [8]chess.Bitboard{}
	for men, occupied := p.ByColor(p.Turn()), p.Occupied(); men != 0; men &= men - 1 {
		switch s := men.First(); p.PieceAt(s).Type() {
		case chess.Pawn:
			table[chess.Pawn] |= chess.PawnAttacks(p.Turn(), s)
		case chess.Knight:
			table[chess.Knight] |= chess.KnightAttacks(s)
		case chess.Bishop:
			table[chess.Bishop] |= chess.BishopAttacks(s, occupied)
		case chess.Rook:
			table[chess.Rook] |= chess.RookAttacks(s, occupied)
		case chess.Queen:
			table[chess.Queen] |= chess.BishopAttacks(s, occupied) | chess.RookAttacks(s, occupied)
		default:
			table[chess.King] |= chess.KingAttacks(s)
		}
	}
}

func boards(r *run) error {
	const compact, array, bitboards = 0, 1, 2
	names, depth := []string{"compact", "array", "bitboards"}, size(r, 4, 2)
	times, err := grid(r, len(names), r.Set.Positions, func(ctx context.Context, kind int, position *Position) (t boardTimes, err error) {
		switch p := &position.Position; kind {
		case compact:
			words, table, converted := ccr.Words(p.Packed()), new(ccr.Words), new([16]chess.Bitboard)
			t.copying, t.attacks = timeCopy(r, ccr.Pack(p)), nanoseconds(r, func() { words.Attacks(p.Turn(), table) })
			t.conversion = nanoseconds(r, func() { words.Bitboards(converted) })
			err = timePerft(ctx, r, ccr.New(), p, depth, &t)
		case array:
			b, table, queues := mailbox.New(p), new(mailbox.Cells), make([]movegen.Queue, depth)
			t.copying, t.attacks = timeCopy(r, b), nanoseconds(r, func() { b.Attacks(table) })
			t.node = nanoseconds(r, func() { t.nodes = b.Perft(queues) })
		case bitboards:
			table := new([8]chess.Bitboard)
			t.copying, t.attacks = timeCopy(r, *p), nanoseconds(r, func() { attacksByBitboards(p, table) })
			err = timePerft(ctx, r, movelist.New(), p, depth, &t)
		}
		t.node /= float64(t.nodes)
		return t, err
	})
	if err != nil {
		return err
	}
	for i, p := range r.Set.Positions {
		if n := times[bitboards][i].nodes; times[compact][i].nodes != n || times[array][i].nodes != n {
			return fmt.Errorf("the boards disagree on the perft of %v", p.Position)
		}
	}
	r.note("This is a build for %s, all in Go; the paper's was in 32-bit assembly. Build with GOARCH=386 to try its claim about 32 bits.", runtime.GOARCH)
	r.note("The array is 12×12 bytes. The bitboards are the library's position, which also keeps a byte for each square and a hash, with magic attack tables.")
	r.note("Perft goes to depth %d, sorts each list and makes every move. The compact board tests a move with its attack table, as the paper does; the others look outward from the king.", depth)
	sizes := r.table("What a move copies", Counted)
	for kind, bytes := range []uintptr{unsafe.Sizeof(ccr.Position{}), unsafe.Sizeof(mailbox.Position{}), unsafe.Sizeof(chess.Position{})} {
		sizes.add(names[kind]+": size", "bytes", float64(bytes))
	}
	table := r.table("The time of each job", Timed)
	mean := func(kind int, of func(boardTimes) float64) formula {
		return func(s scope) float64 { return sum(s, times[kind], of) / float64(s.to-s.from) }
	}
	picture := chart.Chart{
		Name: "boards", Title: "Three boards in Go, on " + runtime.GOARCH, Categories: []string{"copy a position", "all attacks of a side", "a node of perft"},
		X: chart.Axis{Label: "Nanoseconds (log scale), with the range over the positions", Log: true},
	}
	for kind, name := range names {
		picture.Series = append(picture.Series, dots(name, kind, []*Row{
			table.over(name+": copy", "ns", mean(kind, func(t boardTimes) float64 { return t.copying })),
			table.over(name+": attacks", "ns", mean(kind, func(t boardTimes) float64 { return t.attacks })),
			table.over(name+": perft node", "ns", mean(kind, func(t boardTimes) float64 { return t.node })),
		}))
	}
	table.over("compact: conversion to bitboards", "ns", mean(compact, func(t boardTimes) float64 { return t.conversion }))
	r.Charts = append(r.Charts, picture)
	return nil
}
