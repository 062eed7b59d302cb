//go:build unix

package file

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// TryLock takes a lock that ends with the file's descriptor, so a killed run leaves none.
func TryLock(file *os.File) (bool, error) {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) {
		return false, nil
	}
	return err == nil, err
}
