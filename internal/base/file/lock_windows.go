package file

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// TryLock takes a lock that ends with the file's handle, so a killed run leaves none.
func TryLock(file *os.File) (bool, error) {
	// A locked byte cannot be read by others, so it is one far beyond the end.
	at := windows.Overlapped{OffsetHigh: 1 << 30}
	err := windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &at)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}
