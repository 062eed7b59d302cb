package serial

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	ports "go.bug.st/serial"

	"github.com/gatechess/gatechess/internal/base/file"
)

// The speeds of a line: that of the board tops, and the least that leaves time for retries.
const (
	DefaultBaud = 1_500_000
	MinBaud     = 19_200
)

// Open opens the port and greets the board on it.
func Open(name string, baud int) (*Bus, error) {
	p, err := openPort(name, baud)
	if err != nil {
		return nil, fmt.Errorf("cannot open serial port %s: %w", name, explain(err))
	}
	b, err := Greet(name, p, baud)
	if err != nil {
		_ = p.Close()
	}
	return b, err
}

// A port has a lock, since the system's exclusive mode does not hold for root.
type port struct {
	ports.Port
	lock *os.File
}

var errBusy = errors.New("another program, or another engine of this match, is using it")

func openPort(name string, baud int) (p port, err error) {
	if runtime.GOOS != "windows" { // where a port opens only once anyway
		if p.lock, err = os.OpenFile(name, os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0); err != nil {
			return p, err
		}
		if locked, err := file.TryLock(p.lock); err == nil && !locked {
			_ = p.lock.Close()
			return p, errBusy
		}
	}
	if p.Port, err = ports.Open(name, &ports.Mode{BaudRate: baud}); err != nil {
		_ = p.lock.Close()
		return p, err
	}
	askForLowLatency(p.lock)
	_ = p.ResetInputBuffer() // stale bytes would only cost a retry
	return p, nil
}

func (p port) Close() error {
	_ = p.ResetOutputBuffer() // or closing waits for a dead board to take it
	defer func() { _ = p.lock.Close() }()
	return p.Port.Close()
}

func explain(err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	portErr := (*ports.PortError)(nil)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w (on Linux, join the group dialout)", err)
	case errors.Is(err, syscall.EBUSY) || errors.As(err, &portErr) && portErr.Code() == ports.PortBusy:
		return errBusy
	case errors.As(err, &portErr) && portErr.Code() == ports.InvalidSerialPort:
		return fmt.Errorf("it is no serial port, or cannot run at that speed (%w)", err)
	}
	return err
}
