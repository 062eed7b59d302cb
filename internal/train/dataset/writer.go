package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gatechess/gatechess/internal/filelock"
)

// A Writer adds records to the end of a file. If its process is killed, the file
// loses at most part of a record, which the next Writer clears away.
type Writer struct {
	file    *os.File
	records int
	buffer  []byte
}

// Append opens a file to go on with, or starts one. It refuses a file that is damaged or
// in use, and one that another teacher has labelled, so that the header stays true.
func Append(path, teacher string) (*Writer, error) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: f}
	if err := w.findEnd(storedName(teacher)); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return w, nil
}

func (w *Writer) findEnd(teacher string) error {
	f := w.file
	if locked, err := filelock.Try(f); err != nil || !locked {
		return cmp.Or(err, fmt.Errorf("another run is adding to %s", f.Name()))
	}
	if stat, err := f.Stat(); err == nil && stat.Mode().IsRegular() && stat.Size() == 0 {
		_, err := f.Write(header(teacher))
		return err
	}
	info, err := readInfo(f)
	if err != nil {
		return err
	}
	if info.Teacher != teacher {
		return fmt.Errorf("%s was labelled by %q, not %q: choose another file", f.Name(), info.Teacher, teacher)
	}
	var scratch Record
	if err := readRecords(f, info.Records, func(int) *Record { return &scratch }); err != nil {
		return err
	}
	end := headerSize + int64(info.Records)*recordSize
	w.records = info.Records
	_, err = f.Seek(end, io.SeekStart)
	return cmp.Or(err, f.Truncate(end))
}

// Records returns how many records the file has.
func (w *Writer) Records() int { return w.records }

// Write adds the records at once.
func (w *Writer) Write(records []Record) error {
	w.buffer = w.buffer[:0]
	for i := range records {
		w.buffer = records[i].appendTo(w.buffer)
	}
	n, err := w.file.Write(w.buffer)
	w.records += n / recordSize
	return err
}

// Close closes the file.
func (w *Writer) Close() error { return w.file.Close() }
