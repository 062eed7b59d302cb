package report

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/capture"
)

func (p textPrinter) Captures(pos *chess.Position, r capture.Result) error {
	text := fmt.Sprintf("%v wins nothing by capturing\n", pos.Turn())
	if r.Value > 0 {
		text = fmt.Sprintf("%v wins %d centipawns: %s\n", pos.Turn(), r.Value, numbered(pos, r.Line))
	} else if r.Capped {
		text = fmt.Sprintf("No gain for %v was found\n", pos.Turn())
	}
	text += fmt.Sprintf("Nodes: %d\n", r.Nodes)
	if r.Capped {
		text += "The search was capped, so more may be won. Try a higher --nodes, or a --depth.\n"
	}
	return p.printf("%s", text)
}

func (p jsonPrinter) Captures(pos *chess.Position, r capture.Result) error {
	return p.print(struct {
		FEN    string   `json:"fen"`
		Value  int      `json:"value"`
		Line   []string `json:"line"`
		SAN    []string `json:"san"`
		Nodes  uint64   `json:"nodes"`
		Capped bool     `json:"capped"`
	}{pos.FEN(), r.Value, each(r.Line, chess.Move.String), search.SANLine(*pos, r.Line), r.Nodes, r.Capped})
}
