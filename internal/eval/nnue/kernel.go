package nnue

// A kernel is one way to do the arithmetic. All wrap around alike on overflow.
type kernel uint8

const (
	portable kernel = iota
	avx2
	avx512
	vnni // AVX-512 with its byte dot product
	neon
)

func (k kernel) String() string {
	return [...]string{"portable", "avx2", "avx512", "avx512-vnni", "neon"}[k]
}

// changePortable sets dst to src plus the first added of the rows, less the others.
// A row is its offset in table.
func changePortable(dst, src, table []int16, rows []uint32, added int) {
	src = src[:len(dst)]
	if added == 1 && len(rows) == 2 { // most moves, in one pass
		plus, minus := table[rows[0]:][:len(dst)], table[rows[1]:][:len(dst)]
		for i := range dst {
			dst[i] = src[i] + plus[i] - minus[i]
		}
		return
	}
	copy(dst, src)
	for r, offset := range rows {
		sign := int16(1)
		if r >= added {
			sign = -1
		}
		for i, weight := range table[offset:][:len(dst)] {
			dst[i] += sign * weight
		}
	}
}

// screluPortable returns the sum of weight × clipped² over both sides.
func screluPortable(us, them, weights []int16) (sum int32) {
	for _, side := range [...][]int16{us, them} {
		for i, weight := range weights[:len(side)] {
			clipped := min(max(side[i], 0), HiddenOne)
			sum += int32(clipped*weight) * int32(clipped)
		}
		weights = weights[len(side):]
	}
	return sum
}

// densePortable returns the output of the three layers, without the last bias.
func densePortable(us, them []int16, weights []int8, tail *Tail) int32 {
	l1, half := tail.L1Biases, len(us)/2
	for side, accumulator := range [...][]int16{us, them} {
		for i, a := range accumulator[:half] {
			b := accumulator[half+i]
			if a <= 0 || b <= 0 {
				continue
			}
			product := (int32(min(a, HiddenOne))*int32(min(b, HiddenOne)) + PairDivisor/2) / PairDivisor
			column := weights[L1Index(side*half+i, 0):][:4*L1Size-3]
			for j := range l1 {
				l1[j] += product * int32(column[4*j])
			}
		}
	}
	l2 := tail.L2Biases
	for i, x := range l1 {
		x = min(max(x, 0), DenseOne)
		for j, w := range &tail.L2Weights[i] {
			l2[j] += x*int32(w[0]) + x*x>>denseShift*int32(w[1])
		}
	}
	return tail.lastLayer(&l2)
}

func (t *Tail) lastLayer(l2 *[L2Size]int32) (sum int32) {
	for i, x := range l2 {
		sum += min(max(x>>denseWeightShift, 0), DenseOne) * t.L3Weights[i]
	}
	return sum
}
