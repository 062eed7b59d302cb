package serial

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

func TestFramesSurviveARoundTripButNoDamage(t *testing.T) {
	bodies := func(line []byte) (found [][]byte) {
		var d deframer
		for _, b := range line {
			if body, _ := d.take(b); body != nil {
				found = append(found, bytes.Clone(body))
			}
		}
		return found
	}
	special := rapid.OneOf(rapid.Byte(), rapid.ByteRange(escape, flag))
	for seed := range 300 {
		body := rapid.SliceOfN(special, 1+seed/2, maxBody).Example(seed)
		line := appendFrame(nil, body)
		if got := bodies(line); len(got) != 1 || !bytes.Equal(got[0], body) {
			t.Fatalf("%x gave %x", body, got)
		}
		for at := range line {
			line[at] ^= 1 << (seed % 8)
			if got := bodies(line); got != nil {
				t.Fatalf("%x, damaged at %d, gave %x", line, at, got)
			}
			line[at] ^= 1 << (seed % 8)
		}
	}
}

// A scripted line answers each request as it is told to.
type scripted struct {
	answer  func(request []byte) []byte
	pending bytes.Buffer
	timeout time.Duration
}

func (s *scripted) Close() error                         { return nil }
func (s *scripted) SetReadTimeout(d time.Duration) error { s.timeout = d; return nil }

func (s *scripted) Write(request []byte) (int, error) {
	s.pending.Write(s.answer(request))
	return len(request), nil
}

func (s *scripted) Read(p []byte) (int, error) {
	n, err := s.pending.Read(p)
	if errors.Is(err, io.EOF) {
		time.Sleep(s.timeout)
	}
	return n, nil
}

// The time here is simulated.
func TestALineThatIsNoBoard(t *testing.T) {
	for want, answer := range map[string]func([]byte) []byte{
		"does not answer": func([]byte) []byte { return nil },
		"only echoes":     func(request []byte) []byte { return request },
		"too noisy":       func([]byte) []byte { return []byte("login: ") },
		"with 1 bytes":    func(request []byte) []byte { return appendFrame(nil, []byte{kindWelcome | request[1]&numberMask, 0}) },
	} {
		for _, baud := range []int{MinBaud, DefaultBaud} {
			synctest.Test(t, func(t *testing.T) {
				start := time.Now()
				_, err := Greet("COM9", &scripted{answer: answer}, baud)
				if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "COM9") || time.Since(start) > 2*time.Second {
					t.Errorf("got %v after %v, want %q within two seconds", err, time.Since(start), want)
				}
			})
		}
	}
}

func TestTheLastTryAloneDoesNotNameTheCause(t *testing.T) {
	for damaged, want := range map[int]error{1: errSilent, 2: errDamaged} {
		synctest.Test(t, func(t *testing.T) {
			tries := 0
			fading := &scripted{answer: func([]byte) []byte {
				tries++
				if tries > damaged {
					return nil
				}
				return []byte{flag, 1, flag}
			}}
			if _, err := Greet("COM9", fading, DefaultBaud); !errors.Is(err, want) {
				t.Errorf("%d damaged replies and then silence give %v", damaged, err)
			}
		})
	}
}

func TestAPortThatCannotBeOpened(t *testing.T) {
	name := filepath.Join(t.TempDir(), "my port")
	if _, err := Open(name, DefaultBaud); err == nil || !strings.Contains(err.Error(), "cannot open serial port "+name) {
		t.Errorf("missing: %v", err)
	}
	if err := os.WriteFile(name, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Open(name, DefaultBaud)
	if text, _ := os.ReadFile(name); err == nil || string(text) != "notes" {
		t.Errorf("a plain file gave %v, and now holds %q", err, text)
	}
}
