package verilator

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// A cache is a folder of built files. Each is named by a hash of what went into it
// and a hash of its content, and arrives by a rename. So processes need no lock,
// and a damaged file is never loaded.
type cache string

func openCache() (cache, error) {
	dir := os.Getenv("GATECHESS_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no folder to keep the simulator in (set GATECHESS_CACHE): %w", err)
		}
		dir = filepath.Join(user, "gatechess")
	}
	dir, err := filepath.Abs(dir)
	return cache(dir), err
}

func digest(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

func cacheKey(name string, inputs ...any) string {
	return name + "-" + digest(fmt.Appendf(nil, "%s %s %#v", runtime.GOOS, runtime.GOARCH, inputs))
}

// name returns the path that a file with this content must have.
func (c cache) name(key, file string) (string, error) {
	content, err := os.ReadFile(file)
	return filepath.Join(string(c), key+"-"+digest(content)+filepath.Ext(file)), err
}

// find returns the path of an intact file with that key.
func (c cache) find(key string) (string, bool) {
	entries, _ := os.ReadDir(string(c)) // no folder is an empty cache
	for _, entry := range entries {
		if path := filepath.Join(string(c), entry.Name()); strings.HasPrefix(entry.Name(), key) {
			if right, err := c.name(key, path); err == nil && right == path {
				return path, true
			}
		}
	}
	return "", false
}

// put moves a file from a work folder into the cache, and returns its new path.
func (c cache) put(key, file string) (string, error) {
	path, err := c.name(key, file)
	if err != nil {
		return "", err
	}
	return path, os.Rename(file, path)
}

// workFolder makes a new folder to build in, and clears away those that killed
// builds have left.
func (c cache) workFolder() (string, error) {
	const prefix = "gatechess-build-"
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), prefix) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(string(c), entry.Name()))
		}
	}
	if err := os.MkdirAll(string(c), 0o755); err != nil {
		return "", fmt.Errorf("%w (GATECHESS_CACHE names another folder)", err)
	}
	return os.MkdirTemp(string(c), prefix)
}
