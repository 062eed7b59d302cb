//go:build !unix

package mmap

import (
	"fmt"
	"runtime"
)

func mapFile(string, int64) (window, func() error, error) {
	return nil, nil, fmt.Errorf("the device mmap does not exist on %s: use serial", runtime.GOOS)
}
