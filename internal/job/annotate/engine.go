package annotate

import (
	"context"
	"io"
	"runtime"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/match"
)

// An Engine is what analyses: a machine, or if Spec is set another program.
type Engine struct {
	Choice backend.Choice
	Spec   *match.Spec `json:",omitzero"`
}

// An Opened is a searcher that has to be closed.
type Opened interface {
	backend.Searcher
	io.Closer
}

// Open returns a searcher and its name.
func (e Engine) Open(ctx context.Context) (Opened, string, error) {
	if e.Spec == nil {
		s, err := e.Choice.OpenEngine()
		return s, e.Choice.String(), err
	}
	s, err := e.Spec.OpenSearcher(ctx, e.Choice.Chess960)
	if err != nil {
		return nil, "", err
	}
	return s, s.Name(), nil
}

// IsSingle reports whether there can be only one: it has a board, or writes waveforms.
func (e Engine) IsSingle() bool {
	return e.Choice.Board() != "" || e.Choice.VCD != "" || e.Spec != nil && e.Spec.Board() != ""
}

// Concurrency is how many fill the cores, as long as their transposition tables stay modest.
func (e Engine) Concurrency() int {
	const modestMegabytes = 2048
	if e.IsSingle() {
		return 1
	}
	return max(min(runtime.GOMAXPROCS(0)/e.number("threads"), modestMegabytes/e.number("hash")), 1)
}

// number returns a setting or an option, and at least 1.
func (e Engine) number(name string) (n int) {
	note := func(key, value string) {
		if strings.EqualFold(key, name) {
			n, _ = strconv.Atoi(value)
		}
	}
	for _, s := range e.Choice.Settings {
		note(s.Key, s.Value)
	}
	if e.Spec != nil {
		for _, o := range e.Spec.Options {
			note(o.Name, o.Value)
		}
	}
	return max(n, 1)
}
