package tune

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/chart"
)

// A Config describes a run.
type Config struct {
	Games
	Parameters []Parameter
	Trials     int
	// State is the path of the file by which a run goes on where it was stopped.
	State string
}

// An Arena plays trials. It calls next and done on the caller's goroutine, until next has no more.
type Arena func(ctx context.Context, games Games, next func() (Trial, bool), done func(Outcome) error) error

// A Run is a tuning, new or resumed.
type Run struct {
	config Config
	stored
}

type stored struct {
	Games json.RawMessage // what they are played with
	spsa
}

var stateFormat = file.Format{Name: "the state of a tuning", OwnName: "the state of a gatechess tuning", Magic: "GCTUNE", Version: 1}

// Open resumes the run in the state file, or if there is none begins one.
func Open(c Config) (*Run, error) {
	games, err := json.Marshal([]any{c.Engine, c.Rules, c.Openings.Digest()})
	if err != nil {
		return nil, err
	}
	r := &Run{c, stored{games, spsa{Parameters: c.Parameters, Seed: c.Openings.Seed, Trials: c.Trials, History: [][]float64{{0}}}}}
	for _, p := range c.Parameters {
		r.Values, r.History[0] = append(r.Values, p.Start), append(r.History[0], p.Start)
	}
	data, err := os.ReadFile(c.State)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		err = r.resume(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot go on from %s (remove it to start afresh): %w", c.State, err)
	}
	return r, nil
}

func (r *Run) resume(data []byte) error {
	var old stored
	_, body, err := stateFormat.Decode(data)
	if err == nil {
		err = json.Unmarshal(body, &old)
	}
	switch {
	case err != nil:
		return err
	case !reflect.DeepEqual(old.Parameters, r.Parameters) || len(old.Values) != len(r.Values):
		return errors.New("it has other parameters")
	case !bytes.Equal(old.Games, r.Games) || old.Seed != r.Seed:
		return errors.New("it has another engine, or other limits, rules or openings")
	case old.Trials != r.Trials:
		return fmt.Errorf("it was planned for %d games, on which its steps depend", 2*old.Trials)
	}
	r.stored = old
	return nil
}

func (r *Run) save() error {
	body, err := json.Marshal(r.stored)
	if err != nil {
		return err
	}
	return file.Store(r.config.State, func(w io.Writer) error { _, err := w.Write(stateFormat.Encode(body)); return err })
}

// Play plays the trials that are missing, and calls step after each.
func (r *Run) Play(ctx context.Context, arena Arena, step func(Outcome)) error {
	const savePeriod = 5 * time.Second
	left, saved, before := r.Trials-r.Done, time.Now(), r.Done
	next := func() (Trial, bool) {
		if left == 0 {
			return Trial{}, false
		}
		left--
		return r.nextTrial(), true
	}
	err := arena(ctx, r.config.Games, next, func(o Outcome) error {
		r.update(o)
		step(o)
		if time.Since(saved) < savePeriod {
			return nil
		}
		saved = time.Now()
		return r.save()
	})
	if r.Done > before {
		err = cmp.Or(err, r.save())
	}
	return err
}

// Progress returns the games played, and how many of them ended by a fault.
func (r *Run) Progress() (games, faults int) { return 2 * r.Done, r.Faults }

// Value returns the present value of a parameter.
func (r *Run) Value(i int) float64 {
	if r.Parameters[i].IsFloat {
		return r.Values[i]
	}
	return math.Round(r.Values[i])
}

var valueLines = regexp.MustCompile(`^([^,\n]+, [-+.\de]+\r?\n)+$`)

// Kind is that of the file that WriteValues makes.
var Kind = file.Kind{Name: "a file of tuned values", Holds: func(r io.Reader) bool {
	data, err := io.ReadAll(io.LimitReader(r, 1<<20))
	return err == nil && valueLines.Match(data)
}}

// WriteValues writes lines of "name, value", as OpenBench does.
func (r *Run) WriteValues(w io.Writer) error {
	for i, p := range r.Parameters {
		if _, err := fmt.Fprintf(w, "%s, %g\n", p.Name, r.Value(i)); err != nil {
			return err
		}
	}
	return nil
}

// Plot draws each value against the games played, and names those that have moved furthest.
func (r *Run) Plot(w io.Writer) error {
	const named = 6
	c := chart.Chart{Title: "SPSA", X: chart.Axis{Label: "Games played"}, Y: chart.Axis{Label: "Change from the start, in steps", Marks: []chart.Mark{{At: 0}}}}
	for i, p := range r.Parameters {
		s := chart.Series{Name: p.Name}
		for _, row := range r.History {
			s.Points = append(s.Points, chart.Point{X: 2 * row[0], Y: (row[1+i] - p.Start) / p.Step})
		}
		c.Series = append(c.Series, s)
	}
	change := func(s chart.Series) float64 { return math.Abs(s.Points[len(s.Points)-1].Y) }
	slices.SortStableFunc(c.Series, func(a, b chart.Series) int { return cmp.Compare(change(b), change(a)) })
	for i := range c.Series {
		s := &c.Series[i]
		s.Ink = i
		if i >= named {
			s.Name, s.Style = "", chart.Dashed
		}
	}
	return c.WriteSVG(w)
}
