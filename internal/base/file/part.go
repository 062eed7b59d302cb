package file

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

// A part file is locked while it is written, so one without a lock is a killed run's.
const partPrefix, partSuffix = ".gatechess-", ".part"

var errInUse = errors.New("another run is writing it")

func partIn(dir, id string) string { return filepath.Join(dir, partPrefix+id+partSuffix) }

// partFor gives every run that writes path the same name, so that their locks meet.
func partFor(path string) string {
	sum := sha256.Sum256([]byte(filepath.Base(path)))
	return partIn(filepath.Dir(path), hex.EncodeToString(sum[:8]))
}

// claim makes a part file and locks it.
func claim(name string) (*os.File, error) {
	for range 10 {
		file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, os.ErrExist) {
			return nil, errInUse
		} else if err != nil {
			return nil, err
		}
		// On a file system without locks, no sweep can take the file either.
		if locked, err := TryLock(file); err != nil || locked && hasItsName(file) {
			return file, nil
		}
		_ = file.Close() // a sweep came between the two steps
		time.Sleep(time.Millisecond)
	}
	return nil, errInUse
}

func hasItsName(file *os.File) bool {
	open, err1 := file.Stat()
	named, err2 := os.Lstat(file.Name())
	return err1 == nil && err2 == nil && os.SameFile(open, named)
}

// remove closes and deletes a locked part file.
func remove(file *os.File) {
	if runtime.GOOS == "windows" { // it deletes no open file
		_ = file.Close()
	}
	_ = os.Remove(file.Name())
	_ = file.Close()
}

// sweep deletes the part files that killed runs have left in dir, if they are at least that old.
func sweep(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), partPrefix) || !strings.HasSuffix(entry.Name(), partSuffix) {
			continue
		}
		if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || age > 0 && time.Since(info.ModTime()) < age {
			continue
		}
		file, err := os.OpenFile(filepath.Join(dir, entry.Name()), os.O_RDWR, 0)
		if err != nil {
			continue
		}
		if locked, _ := TryLock(file); locked && hasItsName(file) {
			remove(file)
		} else {
			_ = file.Close()
		}
	}
}

var swept sync.Map

// sweepOnce is for a folder of many files that other computers write too, whose locks may not show here.
func sweepOnce(dir string) {
	_, done := swept.LoadOrStore(dir, true)
	if !done {
		sweep(dir, time.Hour)
	}
}
