package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gatechess/gatechess/internal/base/file"
)

// A Writer adds records to the end of a file. If its process is killed, the file
// loses at most its last block, and the next Writer clears away any part of that.
type Writer struct {
	out   io.Writer
	close func() error
	block *block
}

// Append opens a file to go on with, or starts one. It refuses a file that is damaged or
// in use, and one that another teacher has labelled, so that the header stays true. A file
// of version 1 is first rewritten as version 2.
func Append(path, teacher string) (*Writer, error) {
	out, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	f, err := claim(out, storedName(teacher))
	if err == nil && f.version == 1 {
		if err := upgrade(f); err != nil {
			return nil, err
		}
		return Append(path, teacher)
	}
	if err == nil {
		err = f.each(0, func([]Record) error { return nil })
	}
	if err == nil {
		end := headerSize + int64(f.blocks)*blockSize
		_, err = out.Seek(end, io.SeekStart)
		err = cmp.Or(err, out.Truncate(end))
	}
	if err != nil {
		return nil, errors.Join(err, out.Close())
	}
	return &Writer{out, out.Close, newBlock(f.Records)}, nil
}

func claim(out *os.File, teacher string) (*dataFile, error) {
	if locked, err := file.TryLock(out); err != nil || !locked {
		return nil, cmp.Or(err, fmt.Errorf("another run is adding to %s", out.Name()))
	}
	if stat, err := out.Stat(); err == nil && stat.Mode().IsRegular() && stat.Size() == 0 {
		if _, err := out.Write(header(teacher)); err != nil {
			return nil, err
		}
	}
	f, err := inspect(out)
	if err == nil && f.Teacher != teacher {
		err = fmt.Errorf("%s was labelled by %q, not %q: choose another file", f.Name(), f.Teacher, teacher)
	}
	return f, err
}

// upgrade replaces a file by its records in the present version, and closes it.
func upgrade(old *dataFile) error {
	defer old.Close() //nolint:errcheck // it was only read
	return file.Write(old.Name(), Kind, func(out io.Writer) error {
		w := &Writer{out, old.Close, newBlock(0)}
		_, err := out.Write(header(old.Teacher))
		return cmp.Or(err, old.each(0, w.Write), w.Close())
	})
}

// Records returns how many records the file will have once it is closed.
func (w *Writer) Records() int { return w.block.first + w.block.count }

// Write adds records.
func (w *Writer) Write(records []Record) error {
	for i := range records {
		if w.block.isFull() {
			if err := w.flush(); err != nil {
				return err
			}
		}
		w.block.add(&records[i])
	}
	return nil
}

func (w *Writer) flush() error {
	if w.block.count == 0 {
		return nil
	}
	if _, err := w.out.Write(w.block.encode()); err != nil {
		w.out = failed{err} // more would follow a torn block, and so damage the file
		return err
	}
	w.block = newBlock(w.Records())
	return nil
}

type failed struct{ error }

func (f failed) Write([]byte) (int, error) { return 0, f.error }

// Close writes the last block and closes the file.
func (w *Writer) Close() error { return cmp.Or(w.flush(), w.close()) }
