package nnue

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

func TestFiles(t *testing.T) {
	n := randomNetwork(threeLayers, 100)
	file := n.Encode()
	if again, err := decode(file); err != nil || !reflect.DeepEqual(again, n) {
		t.Fatalf("a network does not come back: %v", err)
	}
	damaged := func(at int, to byte) []byte { return slices.Concat(file[:at], []byte{to}, file[at+1:]) }
	body := func(data []byte) []byte { return data[len(format.Header()) : len(data)-4] }
	changed := func(at int, to byte) []byte { return format.Encode(body(damaged(at, to))) }
	for cause, bad := range map[string][]byte{
		"not a gatechess network": []byte("\x20\x2f\xf3\x7a"),
		"cut short":               file[:9],
		"format version 3":        damaged(6, 3),
		"12289 inputs":            changed(8, 1),
		"hidden size is 385":      changed(12, 129),
		"2 king buckets":          changed(9, 6),
		"2 layers":                changed(20, 2),
		"0 outputs":               changed(16, 0),
		"and needs":               format.Encode(body(file[:len(file)-1])),
		"checksum":                damaged(1000, ^file[1000]),
	} {
		if _, err := decode(bad); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// version1 is the network in testdata/version1.nnue.gz. Its weights repeat, so that it packs well.
func version1() *Network {
	n := New(Shape{KingBuckets: 1, Hidden: 128, Layers: 1, Outputs: 8})
	for i := range n.Rows {
		n.Rows[i] = int16(i%61 - 25)
	}
	for i := range n.OutputWeights {
		n.OutputWeights[i] = int16(i%251 - 120)
	}
	for i := range n.OutputBiases {
		n.OutputBiases[i] = int32(70_000 - 20_000*i)
	}
	return n
}

// Users keep such files, so the sample is never written again: a new format gets a new one.
func TestVersion1StillOpensAndScoresTheSame(t *testing.T) {
	file := testtool.Gunzip(t, "testdata/version1.nnue.gz")
	n, err := decode(file)
	if err != nil || !reflect.DeepEqual(n, version1()) {
		t.Fatalf("it has other weights, or the error %v", err)
	}
	// These follow from docs/training.md, for kings on both wings and several outputs.
	for fen, want := range map[string]int{
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w": 5985,
		"2r2rk1/1p2bpp1/p2p1n1p/4p3/4P3/1NP1BP2/PP4PP/2KR3R b":      4570,
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w":                         -115,
		"8/8/3k4/8/8/8/6Q1/7K b":                                    1283,
	} {
		if got := evaluate(n, best, reference.Position(fen)); got != want {
			t.Errorf("%s scores %d, want %d", fen, got, want)
		}
	}
}
