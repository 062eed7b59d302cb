package file

import (
	"fmt"
	"io"
	"os"
)

// Load decodes the first bytes of a file, so that a huge one is not read whole. It refuses
// all but a regular file, since a pipe could block the engine. Its own errors begin with label.
func Load[T any](label, path string, most int, decode func([]byte) (*T, error)) (*T, error) {
	if stat, err := os.Stat(path); err == nil && !stat.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: it is not a file", label)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	file, err := io.ReadAll(io.LimitReader(f, int64(most)))
	if err != nil {
		return nil, err
	}
	decoded, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return decoded, nil
}
