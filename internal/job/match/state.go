package match

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/program"
)

// A state file is a line with the magic and the version, and then checksummed lines of
// JSON: a header, and a Record for each game.
const (
	stateMagic   = "gatechess-match "
	stateVersion = "1"
	stateOpening = stateMagic + stateVersion + "\n"
	// maxStateLine has room for the longest game that the rules allow.
	maxStateLine = 4 << 20
)

var errNotState = errors.New("it is not the state file of a match")

// A header is what must stay the same when a match is resumed.
type header struct {
	Engines    []identity `json:"engines"`
	Rules      Rules      `json:"rules"`
	Openings   string     `json:"openings"`
	RoundRobin bool       `json:"round_robin,omitzero"`
}

type identity struct {
	Spec
	program.Build
}

const rebuiltAdvice = "add --allow-rebuilt to count the games of both builds together"

// A storedGame is a line after the header.
type storedGame struct {
	Record
	// Files, by engine, make up for a header that was written before headers had them.
	Files []program.Files `json:"files,omitempty"`
}

func (h header) files() (files []program.Files) {
	for _, e := range h.Engines {
		files = append(files, e.Files)
	}
	return files
}

// checkFiles fails if the engines had other files, unless that is allowed.
func (h header) checkFiles(stored []program.Files, allowRebuilt bool) error {
	for i, files := range stored[:min(len(stored), len(h.Engines))] {
		if what := files.Difference(h.Engines[i].Files); what != "" && !allowRebuilt {
			return fmt.Errorf("%s of engine %d has changed: %s", what, i+1, rebuiltAdvice)
		}
	}
	return nil
}

func newHeader(lineup Lineup, c Config) (header, error) {
	h := header{Engines: lineup.Engines, Rules: c.Rules, Openings: c.Openings.Digest(), RoundRobin: c.RoundRobin}
	// It is compared with a stored one, so it must lose whatever storing loses.
	var stored header
	text, err := json.Marshal(h)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	return stored, err
}

// difference names the first thing in which the matches differ, if there is one.
func (h header) difference(other header, allowRebuilt bool) string {
	switch {
	case len(h.Engines) != len(other.Engines):
		return "another number of engines"
	case h.RoundRobin != other.RoundRobin:
		return "another schedule (--round-robin)"
	case h.Rules != other.Rules:
		return "other rules (Chess960, adjudication or time margin)"
	case h.Openings != other.Openings:
		return "other openings"
	}
	for i, e := range h.Engines {
		switch o := other.Engines[i]; {
		case e.Limits != o.Limits:
			return fmt.Sprintf("other limits for engine %d", i+1)
		case !reflect.DeepEqual(e.Spec, o.Spec):
			return fmt.Sprintf("another program or other settings for engine %d", i+1)
		case e.Program != o.Program && !allowRebuilt:
			return fmt.Sprintf("another build of engine %d: %s", i+1, rebuiltAdvice)
		}
	}
	return ""
}

func checksum(text []byte) []byte { return fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(text)) }

func encodeLine(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return fmt.Appendf(nil, "%s %s\n", checksum(text), text), err
}

// A stateReader reads the lines of a state file up to a torn last one.
type stateReader struct {
	text  *bufio.Reader
	line  int
	whole int64 // the bytes in the lines that were read whole
	torn  bool
}

func newStateReader(r io.Reader) *stateReader {
	return &stateReader{text: bufio.NewReaderSize(r, maxStateLine)}
}

const headerStart = `00000000 {"engines":`

func isHeaderStart(text []byte) bool {
	sum := min(len(text), 8)
	return len(bytes.Trim(text[:sum], "0123456789abcdef")) == 0 && strings.HasPrefix(headerStart[8:], string(text[sum:]))
}

// header returns io.EOF if the match was killed before it had written one.
func (s *stateReader) header() (h header, err error) {
	s.line++
	line, err := s.text.ReadSlice('\n')
	switch version, ours := strings.CutPrefix(string(line), stateMagic); {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull):
		return h, err
	case len(line) == 0:
		return h, io.EOF
	case string(line) == stateOpening:
		s.whole = int64(len(line))
		// What is there is written over if it is torn, so it must be the start of a header.
		if start, _ := s.text.Peek(len(headerStart)); !isHeaderStart(start) {
			s.line++
			return h, errors.New("the line is damaged")
		}
		return h, s.next(&h)
	case ours && err == nil:
		return h, fmt.Errorf("its format is version %s, and this program reads version %s", text.Quote(strings.TrimSuffix(version, "\n")), stateVersion)
	}
	return h, errNotState
}

// next returns io.EOF after the last whole line.
func (s *stateReader) next(value any) error {
	s.line++
	line, err := s.text.ReadSlice('\n')
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return text.ErrLongLine
	case err != nil:
		s.torn = len(line) > 0
		return err
	}
	if sum, text, _ := bytes.Cut(line[:len(line)-1], []byte(" ")); bytes.Equal(sum, checksum(text)) {
		s.whole += int64(len(line))
		return json.Unmarshal(text, value)
	}
	// After a power cut, the end of the last line may have reached the disk without the rest.
	if _, err := s.text.Peek(1); errors.Is(err, io.EOF) {
		s.torn = true
		return io.EOF
	}
	return errors.New("the line is damaged")
}
