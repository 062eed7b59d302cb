// Package memory asks the system before a large allocation, because Go cannot
// recover from one that fails.
package memory

import (
	"fmt"
	"os"
	"strings"
)

// Check returns an error if a transposition table of that size would not fit.
func Check(megabytes int) error {
	if free, known := FreeMegabytes(); known && megabytes > 0 && uint64(megabytes) > free {
		return fmt.Errorf("a hash table of %d MB does not fit in the %d MB of memory that are free", megabytes, free)
	}
	return nil
}

// FreeMegabytes is what the process can still get, where the system says so (Linux).
func FreeMegabytes() (free uint64, known bool) {
	kilobytes, known := numberAfter("/proc/meminfo", "MemAvailable:")
	free = kilobytes >> 10
	// A container may have less than its host.
	if bytes, limited := numberAfter("/sys/fs/cgroup/memory.max", ""); limited {
		free = min(free, bytes>>20)
	}
	// So may a process, by ulimit -v.
	if bytes, limited := numberAfter("/proc/self/limits", "Max address space"); limited {
		const runtimeNeeds = 256 // Go takes address space in large pieces
		usedKilobytes, _ := numberAfter("/proc/self/status", "VmSize:")
		free = min(free, bytes>>20-min(usedKilobytes>>10+runtimeNeeds, bytes>>20))
	}
	return free, known
}

func numberAfter(path, label string) (n uint64, ok bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, false
	}
	_, rest, _ := strings.Cut(string(text), label)
	_, err = fmt.Sscan(rest, &n)
	return n, err == nil
}
