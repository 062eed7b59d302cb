package epd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
)

// maxLineLength is the longest line that is read or written, in bytes.
const maxLineLength = 1 << 16

// A LineError is a line that cannot be read. Reading can go on after it.
type LineError struct {
	Line int // from 1
	Err  error
}

// Error returns the line number and the cause.
func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *LineError) Unwrap() error { return e.Err }

// A Reader reads records one at a time, holding no more than a line and its remarks in memory.
//
// The text may be UTF-8, UTF-16 or Latin-1, with any line end, and may be
// compressed with gzip or zstd. Blank lines are skipped. Comments (lines that start
// with #, %, ; or //) are kept as remarks, and so is a title: up to five lines above
// the first record that hold no part of a board and no semicolon.
type Reader struct {
	// Chess960 makes Read take positions as [Parse960] does.
	Chess960 bool

	lines     *text.Lines
	titleRoom int
	title     *LineError // why the first line of the title is not a record
	remarks   *remarks   // since the last record
}

type remarks struct {
	lines []string
	size  int
}

func (r *remarks) add(line string) {
	const overhead = 16 // of a string, which short lines are mostly made of
	r.lines, r.size = append(r.lines, line), r.size+len(line)+overhead
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	return &Reader{lines: text.NewLines(r, maxLineLength), titleRoom: text.MaxEPDTitle, remarks: new(remarks)}
}

// Read returns the next record, or [io.EOF] after the last. A bad line gives a
// [*LineError], and the next call goes on below it. Any other error is final.
func (r *Reader) Read() (Record, error) {
	parse := Parse
	if r.Chess960 {
		parse = Parse960
	}
	for {
		line, err := r.lines.Next()
		switch {
		case errors.Is(err, text.ErrLongLine):
			return Record{}, &LineError{Line: r.lines.Number(), Err: err}
		case errors.Is(err, io.EOF) && r.title != nil: // with nothing below it, it was no title
			err, r.title = r.title, nil
			return Record{}, err
		case err != nil:
			return Record{}, err
		case r.remarks.size > text.MaxSkip:
			return Record{}, fmt.Errorf("no record starts in the %d MiB before line %d", text.MaxSkip>>20, r.lines.Number())
		}
		plain := strings.TrimSpace(strings.Map(text.Plain, line))
		if plain == "" {
			continue
		}
		if text.IsRemark(plain) {
			r.remarks.add(line)
			continue
		}

		record, err := parse(line)
		if err == nil {
			r.title, r.titleRoom = nil, 0
			record.Line, record.Remarks = r.lines.Number(), r.remarks.lines
			*r.remarks = remarks{}
			return record, nil
		}
		bad := &LineError{Line: r.lines.Number(), Err: err}
		if r.titleRoom == 0 || partOfRecord.MatchString(plain) {
			r.title, r.titleRoom = nil, 0
			return Record{}, bad
		}
		r.title, r.titleRoom = cmp.Or(r.title, bad), r.titleRoom-1
		r.remarks.add(line)
	}
}

// Remarks returns the comment lines below the last record, as [Record.Remarks] has
// those above one. It is known once Read has returned [io.EOF].
func (r *Reader) Remarks() []string { return r.remarks.lines }

// partOfRecord keeps a damaged first record from being taken for a title.
var partOfRecord = regexp.MustCompile(`(?i)(^| )[1-8pnbrqk]+/[1-8pnbrqk]*(/| |$)|(/.*){5}|;`)
