package uci

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/records"
)

func (s *server) setPosition(arguments string) {
	if moves, ok := s.addedMoves(arguments); ok {
		s.game, s.whyNot = playMoves(s.game, moves)
	} else {
		s.game, s.whyNot = s.parsePosition(arguments)
	}
	s.position = arguments
	if s.whyNot != nil {
		s.whyNot = fmt.Errorf("bad position command: %w", s.whyNot)
	}
}

// addedMoves reports whether the arguments only lengthen the last list of moves, as they
// do all through a game, which then need not be played again from its start.
func (s *server) addedMoves(arguments string) (moves string, ok bool) {
	moves, ok = strings.CutPrefix(arguments, s.position)
	return moves, ok && s.game != nil && s.game.Len() > 0 && (moves == "" || moves[0] == ' ')
}

// parsePosition reads "startpos" or "fen FEN", and then "moves ..." if there are any.
func (s *server) parsePosition(arguments string) (*chess.Game, error) {
	start, moves := cutAt(arguments, "moves")
	kind, fen := cutWord(start)
	switch kind = strings.ToLower(kind); {
	case kind == "startpos" && fen == "" && !s.choice.Chess960:
		return playMoves(chess.NewGame(), moves)
	case kind == "startpos" && fen == "":
		fen = kind
	case kind == "startpos":
		return nil, fmt.Errorf("expected moves after startpos, not %s", text.Quote(fen))
	case kind != "fen":
		return nil, errors.New("expected startpos or fen")
	}

	record, err := s.readFEN(fen)
	if err != nil {
		return nil, err
	}
	return playMoves(chess.NewGameFrom(record.Position), moves)
}

// readFEN gives Chess960 only with UCI_Chess960, without which the GUI would not understand our castling.
func (s *server) readFEN(fen string) (epd.Record, error) {
	record, err := records.ParsePosition(fen, s.choice.Chess960)
	switch {
	case s.choice.Chess960:
	case err == nil && record.Position.IsChess960():
		err = errors.New("the position belongs to Chess960, by its castling rights: set UCI_Chess960 to true")
	case err != nil: // if only the variant is in doubt, the option settles it
		if record, err = records.ParseStandardPosition(fen); err == nil {
			s.out.note("the castling rights could be of Chess960, but UCI_Chess960 is false: those that standard chess lacks are dropped")
		}
	}
	return record, err
}

func playMoves(game *chess.Game, moves string) (*chess.Game, error) {
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayUCI(move); err != nil {
			return nil, fmt.Errorf("ply %d: %w", game.Len()+1, err)
		}
	}
	return game, nil
}

func (s *server) display() {
	if s.game == nil {
		s.out.problem(s.whyNot)
		return
	}
	pos := s.game.Position()
	for line := range strings.Lines(pos.Diagram()) {
		s.out.line("%s", strings.TrimSuffix(line, "\n"))
	}
	s.out.line("Fen: %s", pos.FEN())
}

// evaluate answers in the form that Stockfish's last line has.
func (s *server) evaluate() error {
	if err := cmp.Or(s.whyNot, s.openEngine()); err != nil {
		return err
	}
	pos := s.game.Position()
	if pos.InCheck() {
		s.out.line("Final evaluation: none (in check)")
		return nil
	}
	score, err := s.engine.Evaluate(pos)
	if err == nil {
		s.out.line("Final evaluation %+.2f (white side)", float64(score.Centipawns*(1-2*int(pos.Turn())))/100)
	}
	return err
}
