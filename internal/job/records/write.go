package records

import (
	"io"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
)

// WritePosition writes a line of EPD, with spaces for its control characters, as
// PGN has. A record that the format cannot hold is [Bad].
func WritePosition(w io.Writer, r epd.Record) error {
	r.Operations = slices.Clone(r.Operations)
	for i, op := range r.Operations {
		r.Operations[i].Operands = make([]string, len(op.Operands))
		for j, operand := range op.Operands {
			r.Operations[i].Operands[j] = strings.Map(text.Harmless, operand)
		}
	}
	out := &watched{w: w}
	return out.blame(epd.NewWriter(out).Write(r))
}

// WriteGame is like WritePosition for PGN.
func WriteGame(w io.Writer, g *pgn.Game) error {
	out := &watched{w: w}
	return out.blame(pgn.NewWriter(out).Write(g))
}

// WithRemarksTo returns the file, with its last comments going to w as EPD or as PGN. With
// a nil w they go nowhere.
func (f File) WithRemarksTo(w io.Writer, asPGN bool) File {
	switch {
	case w == nil:
	case asPGN:
		f.Remarks = pgn.NewWriter(w).WriteRemarks
	default:
		f.Remarks = epd.NewWriter(w).WriteRemarks
	}
	return f
}

// watched tells a write that failed from a record that was refused.
type watched struct {
	w   io.Writer
	err error
}

func (w *watched) Write(p []byte) (n int, err error) {
	n, w.err = w.w.Write(p)
	return n, w.err
}

func (w *watched) blame(err error) error {
	if w.err != nil {
		return w.err
	}
	return Bad(err)
}
