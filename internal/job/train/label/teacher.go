package label

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/modern"
)

// A TeacherConfig says who teaches, and how far each position is searched.
type TeacherConfig struct {
	// Program is a UCI engine, or "" for this program's own search.
	Program string
	// Options are the engine's UCI options, or the own search's settings.
	Options      []uci.Option
	Depth, Nodes int // 0 for no limit; with neither, the teacher gives its static evaluation
	Lines        int
	// Contempt is the centipawns by which the engine overrates the side that it searches for,
	// with all the men on the board. It is taken off again.
	Contempt int
}

// IsStatic implements [Teacher].
func (c TeacherConfig) IsStatic() bool { return c.Depth == 0 && c.Nodes == 0 }

func (c TeacherConfig) name(engine string) string {
	if c.Depth > 0 {
		engine += fmt.Sprintf(", depth %d", c.Depth)
	}
	if c.Nodes > 0 {
		engine += fmt.Sprintf(", %d nodes", c.Nodes)
	}
	if c.IsStatic() {
		engine += ", static evaluation"
	} else {
		engine += fmt.Sprintf(", %d lines", c.Lines)
	}
	if c.Contempt != 0 {
		engine += fmt.Sprintf(", contempt %d", c.Contempt)
	}
	for _, o := range c.Options {
		engine += ", " + o.Name + "=" + o.Value
	}
	return engine
}

// Open starts the teacher. An outside one is killed when ctx ends.
func (c TeacherConfig) Open(ctx context.Context) (Teacher, error) {
	options := slices.Clone(c.Options)
	if c.Lines > 1 { // with one line, an engine need not have the option
		options = append(options, uci.Option{Name: "MultiPV", Value: strconv.Itoa(c.Lines)})
	}
	if c.Program == "" {
		s, err := modern.New()
		for i := 0; err == nil && i < len(options); i++ {
			err = s.Set(options[i].Name, options[i].Value)
		}
		return &ownTeacher{TeacherConfig: c, searcher: s}, err
	}
	path, err := program.Find(c.Program, "")
	var e *uci.Engine
	if err == nil {
		e, err = uci.Start(ctx, uci.Config{Path: path, Options: options})
	}
	if err != nil {
		return nil, fmt.Errorf("teacher %s: %w", text.Quote(c.Program), err)
	}
	return &uciTeacher{TeacherConfig: c, engine: e, lines: make([]Line, c.Lines)}, nil
}

type ownTeacher struct {
	TeacherConfig
	searcher *modern.Searcher
}

func (t *ownTeacher) Name() string { return t.name("gatechess") }
func (t *ownTeacher) Close()       {}

func (t *ownTeacher) Search(ctx context.Context, p *chess.Position) ([]Line, error) {
	info, err := t.searcher.Search(ctx, chess.NewGameFrom(*p), search.Limits{Depth: t.Depth, Nodes: uint64(t.Nodes)}, nil)
	lines := []Line{{info.PV, int(info.Score), info.Score.IsMate()}}
	for _, other := range info.Others {
		lines = append(lines, Line{other.PV, int(other.Score), other.Score.IsMate()})
	}
	return lines, cmp.Or(err, ctx.Err())
}

func (t *ownTeacher) Evaluate(ctx context.Context, positions []chess.Position) ([]int, error) {
	scores := make([]int, len(positions))
	for i := range positions {
		scores[i] = int(t.searcher.Evaluate(&positions[i]))
	}
	return scores, ctx.Err()
}

type uciTeacher struct {
	TeacherConfig
	engine *uci.Engine
	lines  []Line
}

func (t *uciTeacher) Name() string { return t.name(cmp.Or(t.engine.Name(), t.Program)) }
func (t *uciTeacher) Close()       { t.engine.Close() }

func (t *uciTeacher) Evaluate(_ context.Context, positions []chess.Position) ([]int, error) {
	scores, err := t.engine.Evaluate(positions...)
	if err != nil {
		return nil, fmt.Errorf("the teacher: %w", err)
	}
	return scores, nil
}

func (t *uciTeacher) Search(ctx context.Context, p *chess.Position) ([]Line, error) {
	for i := range t.lines {
		t.lines[i].Moves = t.lines[i].Moves[:0]
	}
	note := func(info uci.Info) {
		score := info.Score
		if info.MultiPV > len(t.lines) || !score.Known || score.LowerBound || score.UpperBound || info.PV == nil {
			return
		}
		line := &t.lines[info.MultiPV-1]
		line.Centipawns, line.Mate, line.Moves = score.Value, score.Mate, info.PV
		if !score.Mate && score.Value != 0 { // a draw by the rules has none
			line.Centipawns -= t.Contempt * p.Occupied().Count() / 32
		}
	}
	_, err := t.engine.Search(ctx, chess.NewGameFrom(*p), uci.Limits{Depth: t.Depth, Nodes: int64(t.Nodes)}, note)
	if err = cmp.Or(err, ctx.Err()); err != nil { // a search that was cut short gives no labels
		return nil, fmt.Errorf("the teacher, in %v: %w", p, err)
	}
	n := 0
	for n < len(t.lines) && len(t.lines[n].Moves) > 0 {
		n++
	}
	if n == 0 {
		return nil, fmt.Errorf("the teacher gave no score with a legal line in %v: let it search further", p)
	}
	return t.lines[:n], nil
}
