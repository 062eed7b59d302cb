package label

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/uciclient"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/modern"
)

// A TeacherConfig says who teaches, and how far each position is searched.
type TeacherConfig struct {
	// Program is a UCI engine, or "" for this program's own search.
	Program string
	// Options are the engine's UCI options, or the own search's settings.
	Options      []uciclient.Option
	Depth, Nodes int // 0 for no limit
	Lines        int
	// Contempt is the centipawns by which the engine overrates the side that it searches for,
	// with all the men on the board. It is taken off again.
	Contempt int
}

func (c TeacherConfig) name(engine string) string {
	if c.Depth > 0 {
		engine += fmt.Sprintf(", depth %d", c.Depth)
	}
	if c.Nodes > 0 {
		engine += fmt.Sprintf(", %d nodes", c.Nodes)
	}
	engine += fmt.Sprintf(", %d lines", c.Lines)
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
		options = append(options, uciclient.Option{Name: "MultiPV", Value: strconv.Itoa(c.Lines)})
	}
	if c.Program == "" {
		s, err := modern.New()
		for i := 0; err == nil && i < len(options); i++ {
			err = s.Set(options[i].Name, options[i].Value)
		}
		return &ownTeacher{TeacherConfig: c, searcher: s}, err
	}
	path, err := uciclient.FindProgram(c.Program, "")
	var e *uciclient.Engine
	if err == nil {
		e, err = uciclient.Start(ctx, uciclient.Config{Path: path, Options: options})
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

type uciTeacher struct {
	TeacherConfig
	engine *uciclient.Engine
	lines  []Line
}

func (t *uciTeacher) Name() string { return t.name(cmp.Or(t.engine.Name(), t.Program)) }
func (t *uciTeacher) Close()       { t.engine.Close() }

func (t *uciTeacher) Search(_ context.Context, p *chess.Position) ([]Line, error) {
	for i := range t.lines {
		t.lines[i].Moves = t.lines[i].Moves[:0]
	}
	note := func(rank int, score uciclient.Score, pv []byte) {
		if rank <= len(t.lines) {
			line := &t.lines[rank-1]
			line.Centipawns, line.Mate, line.Moves = score.Value, score.Mate, appendLegal(line.Moves[:0], *p, string(pv))
			if !score.Mate && score.Value != 0 { // a draw by the rules has none
				line.Centipawns -= t.Contempt * p.Occupied().Count() / 32
			}
		}
	}
	if _, err := t.engine.Search(uciclient.Request{FEN: p.FEN(), Depth: t.Depth, Nodes: int64(t.Nodes), Line: note}); err != nil {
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

// appendLegal appends the moves of a line, up to the first that is not legal.
func appendLegal(moves []chess.Move, p chess.Position, pv string) []chess.Move {
	for text := range strings.FieldsSeq(pv) {
		m, err := p.ParseUCI(text)
		if err != nil {
			break
		}
		p.PlayUnchecked(m)
		moves = append(moves, m)
	}
	return moves
}
