package lab

// A scope is the positions that a formula is worked out for: all of them, or one.
type scope struct{ from, to int }

// A formula makes a figure of results that are kept by position.
type formula func(scope) float64

// sum adds up something of each position's result.
func sum[T any](s scope, results []T, of func(T) float64) (total float64) {
	for _, result := range results[s.from:s.to] {
		total += of(result)
	}
	return total
}

// per is the ratio of two things in the same results.
func per[T any](results []T, of, by func(T) float64, scale float64) formula {
	return func(s scope) float64 { return scale * sum(s, results, of) / sum(s, results, by) }
}

// against is the ratio of the same thing in two sets of results.
func against[T any](results, base []T, of func(T) float64, scale float64) formula {
	return func(s scope) float64 { return scale * sum(s, results, of) / sum(s, base, of) }
}

// saved is the percentage by which results have less of something than base.
func saved[T any](results, base []T, of func(T) float64) formula {
	return func(s scope) float64 { return 100 * (1 - against(results, base, of, 1)(s)) }
}
