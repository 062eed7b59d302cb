package match

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/program"
)

// restartTries is how often an engine that has run before may fail to start in a row.
const restartTries = 3

// A Player is an engine that plays one game after another, and is restarted when needed.
type Player struct {
	spec   Spec
	name   string
	config uci.Config
	build  program.Build // as it was first started
	// mayChange lets it be started again as another build.
	mayChange bool
	engine    *uci.Engine // nil until it is needed, and after a fault
}

// NewPlayer starts an engine for games under the rules. It lives until Close or the end of ctx.
func NewPlayer(ctx context.Context, spec Spec, rules Rules) (*Player, error) {
	label := cmp.Or(spec.Name, spec.Command, spec.Machine)
	p := &Player{spec: spec}
	var err error
	if p.config, err = p.spec.resolve(); err == nil {
		p.config.Chess960, p.config.Timeout = rules.Chess960, rules.Timeout
		p.build, err = program.BuildOf(p.config)
	}
	if err == nil {
		p.engine, err = uci.Start(ctx, p.config)
	}
	if err != nil {
		if m, unknown := engine.LookupMachine(spec.Command); unknown == nil && spec.Command != "" {
			err = fmt.Errorf("%w; for this program's machine, write machine=%s", err, m.Name)
		}
		return nil, fmt.Errorf("cannot start engine %s: %w", text.Printable(label), err)
	}
	name := cmp.Or(p.engine.Name(), filepath.Base(spec.Command))
	if spec.Machine != "" {
		name = spec.choice().String()
	}
	p.name = text.Printable(cmp.Or(spec.Name, name))
	return p, nil
}

// distinctNames tells namesakes apart by their programs and options, or else by their places.
func distinctNames(players []*Player) (names []string) {
	for i, p := range players {
		var marks []string
		for _, mark := range p.marks() {
			if slices.ContainsFunc(players, func(q *Player) bool { return q.name == p.name && !slices.Contains(q.marks(), mark) }) {
				marks = append(marks, mark)
			}
		}
		name := p.name
		if marks != nil {
			name += " (" + text.Printable(strings.Join(marks, ", ")) + ")"
		}
		for slices.Contains(names, name) {
			name += fmt.Sprintf(" (%d)", i+1)
		}
		names = append(names, name)
	}
	return names
}

func (p *Player) marks() (marks []string) {
	if p.spec.Command != "" {
		marks = append(marks, filepath.Base(p.spec.Command))
	}
	for _, o := range p.spec.Options {
		marks = append(marks, o.Name+"="+o.Value)
	}
	return marks
}

// Set changes options, also for any later process.
func (p *Player) Set(ctx context.Context, options []uci.Option) error {
	p.config.Options = append(slices.Clip(p.spec.Options), options...)
	if p.engine != nil && p.engine.Set(options...) == nil {
		return nil
	}
	p.Close() // a new process tells a crash from a bad option
	return p.start(ctx)
}

// twin returns a player with a process of its own, not yet started.
func (p *Player) twin() *Player {
	twin := *p
	twin.engine = nil
	return &twin
}

func (p *Player) start(ctx context.Context) (err error) {
	if p.engine == nil && !p.mayChange {
		if now, err := program.BuildOf(p.config); err == nil && p.build.Difference(now) != "" { // what cannot be read will not start
			return fmt.Errorf("%s of engine %s has changed during the match: %s", p.build.Difference(now), p.name, rebuiltAdvice)
		}
	}
	for try := 0; p.engine == nil && try < restartTries; try++ {
		p.engine, err = uci.Start(ctx, p.config)
	}
	if err != nil {
		return fmt.Errorf("cannot start engine %s again: %w", p.name, err)
	}
	return nil
}

// Close ends the engine's process. Another game would start a new one.
func (p *Player) Close() {
	if p.engine != nil {
		p.engine.Close()
		p.engine = nil
	}
}
