package gatemaster

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// The positions of a tree differ in few men, which is where a weak key collides.
func TestKeysCollideOnlyByChance(t *testing.T) {
	m := NewModel(Single)
	d, err := NewDriver(m)
	if err != nil {
		t.Fatal(err)
	}
	seen, identities, entries := map[uint64]bool{}, map[uint32]bool{}, map[[2]uint16]bool{}
	var walk func(p chess.Position, depth int)
	walk = func(p chess.Position, depth int) {
		if !seen[p.Hash()] {
			d.put(&p)
			key := m.cores[0].key()
			seen[p.Hash()], identities[key.Identity()], entries[[2]uint16{key.Tag(), uint16(key) % (1 << (Single.HashBits - 1))}] = true, true, true
		}
		for _, move := range p.LegalMoves()[:len(p.LegalMoves())*min(depth, 1)] {
			next := p
			next.PlayUnchecked(move)
			walk(next, depth-1)
		}
	}
	for _, c := range reference.Standard[:6] {
		walk(c.Position(), 3)
	}
	pairs := float64(len(seen)) * float64(len(seen)) / 2
	for name, c := range map[string]struct{ distinct, bits int }{"repetitions": {len(identities), 32}, "table": {len(entries), 15 + Single.HashBits}} {
		if byChance := pairs / float64(uint64(1)<<c.bits); float64(len(seen)-c.distinct) > 2*byChance+8 {
			t.Errorf("%s: %d of %d positions collide, and %.1f would by chance", name, len(seen)-c.distinct, len(seen), byChance)
		}
	}
}
