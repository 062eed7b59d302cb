package memory

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// UseHugePages asks for huge pages, which spare a large table most of its TLB misses.
func UseHugePages[T any](table []T) {
	const hugePage = 2 << 20
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), len(table)*int(unsafe.Sizeof(table[0])))
	if len(bytes) >= hugePage {
		toPage := -uintptr(unsafe.Pointer(&bytes[0])) % uintptr(os.Getpagesize())
		_ = unix.Madvise(bytes[toPage:], unix.MADV_HUGEPAGE) // it is only a hint
	}
}
