//go:build !amd64 || purego

package network

func change(dst, src, plus, minus *Accumulator) { changePortable(dst, src, plus, minus) }

func output(us, them *Accumulator, ours, theirs *[Pairs]int16) int32 {
	return outputPortable(us, them, ours, theirs)
}
