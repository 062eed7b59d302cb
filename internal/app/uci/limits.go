package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A request is what a go command asks for.
type request struct {
	numbers          map[string]int64 // by keyword
	searchMoves      []chess.Move
	infinite, ponder bool
	problems         []error
}

var (
	// A GUI may send a time that has run out as a negative one.
	signedKeywords = []string{"wtime", "btime", "winc", "binc", "movetime", "movestogo"}
	countKeywords  = []string{"depth", "nodes", "mate", "perft"}
	keywords       = slices.Concat(signedKeywords, countKeywords, []string{"searchmoves", "infinite", "ponder"})
)

// parseRequest keeps what it understands, and lists the rest as problems.
// Without a position, the moves to search are not looked at.
func parseRequest(arguments string, game *chess.Game) request {
	r := request{numbers: map[string]int64{}}
	words := strings.Fields(strings.Map(text.Plain, arguments))
	isKeyword := func(word string) bool { return slices.Contains(keywords, strings.ToLower(word)) }
	for len(words) > 0 {
		keyword := ""
		if isKeyword(words[0]) {
			keyword, words = strings.ToLower(words[0]), words[1:]
		}
		end := slices.IndexFunc(words, isKeyword)
		if end < 0 {
			end = len(words)
		}
		if spare := r.take(keyword, words[:end], game); len(spare) > 0 {
			r.complain("unknown words %s", text.Quote(strings.Join(spare, " ")))
		}
		words = words[end:]
	}
	return r
}

// take reads a keyword's operands and returns those that it has no use for.
func (r *request) take(keyword string, operands []string, game *chess.Game) (spare []string) {
	switch keyword {
	case "":
	case "infinite":
		r.infinite = true
	case "ponder":
		r.ponder = true
	case "searchmoves":
		if game != nil {
			r.takeMoves(operands, game.Position())
		}
		return nil
	default:
		if len(operands) == 0 {
			r.complain("%s needs a number", keyword)
			return nil
		}
		r.takeNumber(keyword, operands[0])
		return operands[1:]
	}
	return operands
}

func (r *request) takeMoves(words []string, pos *chess.Position) {
	for _, word := range words {
		if m, err := pos.ParseUCI(word); err != nil {
			r.complain("searchmoves: %w", err)
		} else if !slices.Contains(r.searchMoves, m) {
			r.searchMoves = append(r.searchMoves, m)
		}
	}
}

func (r *request) takeNumber(keyword, word string) {
	n, err := strconv.ParseInt(word, 10, 64) // out of range, it gives the nearest
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		r.complain("%s needs a whole number, not %s", keyword, text.Quote(word))
	case n < 0 && slices.Contains(countKeywords, keyword):
		r.complain("%s cannot be negative, as %s is", keyword, text.Quote(word))
	default:
		r.numbers[keyword] = n
	}
}

func (r *request) complain(format string, args ...any) {
	r.problems = append(r.problems, fmt.Errorf("go: "+format, args...))
}

// count returns a number that is at least 1, or 0 if the keyword was not given.
func (r *request) count(keyword string, most int64) int64 {
	if n, ok := r.numbers[keyword]; ok {
		return min(max(n, 1), most)
	}
	return 0
}

func (r *request) duration(keyword string) (d time.Duration, ok bool) {
	const longest = 1 << 40 // ms: decades, and far from overflow
	n, ok := r.numbers[keyword]
	return time.Duration(min(max(n, 0), longest)) * time.Millisecond, ok
}

// ponderBonus is the part of the clock that pondering is expected to win back on each move.
const ponderBonus = 100

// limits turns the request into the engine's terms, and reports whether any limit
// is set. The time already spent since go counts against the search.
func (r *request) limits(mover chess.Color, v *values, spent time.Duration) (l engine.Limits, bounded bool) {
	l.Depth = int(r.count("depth", math.MaxInt16))
	l.Mate = int(r.count("mate", math.MaxInt16))
	l.Nodes = uint64(r.count("nodes", math.MaxInt64))
	l.SearchMoves = r.searchMoves
	if d, ok := r.duration("movetime"); ok {
		l.MoveTime = d - spent
		if l.MoveTime == 0 {
			l.MoveTime = -1
		}
	}
	ours, theirs := "wb"[mover:mover+1], "bw"[mover:mover+1]
	if left, ok := r.duration(ours + "time"); ok && !r.infinite {
		increment, _ := r.duration(ours + "inc")
		if v.ponder {
			increment += left / ponderBonus
		}
		l.Clock = &engine.Clock{
			Left: left - spent, Increment: increment, Overhead: v.overhead,
			MovesToGo: int(min(max(r.numbers["movestogo"], 0), math.MaxInt16)),
		}
	}

	bounded = l.Depth > 0 || l.Mate > 0 || l.Nodes > 0 || l.MoveTime != 0 || l.Clock != nil
	if bounded || r.infinite {
		return l, bounded
	}
	if _, ok := r.numbers[theirs+"time"]; ok {
		r.complain("%v is to move, but %stime is missing", mover, ours)
	}
	// The sender meant a limit, and is waiting for a move.
	if len(r.problems) > 0 {
		r.complain("no limit is left, so the search is to depth 1")
		l.Depth = 1
	}
	return l, l.Depth > 0
}
