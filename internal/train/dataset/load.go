package dataset

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/memory"
)

// Load reads whole files, which must hold at least the fewest records, and tells torn
// of each that is cut short.
func Load(paths []string, fewest int, torn func(string)) ([]Record, error) {
	counts, total := make([]int, len(paths)), 0
	for i, path := range paths {
		info, err := Stat(path)
		if err != nil {
			return nil, err
		}
		if info.Torn {
			torn(path)
		}
		counts[i], total = info.Records, total+info.Records
	}
	if total < fewest {
		return nil, fmt.Errorf("the data has %d positions, and training needs at least %d", total, fewest)
	}
	need := uint64(total) * recordSize >> 20
	if free, known := memory.FreeMegabytes(); known && need > free {
		return nil, fmt.Errorf("the data needs %d MB of memory, and %d MB are free", need, free)
	}
	records := make([]Record, total)
	rest := records
	for i, path := range paths {
		if err := Read(path, rest[:counts[i]]); err != nil {
			return nil, err
		}
		rest = rest[counts[i]:]
	}
	return records, nil
}
