package serial

import (
	"encoding/binary"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestLowLatencyKeepsThePortsOtherFlags(t *testing.T) {
	const flagsAt, size = 16, 72 // of struct serial_struct
	var set uint32
	setLowLatency(func(request uintptr, info *serialInfo) bool {
		flags := unsafe.Slice((*byte)(unsafe.Pointer(info)), size)[flagsAt:]
		if request == unix.TIOCGSERIAL {
			binary.NativeEndian.PutUint32(flags, 0x40)
		} else {
			set = binary.NativeEndian.Uint32(flags)
		}
		return true
	})
	if set != 0x2040 || unsafe.Sizeof(serialInfo{}) < size {
		t.Errorf("the flags were set to %#x", set)
	}
}
