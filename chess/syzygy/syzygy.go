// Package syzygy probes Ronald de Man's endgame tablebases of up to seven pieces: the
// files *.rtbw, which tell a win from a draw and a loss (WDL), and *.rtbz, which give the
// distance to the next capture or pawn move that keeps the result (DTZ).
//
// The files are mapped into memory as they are needed, and released when the [Tablebase] is
// no longer in use, so it needs no closing. Any number of goroutines may probe at once.
package syzygy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatechess/gatechess/chess"
)

// ErrNoTable is a position that the files do not cover, or one with castling rights.
var ErrNoTable = errors.New("no tablebase covers the position")

// A Tablebase is a set of files.
type Tablebase struct {
	tables    [2]map[material]*table // by kind
	maxPieces int
}

// Open finds the files in the folders of path, which are separated as in $PATH. Of two
// files with one name, the first counts. It is an error that a folder cannot be read, or
// that there is no WDL file.
//
// A damaged or cut file is an error that names it. Open checks the tables of up to four
// pieces whole, and the others by their length. The first probe of such a table checks
// its structure and, up to 1 MiB, its checksum.
func Open(path string) (*Tablebase, error) {
	tb := &Tablebase{tables: [2]map[material]*table{{}, {}}}
	for _, folder := range filepath.SplitList(path) {
		if strings.TrimSpace(folder) == "" {
			continue
		}
		entries, err := os.ReadDir(folder)
		for i := 0; err == nil && i < len(entries); i++ {
			err = tb.add(filepath.Join(folder, entries[i].Name()))
		}
		if err != nil {
			return nil, err
		}
	}
	if tb.maxPieces == 0 {
		return nil, fmt.Errorf("there is no Syzygy file, such as KQvK.rtbw, in %q", path)
	}
	return tb, nil
}

func (tb *Tablebase) add(path string) error {
	const checkedAtOnce = 4
	t := tableAt(path)
	if t == nil || tb.tables[t.kind][t.material] != nil {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size()%alignment != checksumSize {
		return t.damaged(fmt.Errorf("no table has %d bytes", info.Size()))
	}
	if t.material.count() <= checkedAtOnce {
		if err := t.load(); err != nil {
			return err
		}
	}
	tb.tables[t.kind][t.material] = t
	if t.kind == wdlKind {
		tb.maxPieces = max(tb.maxPieces, t.material.count())
	}
	return nil
}

// MaxPieces returns the most pieces, kings and pawns included, that a WDL file has.
func (tb *Tablebase) MaxPieces() int { return tb.maxPieces }

// Files returns how many WDL and DTZ files were found.
func (tb *Tablebase) Files() (wdl, dtz int) { return len(tb.tables[wdlKind]), len(tb.tables[dtzKind]) }

// WDL is the result of perfect play for the side to move.
type WDL int

// The results. A cursed win, and a blessed loss, is a draw only by the fifty-move rule.
const (
	Loss WDL = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// String returns a name such as "cursed win".
func (w WDL) String() string {
	if w < Loss || w > Win {
		return fmt.Sprintf("WDL(%d)", int(w))
	}
	return [...]string{"loss", "blessed loss", "draw", "cursed win", "win"}[w-Loss]
}

// WDL returns the result as it is right after a capture or a pawn move: it does not look at
// the halfmove clock. It needs the WDL files of the position and of those that captures lead to.
func (tb *Tablebase) WDL(p *chess.Position) (WDL, error) {
	if err := tb.covers(p); err != nil {
		return Draw, err
	}
	result, _, err := tb.resolve(p, false)
	return result, err
}

// DTZ returns the plies to the next capture, pawn move or mate with perfect play: positive
// if the side to move wins, negative if it loses, and 0 in a draw. It is -1 if that side is
// mated, and beyond ±100 for a cursed win or a blessed loss. Some files round the distance,
// which can then be one ply longer than DTZ says. It needs the DTZ file too.
func (tb *Tablebase) DTZ(p *chess.Position) (int, error) {
	if err := tb.covers(p); err != nil {
		return 0, err
	}
	return tb.distance(p)
}

func (tb *Tablebase) covers(p *chess.Position) error {
	if n := p.Occupied().Count(); n < 2 || n > tb.maxPieces || p.CastlingRooks() != 0 {
		return ErrNoTable
	}
	return nil
}
