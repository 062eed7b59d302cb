package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/program"
)

// A result is what a JSON line says was spent.
type result struct {
	Nodes, Cycles, Transfers uint64
	Seconds                  float64
}

func (r result) rate() float64 { return float64(r.Nodes) / r.Seconds }

// command prepares a run of the program; godebug can hide features of the CPU.
func (b *bench) command(godebug string, args ...string) *exec.Cmd {
	cmd := exec.Command(b.gatechess, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GODEBUG="+godebug), os.Stderr
	return cmd
}

func flagsOf(c backend.Choice) []string {
	if c.Device == "" {
		return []string{"--machine", c.Machine}
	}
	return []string{"--machine", c.Machine, "--device", c.Device}
}

// results runs the program with --json, and returns an object for each line.
func results[T any](b *bench, godebug string, args ...string) (objects []T, err error) {
	out, err := b.command(godebug, append(args, "--json")...).Output()
	for lines := json.NewDecoder(bytes.NewReader(out)); err == nil && lines.More(); {
		var object T
		err = lines.Decode(&object)
		objects = append(objects, object)
	}
	if err == nil && objects == nil {
		err = errors.New("it printed nothing")
	}
	if err != nil {
		return nil, fmt.Errorf("gatechess %s: %w", strings.Join(args, " "), err)
	}
	return objects, nil
}

// lastResult is the last of the results, which sums up any before it.
func lastResult[T any](b *bench, godebug string, args ...string) (last T, err error) {
	objects, err := results[T](b, godebug, args...)
	if err != nil {
		return last, err
	}
	return objects[len(objects)-1], nil
}

// peer returns the path of another chess program.
func peer(name string) (string, error) {
	path, err := program.Find(name, "")
	if err != nil {
		return "", fmt.Errorf("%s is not installed (`make tools` installs it)", name)
	}
	return path, nil
}

// A talk is a conversation with a running program.
type talk struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Scanner
}

func startTalk(cmd *exec.Cmd) (*talk, error) {
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	return &talk{cmd, in, bufio.NewScanner(out)}, cmd.Start()
}

// ask sends lines, and returns the rest of the first answer that starts with prefix.
func (t *talk) ask(lines, prefix string) (string, error) {
	if _, err := io.WriteString(t.in, lines+"\n"); err != nil {
		return "", err
	}
	for t.out.Scan() {
		if rest, ok := strings.CutPrefix(t.out.Text(), prefix); ok {
			return strings.TrimSpace(rest), nil
		}
	}
	return "", fmt.Errorf("%s ended without saying %q", t.cmd.Path, prefix)
}

func (t *talk) close() {
	_ = t.in.Close()
	_ = t.cmd.Wait()
}
