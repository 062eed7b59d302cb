//go:build !((linux || darwin) && (amd64 || arm64) && !static)

package verilator

import "errors"

var errUnsupported = errors.New("this build cannot load a simulator: device rtl needs Linux (or WSL) or macOS, " +
	"on amd64 or arm64, and a build without the tag static")

func load(string) (library, error) { return library{}, errUnsupported }

func call(uintptr, []uintptr) uintptr { return 0 }
