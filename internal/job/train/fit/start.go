package fit

import "github.com/gatechess/gatechess/internal/eval/nnue"

// startFrom gives the model the weights of a network of its shape. It undoes quantise.
func (m *model) startFrom(n *nnue.Network) {
	for t := range m.tiles() {
		row := func(row int) []int16 { return n.Rows[row*m.Hidden+t*tile:][:tile] }
		unround(m.weights[m.shared(t, nnue.Features):], row(m.BiasRow()), nnue.HiddenOne)
		for feature := range nnue.Features {
			rows := m.weights[m.shared(t, feature):][:m.rowsPerFeature()*tile]
			own := rows[len(rows)-m.KingBuckets*tile:]
			for bucket := range m.KingBuckets {
				unround(own[bucket*tile:], row(bucket*nnue.Features+feature), nnue.HiddenOne)
			}
			if m.KingBuckets > 1 {
				factorise(rows[:tile], own)
			}
		}
	}
	heads := m.weights[m.transformerSize():]
	unround(heads, n.OutputWeights, nnue.OutputOne)
	unround(heads[m.lastBias(0):], n.OutputBiases, nnue.HiddenOne*nnue.OutputOne)
	for output, from := range n.Tails {
		head, count := heads[m.head(output):], m.Hidden*nnue.L1Size
		for i := range count {
			head[i] = float32(n.L1Weights[output*count+nnue.L1Index(i/nnue.L1Size, i%nnue.L1Size)]) / float32(nnue.L1WeightOne)
		}
		tail := head[count:]
		unround(tail[l1Biases:], from.L1Biases[:], nnue.DenseOne)
		for i := range l2Biases - l2Weights {
			input := i / nnue.L2Size
			tail[l2Weights+i] = float32(from.L2Weights[input%nnue.L1Size][i%nnue.L2Size][input/nnue.L1Size]) / nnue.DenseWeightOne
		}
		unround(tail[l2Biases:], from.L2Biases[:], sumOne)
		unround(tail[l3Weights:], from.L3Weights[:], nnue.DenseWeightOne)
		heads[m.lastBias(output)] = float32(from.L3Bias) / sumOne
	}
}

func unround[T int16 | int32](to []float32, from []T, one float32) {
	for i, w := range from {
		to[i] = float32(w) / one
	}
}

// factorise moves the middle of the buckets' rows into the shared row. The optimiser clips
// each part, and halfway between the extremes leaves no bucket's part beyond that limit.
func factorise(shared, buckets []float32) {
	for i := range shared {
		least, most := buckets[i], buckets[i]
		for at := i; at < len(buckets); at += tile {
			least, most = min(least, buckets[at]), max(most, buckets[at])
		}
		shared[i] = (least + most) / 2
		for at := i; at < len(buckets); at += tile {
			buckets[at] -= shared[i]
		}
	}
}
