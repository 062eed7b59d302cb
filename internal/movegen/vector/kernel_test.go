package vector

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// Unrelated boards share each register, so nothing may leak between lanes.
func TestKernelsAgreeWithTwin(t *testing.T) {
	positions := testPositions(4, 4000)
	in, out := new(batch), new(planes)
	for group := range slices.Chunk(positions, layout.MaxLanes) {
		var c castling
		in.reset()
		for i := range group {
			b := NewBoard(&group[i])
			in.add(&b)
			if b.rights&layout.Rank1 != 0 {
				c.set(&b)
			}
		}
		wantSets, wantChildren := runKernel(kernels[len(kernels)-1], in, &c, out)
		for _, k := range kernels {
			if got, want := k.count(&in.planes, in.n, &c), countPortable(&in.planes, in.n, &c); got != want {
				t.Fatalf("%s counts %d moves, not %d, in %v", k.name, got, want, group)
			}
			sets, children := runKernel(k, in, &c, out)
			if sets != wantSets {
				t.Fatalf("%s in %v:\nfinds %x\nnot   %x", k.name, group, sets, wantSets)
			}
			if !slices.Equal(children, wantChildren) {
				t.Fatalf("%s makes other children in %v", k.name, group)
			}
		}
	}
}

func runKernel(k kernel, in *batch, c *castling, out *planes) (sets [layout.MaxLanes]moves, children []Board) {
	n := 0
	for first := 0; first < in.n; first += k.lanes {
		var m laneMoves
		k.find(&in.planes, first, c, &m)
		for lane := range k.lanes {
			for set := range m {
				sets[first+lane][set] = m[set][lane]
			}
		}
		n = k.expand(&in.planes, first, &m, out, n)
	}
	children = make([]Board, n)
	for i := range children {
		out.get(i, &children[i])
	}
	return sets, canonical(children)
}

// The test runs itself again, because features are read when a program starts.
func TestGODEBUGChoosesKernel(t *testing.T) {
	const variable = "VECTOR_TEST_KERNEL"
	if want := os.Getenv(variable); want != "" {
		if Kernel() != want {
			t.Errorf("the kernel is %s, not %s", Kernel(), want)
		}
		return
	}
	for feature, want := range map[string]string{
		"avx512vpopcntdq": "avx512bw", "avx512f": "avx2", "avx512bw": "avx2", "avx2": "portable", "all": "portable",
	} {
		if !slices.ContainsFunc(kernels, func(k kernel) bool { return k.name == want }) || len(kernels) == 1 {
			continue
		}
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "GODEBUG=cpu."+feature+"=off", variable+"="+want)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("with %s off: %v: %s", feature, err, strings.TrimSpace(string(output)))
		}
	}
}
