//go:build (linux || darwin) && (amd64 || arm64) && !static

package verilator

import (
	"errors"

	"github.com/ebitengine/purego"
)

var errUnsupported error

func load(path string) (lib library, err error) {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return lib, err
	}
	var errs [4]error
	lib.open, errs[0] = purego.Dlsym(handle, "simulator_open")
	lib.run, errs[1] = purego.Dlsym(handle, "simulator_run")
	lib.close, errs[2] = purego.Dlsym(handle, "simulator_close")
	lib.waves, errs[3] = purego.Dlsym(handle, "simulator_waves")
	return lib, errors.Join(errs[:]...)
}

// call takes its arguments in a slice that the caller keeps, so as not to allocate.
func call(function uintptr, args []uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
