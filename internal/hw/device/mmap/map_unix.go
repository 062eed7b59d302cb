//go:build unix

package mmap

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

func mapFile(name string, offset int64) (words window, release func() error, err error) {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_SYNC, 0) // O_SYNC makes /dev/mem uncached
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		return nil, nil, pathErr.Err
	}
	var memory []byte
	from, start, err := locate(name, offset)
	if err = errors.Join(err, claim(file, offset)); err == nil {
		memory, err = unix.Mmap(int(file.Fd()), from, int(start)+size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	release = func() error { return errors.Join(unix.Munmap(memory), file.Close()) }
	return unsafe.Slice((*uint32)(unsafe.Pointer(&memory[start])), chip.Words), release, nil
}

// claim checks that the chip's bytes are there, and keeps other processes off them. A
// process opens one device at a time, so a lock that is the process's will do.
func claim(file *os.File, offset int64) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() && info.Size()-size < offset {
		return fmt.Errorf("it has %d bytes, and the chip needs %d from byte %d", info.Size(), size, offset)
	}
	err = unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK, Start: offset, Len: size})
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return errors.New("another program, or another engine of this match, is using it")
	}
	return nil // not every device has locks
}
