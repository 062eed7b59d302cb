// Package console is a command's three streams: results go to standard output,
// and errors and progress, the latter only on a terminal, to standard error.
package console

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gatechess/gatechess/internal/base/text"
)

// A Console keeps results and errors from running into the progress bar.
type Console struct {
	in          io.Reader
	out, errOut io.Writer

	mu  sync.Mutex
	bar *progressbar.ProgressBar // nil unless one is shown
	err error
}

// New returns a Console on the given streams.
func New(in io.Reader, out, errOut io.Writer) *Console {
	return &Console{in: in, out: out, errOut: errOut}
}

// Stdin returns standard input.
func (c *Console) Stdin() io.Reader { return c.in }

// Open opens a file, or for "-" standard input.
func (c *Console) Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(c.in), nil
	}
	return os.Open(name)
}

// IsInput reports whether path is the same file as one of those named for Open.
func (c *Console) IsInput(path string, names ...string) bool {
	target, err := os.Stat(path)
	return path != "-" && err == nil && c.isOneOf(target, names...)
}

func (c *Console) isOneOf(target os.FileInfo, names ...string) bool {
	if target == nil || !target.Mode().IsRegular() {
		return false
	}
	return slices.ContainsFunc(names, func(name string) bool {
		if name == "-" {
			return os.SameFile(target, stat(c.in))
		}
		info, err := os.Stat(name)
		return err == nil && os.SameFile(target, info)
	})
}

// IsStdout reports whether path names the file or pipe that standard output goes to.
func (c *Console) IsStdout(path string) bool {
	target, err := os.Stat(path)
	return err == nil && target.Mode()&os.ModeDevice == 0 && os.SameFile(target, stat(c.out))
}

// RedirectsTo reports whether standard output goes to the regular file that is named for Open.
func (c *Console) RedirectsTo(name string) bool { return c.isOneOf(stat(c.out), name) }

// stat returns nil for a stream that is no file.
func stat(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

// OutputIsTerminal reports whether standard output is a terminal.
func (c *Console) OutputIsTerminal() bool { return isTerminal(c.out) }

// IsInteractive reports whether a person seems to type the input and read the errors.
func (c *Console) IsInteractive() bool { return isTerminal(c.in) && isTerminal(c.errOut) }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Write writes to standard output. After one failure every write fails, so that
// the output never has a gap.
func (c *Console) Write(p []byte) (n int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil {
		c.clearBar()
		n, c.err = c.out.Write(p)
	}
	return n, c.err
}

// Err returns the failure of standard output, if it has failed.
func (c *Console) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Complain writes an error to standard error, its control characters escaped.
func (c *Console) Complain(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clearBar()
	prefix := "gatechess: "
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintln(c.errOut, prefix+text.Printable(line))
			prefix = "  "
		}
	}
}

// Interruptible returns a reader whose Read ends with ctx, even if r is a
// terminal or a pipe that stays silent.
func Interruptible(ctx context.Context, r io.Reader) io.Reader {
	if info := stat(r); info != nil && info.Mode().IsRegular() { // it never blocks, so it needs no goroutine
		return readerFunc(func(p []byte) (int, error) {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			return r.Read(p)
		})
	}
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, struct{ io.Reader }{r}) // hides WriteTo, which would wrap the errors
		writer.CloseWithError(err)
	}()
	return reader
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
