package report

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/capture"
)

// playable returns the most of a capture line that is legal chess. To the analyser a pawn on the
// last rank gives no check, so it becomes the best piece that lets the line go on.
func playable(pos chess.Position, line []chess.Move) (longest []chess.Move) {
	if len(line) == 0 {
		return nil
	}
	for m := line[0]; ; m = chess.NewPromotion(m.From(), m.To(), m.Promotion()-1) {
		if after := pos; after.Play(m) == nil {
			if rest := playable(after, line[1:]); len(rest) >= len(longest) {
				longest = append([]chess.Move{m}, rest...)
			}
		}
		if m.Promotion() <= chess.Knight {
			return longest
		}
	}
}

func (p textPrinter) Captures(pos *chess.Position, r capture.Result) error {
	line := playable(*pos, r.Line)
	text := fmt.Sprintf("%v wins nothing by capturing\n", pos.Turn())
	if r.Value > 0 {
		text = fmt.Sprintf("%v wins %d centipawns: %s\n", pos.Turn(), r.Value, numbered(pos, line))
	} else if r.Capped {
		text = fmt.Sprintf("No gain for %v was found\n", pos.Turn())
	}
	for _, m := range line {
		if m.Promotion() != chess.NoPieceType {
			text += "The promotion is not counted: to the analyser the pawn stays a pawn.\n"
			break
		}
	}
	if text += fmt.Sprintf("Nodes: %d\n", r.Nodes); r.Capped {
		text += "The search was capped, so more may be won. Try a higher --nodes, or a --depth.\n"
	}
	return p.printf("%s", text)
}

func (p jsonPrinter) Captures(pos *chess.Position, r capture.Result) error {
	line := playable(*pos, r.Line)
	return p.print(struct {
		FEN    string   `json:"fen"`
		Value  int      `json:"value"`
		Line   []string `json:"line"`
		SAN    []string `json:"san"`
		Nodes  uint64   `json:"nodes"`
		Capped bool     `json:"capped"`
	}{pos.FEN(), r.Value, each(line, chess.Move.String), search.SANLine(*pos, line), r.Nodes, r.Capped})
}
