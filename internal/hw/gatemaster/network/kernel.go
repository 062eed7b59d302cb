package network

func changePortable(dst, src, plus, minus *Accumulator) {
	for i := range dst {
		dst[i] = src[i] + plus[i] - minus[i]
	}
}

func outputPortable(us, them *Accumulator, ours, theirs *[Pairs]int16) (sum int32) {
	clip := func(v int16) int32 { return int32(min(max(v, 0), One)) }
	for i := range Pairs {
		sum += clip(us[i])*clip(us[Pairs+i])*int32(ours[i]) + clip(them[i])*clip(them[Pairs+i])*int32(theirs[i])
	}
	return sum
}
