//go:build unix

package mmap

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var (
	uioClass    = "/sys/class/uio"
	uioName     = regexp.MustCompile(`^uio\d+$`)
	pciResource = regexp.MustCompile(`^resource\d(_wc)?$`)
)

// locate readies the device, and returns the offset for mmap and where the chip lies from there.
func locate(name string, offset int64) (from, start int64, err error) {
	path, err := filepath.EvalSymlinks(name)
	if base := filepath.Base(path); err == nil && uioName.MatchString(base) {
		// For UIO the offset of mmap picks a mapping, so the first is mapped from its start.
		folder := filepath.Join(uioClass, base, "maps", "map0")
		skip, err1 := readNumber(filepath.Join(folder, "offset"))
		length, err2 := readNumber(filepath.Join(folder, "size"))
		if err = errors.Join(err1, err2); err == nil && length-size < offset {
			err = fmt.Errorf("its first mapping has %d bytes, and the chip needs %d from byte %d", length, size, offset)
		}
		return 0, skip + offset, err
	} else if err == nil && pciResource.MatchString(base) {
		err = enable(filepath.Join(filepath.Dir(path), "enable"))
	}
	start = offset % int64(os.Getpagesize())
	return offset - start, start, err
}

// enable has a PCI device answer at its memory, unless it does already. The file counts its users.
func enable(path string) error {
	users, err := readNumber(path)
	if err == nil && users == 0 {
		err = os.WriteFile(path, []byte("1"), 0)
	}
	if err != nil {
		return fmt.Errorf("the PCI device cannot be enabled: %w", err)
	}
	return nil
}

func readNumber(path string) (int64, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(strings.TrimSpace(string(text)), 0, 64)
}
