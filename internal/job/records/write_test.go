package records

import (
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
)

func TestOperandsCannotDriveATerminal(t *testing.T) {
	const text = "a\x1bb\u009bc\u202ed\u2028é"
	r := epd.Record{Position: chess.StartPosition(), Operations: []epd.Operation{{Opcode: "id", Operands: []string{text}}}}
	var line strings.Builder
	if err := WritePosition(&line, r); err != nil || !strings.HasSuffix(line.String(), ` id "a b c d é";`+"\n") || r.ID() != text {
		t.Errorf("got %q, %v, and the record has %q", line.String(), err, r.ID())
	}
}
