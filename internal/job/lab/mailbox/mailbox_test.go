package mailbox

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

func TestPerftAndAttacks(t *testing.T) {
	for _, c := range reference.Standard {
		p := c.Position()
		b := New(&p)
		if got := b.Perft(make([]movegen.Queue, 3)); got != c.Counts[2] {
			t.Errorf("%s: %d nodes, want %d", c.Name, got, c.Counts[2])
		}
		var table Cells
		b.Attacks(&table)
		for s := chess.A1; s <= chess.H8; s++ {
			if want := p.Attackers(s, p.Occupied())&p.ByColor(p.Turn()) != 0; (table[cellOf(s)] != 0) != want {
				t.Errorf("%s: %v is attacked: %t", c.Name, s, want)
			}
		}
	}
}
