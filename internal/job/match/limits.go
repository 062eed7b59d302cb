package match

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/base/text"
)

// Limits end an engine's search. A zero field is no limit.
type Limits struct {
	Clock    TimeControl   `json:"clock,omitzero"`
	MoveTime time.Duration `json:"movetime,omitzero"`
	Depth    int           `json:"depth,omitzero"`
	Nodes    int64         `json:"nodes,omitzero"`
}

// A TimeControl gives Time for every so many Moves, or if that is 0 for the whole game,
// and Increment after each move.
type TimeControl struct {
	Moves     int           `json:"moves,omitzero"`
	Time      time.Duration `json:"time"`
	Increment time.Duration `json:"increment,omitzero"`
}

const (
	longestTime = 30 * 24 * time.Hour
	maxDepth    = 1000
)

// Set reads the limit named tc, movetime, depth or nodes.
func (l *Limits) Set(key, value string) error {
	var ok bool
	var wanted string
	switch n, err := strconv.ParseInt(value, 10, 64); key {
	case "tc":
		l.Clock, ok = parseTimeControl(value)
		wanted = "[moves/]seconds[+increment], such as 10+0.1, 40/60+1 or 5:00"
	case "movetime":
		l.MoveTime, err = time.ParseDuration(value)
		ok, wanted = err == nil && l.MoveTime >= time.Millisecond && l.MoveTime <= longestTime, "a time of at least 1ms with its unit, such as 100ms or 2s"
	case "depth":
		l.Depth, ok, wanted = int(n), err == nil && n > 0 && n <= maxDepth, fmt.Sprint("a whole number from 1 to ", maxDepth)
	case "nodes":
		l.Nodes, ok, wanted = n, err == nil && n > 0, "a whole number above 0"
	default:
		return fmt.Errorf("unknown limit %s", text.Quote(key))
	}
	switch {
	case !ok:
		return fmt.Errorf("%s must be %s, not %s", key, wanted, text.Quote(value))
	case l.MoveTime > 0 && l.Clock.Time > 0:
		return errors.New("movetime cannot be used with tc")
	}
	return nil
}

func parseTimeControl(text string) (tc TimeControl, ok bool) {
	if moves, rest, found := strings.Cut(text, "/"); found {
		n, err := strconv.ParseUint(moves, 10, 16)
		if err != nil || n == 0 {
			return tc, false
		}
		tc.Moves, text = int(n), rest
	}
	text, increment, found := strings.Cut(text, "+")
	if found {
		if tc.Increment, ok = parseTime(increment, "s"); !ok {
			return tc, false
		}
	}
	if minutes, rest, found := strings.Cut(text, ":"); found {
		if tc.Time, ok = parseTime(minutes, "m"); !ok {
			return tc, false
		}
		text = rest
	}
	seconds, ok := parseTime(text, "s")
	tc.Time += seconds
	return tc, ok && tc.Time >= time.Millisecond
}

func parseTime(number, unit string) (time.Duration, bool) {
	d, err := time.ParseDuration(number + unit)
	return d, err == nil && strings.Trim(number, "0123456789.") == "" && d <= longestTime
}

// String returns the time control as PGN writes it: "-" if there is none.
func (tc TimeControl) String() string {
	if tc.Time == 0 {
		return "-"
	}
	seconds := func(d time.Duration) string {
		return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
	}
	text := seconds(tc.Time)
	if tc.Moves > 0 {
		text = strconv.Itoa(tc.Moves) + "/" + text
	}
	if tc.Increment > 0 {
		text += "+" + seconds(tc.Increment)
	}
	return text
}

// A clock is one side's time in a game.
type clock struct {
	Limits
	left  time.Duration
	moves int
}

func newClock(l Limits) clock { return clock{Limits: l, left: l.Clock.Time} }

// allowance returns the time that the next move may take, if time is limited.
func (c *clock) allowance() (d time.Duration, timed bool) {
	if c.Clock.Time > 0 {
		return c.left, true
	}
	return c.MoveTime, c.MoveTime > 0
}

func (c *clock) movesToGo() int {
	if c.Clock.Moves == 0 {
		return 0
	}
	return c.Clock.Moves - c.moves%c.Clock.Moves
}

// charge accounts for a move. One that has used the margin leaves a millisecond, since
// an engine takes a clock of 0 for no clock.
func (c *clock) charge(spent time.Duration) {
	if c.Clock.Time == 0 {
		return
	}
	c.left = max(c.left-spent, time.Millisecond) + c.Clock.Increment
	if c.movesToGo() == 1 {
		c.left += c.Clock.Time
	}
	c.moves++
}
