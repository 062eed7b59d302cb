package serial

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// serialInfo has room for the kernel's struct serial_struct.
type serialInfo struct {
	_     [4]int32
	flags int32
	_     [8]uint64
}

const asyncLowLatency = 1 << 13

// askForLowLatency has an FTDI adaptor pass a reply on after 1 ms, not 16. A port that refuses works all the same.
func askForLowLatency(port *os.File) {
	setLowLatency(func(request uintptr, info *serialInfo) bool {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, port.Fd(), request, uintptr(unsafe.Pointer(info)))
		return errno == 0
	})
}

func setLowLatency(ioctl func(request uintptr, info *serialInfo) bool) {
	var info serialInfo
	if ioctl(unix.TIOCGSERIAL, &info) {
		info.flags |= asyncLowLatency
		ioctl(unix.TIOCSSERIAL, &info)
	}
}
