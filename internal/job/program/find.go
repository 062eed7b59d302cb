// Package program finds an engine's program, and tells one build of it from another.
package program

import (
	"errors"
	"os/exec"
	"path/filepath"
)

// Find returns a program's path. Beside PATH it looks in the engine's folder, and where Debian puts chess programs.
func Find(name, dir string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		return filepath.Abs(path)
	}
	var others []string
	if dir != "" && !filepath.IsAbs(name) {
		others = append(others, filepath.Join(dir, name))
	}
	if filepath.Base(name) == name {
		others = append(others, "/usr/games/"+name)
	}
	for _, other := range others {
		if path, err := exec.LookPath(other); err == nil {
			return path, nil
		}
	}
	return "", errors.Unwrap(err)
}
