package verilator

import (
	"unsafe"

	"github.com/gatechess/gatechess/internal/base/file"
)

// A trace takes the waveforms from a simulator to their file.
type trace struct {
	file   *file.File
	buffer *[1 << 16]byte // on the heap, where it never moves
}

// OpenTraced is Open for a simulator that records every signal as a value change
// dump, with 10 ns to the cycle. The file appears when the simulator is closed.
func OpenTraced(d Design, path string) (*Simulator, error) {
	file, err := file.Create(path, file.Marked("a waveform", "$version"))
	if err != nil {
		return nil, err
	}
	d.traced = true
	s, err := Open(d)
	if err != nil {
		file.Discard()
		return nil, err
	}
	s.trace = &trace{file, new([1 << 16]byte)}
	return s, nil
}

// drain moves what has been recorded to the file.
func (s *Simulator) drain() error {
	for t := s.trace; t != nil; {
		n := call(s.library.waves, []uintptr{s.args[0], uintptr(unsafe.Pointer(t.buffer)), uintptr(len(t.buffer))})
		if n == 0 {
			break
		}
		if _, err := t.file.Write(t.buffer[:n]); err != nil {
			s.trace = nil
			return t.file.Commit() // which fails too, and names the file
		}
	}
	return nil
}
