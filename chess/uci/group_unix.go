//go:build unix

package uci

import (
	"io"
	"os/exec"
	"sync"
	"syscall"
)

// A group is an engine's process group. Being outside the terminal's group, the engine
// never sees Ctrl-C.
//
// Its leader is a guard: a shell that waits for the end of a pipe from us, and then kills
// the group. That reaches a wrapper script's children even if we are killed, which the
// parent-death signal does not. Where there is no shell, the engine leads the group.
type group struct {
	id       int
	guard    *exec.Cmd // or nil
	lifeline io.Closer // the guard's pipe, held so that it stays open
	once     sync.Once
}

const guardScript = "trap '' HUP INT TERM; read line; kill -s KILL 0"

// startGroup starts cmd in a new group.
func startGroup(cmd *exec.Cmd) (*group, error) {
	g := new(group)
	guard := exec.Command("/bin/sh", "-c", guardScript)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if lifeline, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		g.id, g.guard, g.lifeline = guard.Process.Pid, guard, lifeline
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	if g.guard == nil {
		g.id = cmd.Process.Pid
	}
	return g, nil
}

// kill signals only once, because the group's number may then go to another.
func (g *group) kill() {
	g.once.Do(func() {
		if g.id > 0 {
			_ = syscall.Kill(-g.id, syscall.SIGKILL) // it may be empty already
		}
		if g.guard != nil {
			_ = g.lifeline.Close()
			_ = g.guard.Wait()
		}
	})
}
