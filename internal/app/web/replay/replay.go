// Package replay records a small search of Gatemaster's model, event by event, for the page to draw.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/onchip/gatemaster"
)

// The limits of a search that can be followed.
const (
	MaxDepth = 6
	MaxNodes = 1500
)

// A Replay is a whole search.
type Replay struct {
	FEN     string    `json:"fen"`
	Nodes   []Node    `json:"nodes"`
	Lists   [][]Entry `json:"lists"`
	Steps   []Step    `json:"steps"` // of all cores, in the order of their cycles
	Parts   []string  `json:"parts"`
	Outcome string    `json:"outcome"`
}

// A Node is one visit of a core to a position. Its scores are for the side to move there.
type Node struct {
	Core   int    `json:"core"`
	Parent int    `json:"parent"` // -1 for a root
	Level  int    `json:"level"`
	Label  string `json:"label"`
	Move   string `json:"move,omitzero"` // in UCI notation
	FEN    string `json:"fen"`
	Alpha  string `json:"alpha"`
	Beta   string `json:"beta"`
	Eval   string `json:"eval"`
	// Neurons has a digit of base 36 for each clipped value of the two accumulators, White's first.
	Neurons string `json:"neurons"`
	// Score and End are empty if the node was still open when its core was stopped.
	Score string `json:"score"`
	End   string `json:"end"`

	position    chess.Position
	alpha, beta int
}

// An Entry is a move in a list.
type Entry struct {
	Move  string `json:"move"`
	Class string `json:"class"`
}

// A Step is a node entered or left.
type Step struct {
	Node     int      `json:"node"`
	Leaving  bool     `json:"leaving"`
	Cycle    int64    `json:"cycle"`
	Sentence string   `json:"sentence"`
	List     int      `json:"list"` // -1 for none
	ListOf   int      `json:"listOf"`
	Taken    int      `json:"taken"`
	Spent    []uint64 `json:"spent"` // by its core so far, on each part
}

type recorder struct {
	Replay
	model *gm.Model
	root  *chess.Position
	paths [gm.MaxCores][]int // each core's open nodes
	lists map[string]int
	err   error
}

// Of searches a position to a depth, or until MaxNodes, on so many cores.
func Of(ctx context.Context, p *chess.Position, depth, cores int) (*Replay, error) {
	switch {
	case depth < 1 || depth > MaxDepth || cores < 1 || cores > gm.MaxCores:
		return nil, fmt.Errorf("a search can be watched to a depth of 1 to %d, on 1 to %d cores", MaxDepth, gm.MaxCores)
	case len(p.LegalMoves()) == 0:
		return nil, errors.New("the game is over in this position, so there is nothing to search")
	}
	config := gm.Single
	config.Cores = cores
	r := &recorder{Replay: Replay{FEN: p.FEN(), Lists: [][]Entry{}, Parts: gm.PartNames[:]}, model: gm.NewModel(config), root: p, lists: map[string]int{}}
	s, err := gatemaster.New(r.model)
	if err != nil {
		return nil, err
	}
	r.model.Trace = r.note
	info, err := s.Search(ctx, chess.NewGameFrom(*p), search.Limits{Depth: depth, Nodes: MaxNodes}, nil)
	if err = cmp.Or(err, r.err, ctx.Err()); err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.Steps, func(a, b Step) int { return cmp.Compare(a.Cycle, b.Cycle) })
	first := r.Steps[0].Cycle
	for i := range r.Steps {
		r.Steps[i].Cycle -= first
	}
	r.Outcome = outcome(p, &info)
	return &r.Replay, nil
}

func (r *recorder) note(e gm.Event) {
	s, path := r.model.Inspect(e), r.paths[e.Core]
	step := Step{Leaving: e.Leaving, Cycle: s.Cycle, List: -1, Taken: s.List.Taken, Spent: slices.Clone(s.Tally.Cycles[:])}
	if e.Leaving {
		step.Node = path[e.Level]
		step.Sentence = r.leave(&r.Nodes[step.Node], e, &s)
	} else {
		step.Node, path = len(r.Nodes), append(path[:e.Level], len(r.Nodes))
		step.Sentence = r.enter(path, e, &s)
	}
	if len(s.List.Entries) > 0 {
		step.ListOf = path[s.List.Level]
		step.List = r.list(&r.Nodes[step.ListOf].position, &s.List)
	}
	r.Steps, r.paths[e.Core] = append(r.Steps, step), path
}

func (r *recorder) enter(path []int, e gm.Event, s *gm.Snapshot) (sentence string) {
	n := Node{
		Core: int(e.Core), Parent: -1, Level: int(e.Level), Label: fmt.Sprint("Depth ", e.Depth), Alpha: score(s.Alpha), Beta: score(s.Beta), Eval: score(int(e.Value)),
		position: *r.root, alpha: s.Alpha, beta: s.Beta,
	}
	if e.Level > 0 {
		n.Parent = path[e.Level-1]
		n.position = r.Nodes[n.Parent].position
		n.Label = [...]string{"", "Null move", "Verification", "Singular search"}[s.Child]
		r.advance(&n, e.Move, s.Child)
	}
	var neurons strings.Builder
	for side := range chess.Color(2) {
		for _, value := range s.Accumulators[side^n.position.Turn()] {
			neurons.WriteByte("0123456789abcdefghijklmnopqrstuvw"[min(max(value, 0), network.One)])
		}
	}
	n.FEN, n.Neurons = n.position.FEN(), neurons.String()
	r.Nodes = append(r.Nodes, n)
	return entering(&n, int(e.Depth), s)
}

func (r *recorder) advance(n *Node, word gm.Move, child gm.Child) {
	switch child {
	case gm.AfterMove:
		m, err := word.In(&n.position)
		if err != nil {
			r.err = cmp.Or(r.err, err)
			return
		}
		n.Label, n.Move = n.position.SAN(m), m.String()
		n.position.PlayUnchecked(m)
	case gm.AfterNullMove:
		r.err = cmp.Or(r.err, n.position.Pass())
	default:
	}
}

func (r *recorder) leave(n *Node, e gm.Event, s *gm.Snapshot) (sentence string) {
	n.Score, n.End = score(int(e.Value)), ends[s.Reason]
	if int(e.Value) >= n.beta && s.Reason == gm.CutOff && e.Move == 0 {
		n.End = ends[gm.Searched]
	}
	return leaving(n, e, s)
}

// list returns the index of a list, which many steps share.
func (r *recorder) list(p *chess.Position, l *gm.List) int {
	key := fmt.Sprint(p.Hash(), l.Entries)
	if i, ok := r.lists[key]; ok {
		return i
	}
	var entries []Entry
	for _, e := range l.Entries {
		entry := Entry{moveName(p, e.Move), e.Class}
		if _, err := e.Move.In(p); err != nil {
			entry.Class = "illegal"
		} else if l.Quiet && e.History != 0 {
			entry.Class += fmt.Sprintf(", history %+d", e.History)
		}
		entries = append(entries, entry)
	}
	r.lists[key], r.Lists = len(r.Lists), append(r.Lists, entries)
	return r.lists[key]
}
