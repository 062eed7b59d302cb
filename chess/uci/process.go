package uci

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// A process is a child with all that it starts, and our ends of its pipes.
type process struct {
	in, out *os.File
	cmd     *exec.Cmd
	group   *group
	stderr  tail
	ended   chan struct{} // closed once the child is reaped and its group killed
}

func startProcess(c Config) (*process, error) {
	childIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	out, childOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, childIn.Close(), in.Close())
	}
	p := &process{in: in, out: out, cmd: exec.Command(c.Path, c.Args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = c.Dir, childIn, childOut, &p.stderr
	p.cmd.WaitDelay = 100 * time.Millisecond // a grandchild may hold standard error open

	started := make(chan error)
	go p.run(started)
	err = <-started
	_, _ = childIn.Close(), childOut.Close() // the child has its own
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	return p, nil
}

func (p *process) run(started chan<- error) {
	// Linux sends the parent-death signal when the thread that forked ends, so that
	// thread must stay ours for as long as the child lives.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var err error
	p.group, err = startGroup(p.cmd)
	started <- err
	if err == nil {
		_ = p.cmd.Wait() // ProcessState tells all
		p.group.kill()
		close(p.ended)
	}
}

// kill may be called at any time, and more than once. It closes the pipes too, in case
// a process that left the group holds them.
func (p *process) kill() {
	p.group.kill()
	_ = p.cmd.Process.Kill()
	_, _ = p.in.Close(), p.out.Close()
}

// exitCause says how a process ended, with its last words.
func (p *process) exitCause() string {
	text := p.cmd.ProcessState.String()
	if words := strings.Join(strings.Fields(string(p.stderr)), " "); words != "" {
		text += ", after writing " + strconv.Quote(words)
	}
	return text
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const size = 200
	all := append(*t, p[max(len(p)-size, 0):]...)
	*t = append(all[:0], all[max(len(all)-size, 0):]...)
	return len(p), nil
}
