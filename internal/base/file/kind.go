package file

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// A Kind is a format of file.
type Kind struct {
	Name string // with its article, as in "a book"
	// Holds reports whether a file, which is not empty, is of the format.
	Holds func(io.Reader) bool
}

// Marked is the kind of the files whose first 512 bytes have the mark.
func Marked(name, mark string) Kind {
	return Kind{name, func(r io.Reader) bool {
		head, _ := io.ReadAll(io.LimitReader(r, 512))
		return bytes.Contains(head, []byte(mark))
	}}
}

func (k Kind) check(path string) error {
	if !HasContent(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot tell what would be replaced: %w", err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	if !k.Holds(file) {
		return fmt.Errorf("%s is not %s, and is left as it is: remove it, or choose another file", path, k.Name)
	}
	return nil
}
