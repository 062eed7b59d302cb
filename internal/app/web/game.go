package web

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A record is a game as the page keeps it.
type record struct {
	FEN string `json:"fen"`
	// Chess960 is nil for a FEN as it was typed, whose castling rights then tell.
	Chess960 *bool    `json:"chess960"`
	Moves    []string `json:"moves"`
}

var errTooLong = fmt.Errorf("a game may have at most %d plies", maxPlies)

func (r *record) start() (chess.Position, error) {
	read := func(fen string) (epd.Record, error) { return records.ParsePosition(fen, r.Chess960 != nil) }
	if r.Chess960 != nil && !*r.Chess960 {
		read = records.ParseStandardPosition
	}
	start, err := read(cmp.Or(r.FEN, "startpos"))
	return start.Position, err
}

// A replayed record has its whole line, and the game since the last null move.
type replayed struct {
	start chess.Position
	line  []chess.Move
	*chess.Game
}

func (r *record) game() (g replayed, err error) {
	if len(r.Moves) > maxPlies {
		return g, errTooLong
	}
	if g.start, err = r.start(); err != nil {
		return g, err
	}
	g.Game = chess.NewGameFrom(g.start)
	for _, name := range r.Moves {
		m, err := parseUCI(g.Position(), name)
		if err == nil {
			g.Game, err = annotate.Advance(g.Game, m)
		}
		if err != nil {
			return g, err
		}
		g.line = append(g.line, m)
	}
	return g, nil
}

func parseUCI(p *chess.Position, name string) (chess.Move, error) {
	if name == chess.NoMove.String() {
		return chess.NoMove, nil
	}
	return p.ParseUCI(name)
}

// typed returns the move that a person means, or all four promotions if the piece is left out.
func (r *record) typed(text string) ([]string, error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	p := game.Position()
	m, err := p.ParseSAN(text)
	if err == nil {
		return []string{m.String()}, nil
	}
	var promotions []string
	for _, piece := range "QRBN" {
		if m, err := p.ParseSAN(strings.TrimSpace(text) + string(piece)); err == nil {
			promotions = append(promotions, m.String())
		}
	}
	if promotions == nil {
		return nil, err
	}
	return promotions, nil
}

type gameRequest struct {
	record
	// Played says that the game is under way, so that a draw that can be claimed is.
	Played bool `json:"played"`
	// One of these may name the side, "w" or "b", that has lost off the board.
	Resigned  string      `json:"resigned"`
	OutOfTime string      `json:"outOfTime"`
	Tags      [][2]string `json:"tags"`
}

type moveView struct {
	UCI string `json:"uci"`
	SAN string `json:"san"`
}

// A legalView lets the page show a move before the server has confirmed it.
type legalView struct {
	moveView
	FEN  string `json:"fen"`
	Rook string `json:"rook,omitzero"` // of castling, onto which the king may be put
}

func viewOfLegal(p *chess.Position, m chess.Move) legalView {
	next := *p
	next.PlayUnchecked(m)
	v := legalView{moveView: moveView{m.String(), p.SAN(m)}, FEN: next.ExplicitFEN()}
	if m.IsCastling() && !p.IsChess960() {
		v.Rook = (p.ByType(chess.Rook) &^ next.ByType(chess.Rook)).First().String()
	}
	return v
}

// viewOfLine names moves that are played one after another from start.
func viewOfLine(start *chess.Position, line []chess.Move) []moveView {
	views := []moveView{}
	for i, san := range start.LineSAN(line) {
		views = append(views, moveView{line[i].String(), san})
	}
	return views
}

// A gameView is all that the page needs to know of the rules.
type gameView struct {
	FEN      string      `json:"fen"`
	Chess960 bool        `json:"chess960"`
	Turn     string      `json:"turn"`
	Check    string      `json:"check,omitzero"` // the king's square
	FirstPly int         `json:"firstPly"`       // 0 is White's first move
	Played   []moveView  `json:"played"`
	Legal    []legalView `json:"legal"`
	Result   string      `json:"result,omitzero"`
	Reason   string      `json:"reason,omitzero"`
	PGN      string      `json:"pgn,omitzero"`
}

var sides = [2]string{"w", "b"}

func plyOf(p *chess.Position) int { return 2*(p.FullmoveNumber()-1) + int(p.Turn()) }

func (r *gameRequest) view() (*gameView, error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	// Each of these is refused, and does nothing, if the game has ended or there is no draw to claim.
	if r.Played {
		_ = game.ClaimDraw()
	}
	for c, side := range sides {
		if r.Resigned == side {
			_ = game.Resign(chess.Color(c))
		} else if r.OutOfTime == side {
			_ = game.RunOutOfTime(chess.Color(c))
		}
	}
	start, p := &game.start, game.Position()
	v := &gameView{FEN: p.ExplicitFEN(), Chess960: p.IsChess960(), Turn: sides[p.Turn()], FirstPly: plyOf(start), Played: viewOfLine(start, game.line), Legal: []legalView{}}
	if p.InCheck() {
		v.Check = p.King(p.Turn()).String()
	}
	if outcome := game.Outcome(); outcome.Over() {
		v.Result, v.Reason = outcome.Result.String(), outcome.Reason.String()
	} else {
		for _, m := range p.LegalMoves() {
			v.Legal = append(v.Legal, viewOfLegal(p, m))
		}
	}
	if r.Played {
		v.PGN, err = write(pgn.FromGame(game.Game), r.Tags)
	}
	return v, err
}
