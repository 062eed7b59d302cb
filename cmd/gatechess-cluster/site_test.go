//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/app/cli"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

// TestMain lets this binary stand in for both programs.
func TestMain(m *testing.M) {
	switch os.Getenv("GATECHESS_TEST_AS") {
	case "cluster":
		version = cmp.Or(os.Getenv("GATECHESS_TEST_VERSION"), version)
		main()
	case "local":
		cli.Main()
	default:
		m.Run()
	}
}

// An output can be read while a process writes to it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	*exec.Cmd
	out, said output
	wait      func() int // returns the exit status
}

func (p *process) kill() {
	_ = p.Process.Kill()
	p.wait()
}

// A site is a real Temporal server on loopback, with a database that outlasts a restart.
type site struct {
	t            testing.TB
	dir, address string
	server       *process
}

func freeAddress(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	return l.Addr().String()
}

func newSite(t testing.TB) *site {
	t.Helper()
	if _, err := exec.LookPath("temporal"); err != nil {
		if _, err := exec.LookPath("micromamba"); err == nil {
			testtool.Need(t, "temporal") // `make test` should have installed it
		}
		t.Skip("the Temporal CLI is not on the PATH: `make test` installs it with micromamba, or else says how to")
	}
	r := &site{t: t, dir: t.TempDir(), address: freeAddress(t)}
	r.startServer()
	return r
}

func (r *site) launch(env []string, program string, args ...string) *process {
	r.t.Helper()
	p := &process{Cmd: exec.Command(program, args...)}
	p.Dir, p.Env, p.Stdout, p.Stderr, p.WaitDelay = r.dir, append(os.Environ(), env...), &p.out, &p.said, time.Second
	if err := p.Start(); err != nil {
		r.t.Fatal(err)
	}
	lifetime := 4 * time.Minute
	if _, benchmark := r.t.(*testing.B); benchmark {
		lifetime = 25 * time.Minute // its server and workers last through all rounds
	}
	overdue := time.AfterFunc(lifetime, func() { _ = p.Process.Kill() })
	p.wait = sync.OnceValue(func() int {
		_ = p.Wait()
		overdue.Stop()
		return p.ProcessState.ExitCode()
	})
	r.t.Cleanup(p.kill)
	return p
}

func (r *site) await(what string, happened func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (r *site) startServer() {
	r.t.Helper()
	host, port, _ := net.SplitHostPort(r.address)
	r.server = r.launch([]string{"TEMPORAL_VERSION_CHECK_DISABLED=1"}, "temporal", "server", "start-dev", "--headless", "--ip", host, "--port", port, "--db-filename", "temporal.db")
	r.await("the server", func() bool { return strings.Contains(r.server.out.String(), port) })
}

func (r *site) self(env []string, args ...string) *process {
	r.t.Helper()
	program, err := os.Executable()
	if err != nil {
		r.t.Fatal(err)
	}
	return r.launch(env, program, args...)
}

// start runs gatechess-cluster. A flag in the line outranks the site's.
func (r *site) start(line string, env ...string) *process {
	r.t.Helper()
	args := append([]string{"--server", r.address, "--shared", filepath.Join(r.dir, "shared")}, strings.Fields(line)...)
	return r.self(append([]string{"GATECHESS_TEST_AS=cluster", "TEMPORAL_API_KEY="}, env...), args...)
}

func (r *site) worker(flags string, env ...string) *process {
	r.t.Helper()
	p := r.start("worker --slots 1 "+flags, env...)
	r.await("a worker", func() bool { return p.said.String() != "" })
	return p
}

// finish waits for a process, which must end with that status and have said those words.
func (r *site) finish(p *process, status int, words string) string {
	r.t.Helper()
	if got := p.wait(); got != status || !strings.Contains(p.said.String(), words) {
		r.t.Fatalf("%v: status %d, want %d and %q\n%s%s", p.Args[1:], got, status, words, &p.out, &p.said)
	}
	return p.out.String()
}

func (r *site) local(line string, status int) string {
	r.t.Helper()
	return r.finish(r.self([]string{"GATECHESS_TEST_AS=local"}, strings.Fields(line)...), status, "")
}

func (r *site) write(name, text string) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *site) read(name string) string {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		r.t.Fatal(err)
	}
	return string(text)
}
