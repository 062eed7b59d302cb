// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File collects its content under a hidden name beside its path. It is buffered.
type File struct {
	*bufio.Writer
	file *os.File
	path string
	// inPlace is for what is no regular file, such as /dev/null or a pipe.
	inPlace bool
}

// Create starts a file that will replace path, keeping its permissions. Through a
// symbolic link, it replaces the file linked to.
func Create(path string) (*File, error) {
	f := &File{path: path}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		f.inPlace = true
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			f.path = target
		}
		hidden := filepath.Join(filepath.Dir(f.path), ".gatechess-"+rand.Text()[:8]+".part")
		f.file, err = os.OpenFile(hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil && old != nil {
			_ = f.file.Chmod(old.Mode().Perm()) // not every file system has permissions
		}
	}
	if err != nil {
		return nil, f.failure(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

// failure names the path that the user gave, not the hidden one.
func (f *File) failure(err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Commit puts the file in its place. If it fails, what was there is still there.
func (f *File) Commit() error {
	err := f.Flush()
	if err == nil && !f.inPlace {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	if err == nil && !f.inPlace {
		err = os.Rename(f.file.Name(), f.path)
	}
	if err != nil {
		f.Discard()
		return f.failure(err)
	}
	return nil
}

// Discard drops the file. After Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	_ = f.file.Close()
	if !f.inPlace {
		_ = os.Remove(f.file.Name())
	}
}

// Write makes the file at path from what fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// Check fails if path cannot be written, and leaves it as it is. Long jobs call it before they begin.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && old.Mode()&fs.ModeNamedPipe != 0 {
		return nil // to open and close a pipe would end its reader's input
	}
	f, err := Create(path)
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
