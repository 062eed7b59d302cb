//go:build !purego

package vector

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out kernel_amd64.s

func vectorKernels() (usable []kernel) {
	x := &cpu.X86
	avx2 := x.HasAVX && x.HasAVX2 && x.HasPOPCNT
	avx512 := avx2 && x.HasAVX512 && x.HasAVX512F && x.HasAVX512BW
	if avx512 && x.HasAVX512VPOPCNTDQ {
		usable = append(usable, kernel{"avx512", 8, countAVX512, findAVX512, expandAVX512})
	}
	if avx512 {
		usable = append(usable, kernel{"avx512bw", 8, countAVX512BW, findAVX512, expandAVX512})
	}
	if avx2 {
		usable = append(usable, kernel{"avx2", 4, countAVX2, findAVX2, expandAVX2})
	}
	return usable
}

//go:noescape
func countAVX512(boards *planes, n int, c *castling) uint64

//go:noescape
func countAVX512BW(boards *planes, n int, c *castling) uint64

//go:noescape
func countAVX2(boards *planes, n int, c *castling) uint64

//go:noescape
func findAVX512(boards *planes, first int, c *castling, m *laneMoves)

//go:noescape
func findAVX2(boards *planes, first int, c *castling, m *laneMoves)

//go:noescape
func expandAVX512(boards *planes, first int, m *laneMoves, out *planes, n int) int

//go:noescape
func expandAVX2(boards *planes, first int, m *laneMoves, out *planes, n int) int
