package network

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func random(rng *rand.Rand) *Network {
	n := new(Network)
	n.each(func(weight *int16, limit int16) { *weight = int16(rng.IntN(2*int(limit)+1)) - limit })
	return n
}

func TestTheKernelsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	n := random(rng)
	var fast, plain [2]Accumulator
	for i := range 2000 {
		plus, minus := &n.Rows[rng.IntN(Rows)], &n.Rows[rng.IntN(Rows)]
		if i%16 == 0 {
			fast, plain = [2]Accumulator{}, [2]Accumulator{}
		}
		change(&fast[i%2], &fast[i%2], plus, minus)
		changePortable(&plain[i%2], &plain[i%2], plus, minus)
		ours, theirs := &n.Outputs[i%Buckets][0], &n.Outputs[i%Buckets][1]
		if fast != plain || output(&fast[0], &fast[1], ours, theirs) != outputPortable(&plain[0], &plain[1], ours, theirs) {
			t.Fatalf("they differ at step %d", i)
		}
	}
}

func TestNoAccumulatorLeavesItsElevenBits(t *testing.T) {
	if most := (32 + 1) * MaxWeight; most >= 1<<10 {
		t.Errorf("32 men and the bias add up to %d", most)
	}
}

func TestBuckets(t *testing.T) {
	for fen, want := range map[string][2]uint8{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w": {0x8f, 0x8f},
		"4k3/pp3r2/8/8/8/8/P7/2B1K3 w":                  {0x52, 0xb1},
		"k7/8/8/8/8/1QQQQQQQ/1QQQQQQQ/1Q2K3 b":          {0xf0, 0x0f},
	} {
		p := reference.Position(fen)
		white, black := MaterialIn(&p, chess.White), MaterialIn(&p, chess.Black)
		if got := [2]uint8{Bucket(white, black), Bucket(black, white)}; got != want {
			t.Errorf("%s: %x, want %x", fen, got, want)
		}
	}
}

func TestTheColoursAndTheWingsAreAlike(t *testing.T) {
	n := random(rand.New(rand.NewPCG(2, 2)))
	want := reference.Position("6k1/1r3pp1/7p/2N5/8/1P4P1/P4PKP/3R4 w")
	for _, fen := range []string{"3r4/p4pkp/1p4p1/8/2n5/7P/1R3PP1/6K1 b", "1k6/1pp3r1/p7/5N2/8/1P4P1/PKP4P/4R3 w"} {
		if p := reference.Position(fen); n.Evaluate(&p) != n.Evaluate(&want) || n.Evaluate(&p) == 0 {
			t.Errorf("%s: %d, want %d", fen, n.Evaluate(&p), n.Evaluate(&want))
		}
	}
}

func TestTheChipsWordsHoldAllOfANetwork(t *testing.T) {
	n, copied := random(rand.New(rand.NewPCG(3, 3))), new(Network)
	for i := range RowSlices * Rows {
		copied.SetRowWord(i/Rows, i%Rows, n.RowWord(i/Rows, i%Rows))
	}
	for i := range OutputSlices * OutputRows {
		copied.SetOutputWord(i/OutputRows, i%OutputRows, n.OutputWord(i/OutputRows, i%OutputRows))
	}
	if *copied != *n {
		t.Error("the copy differs")
	}
}

func TestFiles(t *testing.T) {
	n := random(rand.New(rand.NewPCG(4, 4)))
	good, heavy := n.Encode(), *n
	heavy.Rows[BiasRow][5] = MaxWeight + 1
	flipped := slices.Clone(good)
	flipped[5000] ^= 1
	for _, c := range []struct {
		content []byte
		cause   string
	}{
		{good, ""}, {nil, "not a network for Gatemaster"}, {[]byte("1. e4 e5"), "not a network for Gatemaster"},
		{good[:len(good)/2], "damaged"}, {flipped, "damaged"}, {heavy.Encode(), "a weight of 32"}, {slices.Concat(good, []byte{0}), "damaged"},
	} {
		path := filepath.Join(t.TempDir(), "my network")
		if err := os.WriteFile(path, c.content, 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Load(path)
		if c.cause == "" && (err != nil || *got != *n) || c.cause != "" && (err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), path)) {
			t.Errorf("want %q, got %v", c.cause, err)
		}
	}
}
