package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess/uci"
)

const parameters = "\ufeff# from the engine\r\nmargin, int, 100, 0, 400, 20, 0.01\r\n\"scale\",FLOAT,2.0,0.5,4,0.2,0.01,\r\n\r\nidle, int, 5, 0, 10, 1, 0.002"

var errStopped = errors.New("stopped")

// hill is an arena whose engine is strongest with a margin of 200 and a scale of 1.
func hill(stopAt int) Arena {
	elo := func(options []uci.Option) float64 {
		margin, _ := strconv.Atoi(options[0].Value)
		scale, _ := strconv.ParseFloat(options[1].Value, 64)
		x, y := float64(margin-200)/10, (scale-1)*10
		return -x*x - y*y
	}
	return func(_ context.Context, _ Games, next func() (Trial, bool), done func(Outcome) error) error {
		for trial, more := next(); more; trial, more = next() {
			random, o := rand.New(rand.NewPCG(9, uint64(trial.Number))), Outcome{Number: trial.Number, Lead: -2}
			for range 4 {
				if random.Float64() < 1/(1+math.Pow(10, (elo(trial.Minus)-elo(trial.Plus))/400)) {
					o.Lead++
				}
			}
			if err := done(o); err != nil || trial.Number == stopAt {
				return errors.Join(err, errStopped)
			}
		}
		return nil
	}
}

func open(t *testing.T, state string, trials int) (*Run, error) {
	all, err := ReadParameters("p", strings.NewReader(parameters))
	if err != nil {
		t.Fatal(err)
	}
	return Open(Config{Parameters: all, Trials: trials, State: state})
}

func TestItClimbsAHillStoppedOrNot(t *testing.T) {
	var ends [][]float64
	for _, stopAt := range []int{-1, 777} {
		state := filepath.Join(t.TempDir(), "state")
		var r *Run
		for err := errStopped; errors.Is(err, errStopped); {
			if r, err = open(t, state, 5000); err != nil {
				t.Fatal(err)
			}
			err = r.Play(t.Context(), hill(stopAt), func(Outcome) {})
		}
		var values, plot strings.Builder
		if err := errors.Join(r.WriteValues(&values), r.Plot(&plot)); err != nil || !Kind.Holds(strings.NewReader(values.String())) || !strings.Contains(plot.String(), "margin") {
			t.Errorf("%q, %v", values.String(), err)
		}
		if games, _ := r.Progress(); games != 10_000 || math.Abs(r.Value(0)-200) > 20 || math.Abs(r.Value(1)-1) > 0.2 || math.Abs(r.Value(2)-5) > 1 {
			t.Errorf("after %d games: %v", games, r.Values)
		}
		if _, err := open(t, state, 6000); err == nil || !strings.Contains(err.Error(), "planned for 10000 games") {
			t.Errorf("with another length: %v", err)
		}
		ends = append(ends, r.Values)
	}
	if !slices.Equal(ends[0], ends[1]) {
		t.Errorf("it ends at %v, but after a stop at %v", ends[0], ends[1])
	}
}

func TestBadParameters(t *testing.T) {
	for lines, cause := range map[string]string{
		"": "holds no parameter", "a, 5": "p:1: expected", "a; int; 1; 0; 2; 1; 0,002": "commas", "\na, int, x, 0, 2, 1, 1": `p:2: "x" is not`,
		"a, int, 3, 0, 2, 1, 1": "within a range", "a, int, 1, 0, 2, 0, 1": "more than 0", "a, int, 1, 0, 2, 1, 1\nA, int, 1, 0, 2, 1, 1": "twice",
	} {
		if _, err := ReadParameters("p", strings.NewReader(lines)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", lines, err, cause)
		}
	}
}

func TestParametersFromASpreadsheet(t *testing.T) {
	all, err := ReadParameters("p", strings.NewReader("; a remark\na\tint\t5\t0\t9\t1\t0.002\n,,,,,,\nb;float;5;0;9;1;0.002;\n"))
	if got := fmt.Sprint(all); err != nil || got != "[a, int, 5, 0, 9, 1, 0.002 b, float, 5, 0, 9, 1, 0.002]" {
		t.Errorf("got %s (%v)", got, err)
	}
}
