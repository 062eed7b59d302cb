// Package file writes files that appear whole or not at all, and holds the rule for
// every file that a user names: it replaces only a file of its own kind. It also locks
// files, and frames the stored formats.
package file

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A File collects its content in a part file beside its path. It is buffered.
type File struct {
	*bufio.Writer
	file *os.File
	path string
	// isStream is for what is written directly, such as /dev/null or a pipe.
	isStream bool
	// isIntact reports whether path still holds what Create has allowed to be replaced.
	isIntact func() bool
	ended    bool
}

// descriptor matches the names of a file that the shell has opened, perhaps to append to it.
var descriptor = regexp.MustCompile(`^/(dev/std(out|err)|(dev|proc/[^/]+)/fd/\d+)$`)

// Create starts a file that will replace path, keeping its permissions. Through a symbolic
// link, it replaces the file linked to. It fails if path holds a file of another kind, or
// if another run is writing it.
func Create(path string, kind Kind) (*File, error) {
	f := &File{path: path}
	old, err := os.Stat(path)
	if err == nil && (!old.Mode().IsRegular() || descriptor.MatchString(filepath.Clean(path))) {
		f.isStream = true
		return f.start(os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0))
	}
	if err := kind.check(path); err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.path = target
	}
	f.isIntact = func() bool { return isUnchanged(f.path, old) }
	sweep(filepath.Dir(f.path), 0)
	file, err := claim(partFor(f.path))
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	return f.start(file, err)
}

func (f *File) start(file *os.File, err error) (*File, error) {
	if err != nil {
		return nil, f.failure(err)
	}
	f.file, f.Writer = file, bufio.NewWriterSize(file, 1<<16)
	return f, nil
}

func isUnchanged(path string, old fs.FileInfo) bool {
	now, err := os.Stat(path)
	if err != nil || now.Size() == 0 {
		return true
	}
	return old != nil && now.Size() == old.Size() && now.ModTime().Equal(old.ModTime())
}

// failure names the path that the user gave, not the part file.
func (f *File) failure(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Commit puts the file in its place. If it fails, what was there is still there, and
// content that was written whole is kept under the name that the error gives.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.Flush()
	if err == nil && f.isStream {
		err = f.file.Close()
	} else if err == nil {
		err = f.file.Sync()
	}
	if err != nil {
		return f.failure(err)
	}
	if f.isStream {
		return nil
	}
	f.ended = true
	if runtime.GOOS == "windows" { // it renames no open file; elsewhere the lock lasts until the rename
		_ = f.file.Close()
	}
	if !f.isIntact() {
		return f.keepAside(errors.New("another program has changed it meanwhile"))
	}
	if err := os.Rename(f.file.Name(), f.path); err != nil {
		return f.keepAside(err)
	}
	return nil
}

// keepAside gives finished work a name that no sweep removes.
func (f *File) keepAside(cause error) error {
	ending := filepath.Ext(f.path)
	aside := strings.TrimSuffix(f.path, ending) + "-" + rand.Text()[:6] + ending
	if os.Rename(f.file.Name(), aside) != nil {
		return fmt.Errorf("%w\nthe finished file is %s: move it before the next run", f.failure(cause), f.file.Name())
	}
	return fmt.Errorf("%w\nthe finished file is kept as %s", f.failure(cause), aside)
}

// Discard drops the file. After Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	if f.ended || f.isStream {
		_ = f.file.Close()
	} else {
		remove(f.file)
	}
	f.ended = true
}

func (f *File) fill(content func(io.Writer) error) error {
	defer f.Discard()
	if err := content(f); err != nil {
		return err
	}
	return f.Commit()
}

// Write makes the file at path from what content writes, unless content fails.
func Write(path string, kind Kind, content func(io.Writer) error) error {
	f, err := Create(path, kind)
	if err != nil {
		return err
	}
	return f.fill(content)
}

// Store is Write for a file whose name and folder are the program's own. It replaces
// whatever is there, and several processes or computers may store one file at once.
func Store(path string, content func(io.Writer) error) error {
	sweepOnce(filepath.Dir(path))
	f := &File{path: path, isIntact: func() bool { return true }}
	f, err := f.start(claim(partIn(filepath.Dir(path), rand.Text()[:8])))
	if err != nil {
		return err
	}
	return f.fill(content)
}

// Check fails if Create would, and leaves path as it is. Long jobs call it before they begin.
func Check(path string, kind Kind) error {
	if old, err := os.Stat(path); err == nil && old.Mode()&fs.ModeNamedPipe != 0 {
		return nil // to open and close a pipe would end its reader's input
	}
	f, err := Create(path, kind)
	if err == nil {
		f.Discard()
	}
	return err
}

// HasContent reports whether writing path would replace something.
func HasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}
