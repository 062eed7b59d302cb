//go:build !purego

package network

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out kernel_amd64.s

var hasAVX2 = cpu.X86.HasAVX && cpu.X86.HasAVX2

func change(dst, src, plus, minus *Accumulator) {
	if hasAVX2 {
		changeAVX2(&dst[0], &src[0], &plus[0], &minus[0])
	} else {
		changePortable(dst, src, plus, minus)
	}
}

func output(us, them *Accumulator, ours, theirs *[Pairs]int16) int32 {
	if hasAVX2 {
		return outputAVX2(&us[0], &them[0], &ours[0], &theirs[0])
	}
	return outputPortable(us, them, ours, theirs)
}

//go:noescape
func changeAVX2(dst, src, plus, minus *int16)

//go:noescape
func outputAVX2(us, them, ours, theirs *int16) int32
