package web

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// A busyError is a refusal that holds only for now.
type busyError struct{ error }

// slots limits the searches at once, and to one for each board.
type slots struct {
	mu         sync.Mutex
	most, used int
	boards     map[string]bool // by device
	tidy       *time.Timer
}

// restDelay is the quiet after which the searches' memory goes back to the system.
const restDelay = 2 * time.Second

func newSlots(most int) *slots {
	s := &slots{most: most, boards: map[string]bool{}, tidy: time.AfterFunc(restDelay, debug.FreeOSMemory)}
	s.tidy.Stop()
	return s
}

// take returns the function that gives the slot back. A board of "" is none.
func (s *slots) take(board string) (release func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.used == s.most:
		return nil, busyError{fmt.Errorf("the server is busy: it runs at most %d searches at once", s.most)}
	case s.boards[board]:
		return nil, busyError{fmt.Errorf("the board at %s is busy with another search", board)}
	}
	s.used, s.boards[board] = s.used+1, board != ""
	s.tidy.Stop()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.used, s.boards[board] = s.used-1, false
		if s.used == 0 {
			s.tidy.Reset(restDelay)
		}
	}, nil
}
