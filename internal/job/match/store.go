package match

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/program"
)

// A store keeps a match on disk. A game counts once the state file has it. It goes to the
// PGN file afterwards, so that file is at worst behind, and can be completed from the state.
// A nil store keeps nothing.
type store struct {
	state *os.File
	pgn   *os.File // or nil
	// unrecorded are the engines' files, if the state lacks them. They go with the next game.
	unrecorded []program.Files
	created    []string
}

// openStore passes each game that is already stored to replay.
func openStore(c Config, h header, replay func(Record) error) (*store, error) {
	s := new(store)
	if err := s.open(c, h, replay); err != nil {
		for _, path := range s.created {
			_ = os.Remove(path)
		}
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *store) open(c Config, h header, replay func(Record) error) (err error) {
	if file.HasContent(c.PGN) && !file.HasContent(c.State) {
		return fmt.Errorf("%s already exists, and there is no state %s to resume from: remove it, or choose another file", c.PGN, c.State)
	}
	if c.PGN != "" {
		if s.pgn, err = s.lock(c.PGN); err != nil {
			return err
		}
	}
	if isSameFile(c.PGN, c.State) { // a link to a file that was not there shows only now
		return fmt.Errorf("%s and %s are the same file", c.PGN, c.State)
	}
	if s.state, err = s.lock(c.State); err != nil {
		return err
	}
	if file.HasContent(c.State) && !c.Resume {
		if _, err := newStateReader(s.state).header(); errors.Is(err, errNotState) {
			return fmt.Errorf("cannot use %s: %w", c.State, err)
		}
		return fmt.Errorf("%s already exists: add --resume to go on with that match, or choose other files", c.State)
	}

	// Nothing is changed until both files have been read through.
	kept, err := s.check(h, c.AllowRebuilt, replay)
	if err != nil {
		return err
	}
	if s.pgn != nil {
		if err := cut(s.pgn, kept.pgn); err != nil {
			return err
		}
		if err := s.completePGN(kept.pgn); err != nil {
			return err
		}
	}
	if err := cut(s.state, kept.state); err != nil || kept.state > 0 {
		return err
	}
	return s.append(stateOpening, h)
}

func isSameFile(a, b string) bool {
	one, _ := os.Stat(a)
	other, _ := os.Stat(b)
	return os.SameFile(one, other)
}

// lock notes a file that it makes, so that a refusal leaves none behind.
func (s *store) lock(path string) (*os.File, error) {
	_, missing := os.Lstat(path)
	f, err := openLocked(path)
	if err == nil && missing != nil && !file.HasContent(path) {
		s.created = append(s.created, path)
	}
	return f, err
}

func openLocked(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	// A run that has just been killed may hold its lock a moment longer.
	const tries, pause = 20, 25 * time.Millisecond
	for range tries {
		if locked, err := file.TryLock(f); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot lock %s: %w", path, err), f.Close())
		} else if locked {
			return f, nil
		}
		time.Sleep(pause)
	}
	return nil, errors.Join(fmt.Errorf("%s is in use by another match", path), f.Close())
}

// lengths say how much of each file is good.
type lengths struct{ state, pgn int64 }

func (s *store) check(h header, allowRebuilt bool, replay func(Record) error) (kept lengths, err error) {
	lines := newStateReader(s.state)
	stored, err := lines.header()
	if err == nil {
		if what := h.difference(stored, allowRebuilt); what != "" {
			return kept, fmt.Errorf("cannot resume: the match in %s has %s", s.state.Name(), what)
		}
		if stored.Engines[0].Files == nil {
			s.unrecorded = h.files()
		} else if err := h.checkFiles(stored.files(), allowRebuilt); err != nil {
			return kept, fmt.Errorf("cannot resume: %w", err)
		}
	}
	agrees := true
	for err == nil {
		kept.state = lines.whole
		var r storedGame
		if err = lines.next(&r); err == nil {
			err = replay(r.Record)
		}
		if err == nil && r.Files != nil {
			s.unrecorded = nil
			if err := h.checkFiles(r.Files, allowRebuilt); err != nil {
				return kept, fmt.Errorf("cannot resume: %w", err)
			}
		}
		if err == nil && s.pgn != nil {
			var found []byte
			found, err = io.ReadAll(io.LimitReader(s.pgn, int64(len(r.PGN))))
			agrees = agrees && string(found) == r.PGN[:len(found)]
			kept.pgn += int64(len(found))
		}
	}
	if !errors.Is(err, io.EOF) {
		return kept, fmt.Errorf("cannot resume: %s:%d: %w", s.state.Name(), lines.line, err)
	}
	if s.pgn == nil {
		return kept, nil
	}
	// The only text that may be dropped is the game whose record was torn.
	rest, err := io.ReadAll(io.LimitReader(s.pgn, maxStateLine))
	tornGame := lines.torn && kept.state > 0 && bytes.HasPrefix(rest, []byte(`[Event "`+event+`"]`)) && !bytes.Contains(rest, []byte("\n[Event "))
	if err == nil && (!agrees || len(rest) > 0 && !tornGame) {
		err = fmt.Errorf("cannot resume: %s is not as this match left it: move it away, and it will be written again", s.pgn.Name())
	}
	return kept, err
}

// completePGN appends the games' text, except for the bytes that are there already.
func (s *store) completePGN(present int64) error {
	if _, err := s.state.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := newStateReader(s.state)
	_, err := lines.header()
	for err == nil {
		var r Record
		if err = lines.next(&r); err == nil && present < int64(len(r.PGN)) {
			_, err = s.pgn.WriteString(r.PGN[max(present, 0):])
		}
		present -= int64(len(r.PGN))
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// cut makes a file end at length, and be written from there.
func cut(file *os.File, length int64) error {
	_, err := file.Seek(length, io.SeekStart)
	return errors.Join(err, file.Truncate(length))
}

func (s *store) append(prefix string, value any) error {
	line, err := encodeLine(value)
	if err != nil {
		return err
	}
	if _, err := s.state.Write(append([]byte(prefix), line...)); err != nil {
		return err
	}
	return s.state.Sync()
}

func (s *store) add(r Record) error {
	if s == nil {
		return nil
	}
	err := s.append("", storedGame{r, s.unrecorded})
	s.unrecorded = nil
	if err == nil && s.pgn != nil {
		_, err = s.pgn.WriteString(r.PGN)
	}
	return err
}

func (s *store) close() (err error) {
	if s == nil {
		return nil
	}
	for _, file := range []*os.File{s.pgn, s.state} {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	return err
}
