package syzygy

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/exp/mmap"

	"github.com/gatechess/gatechess/chess"
)

type kind int

const (
	wdlKind kind = iota
	dtzKind
)

var (
	extensions = [...]string{wdlKind: ".rtbw", dtzKind: ".rtbz"}
	magics     = [...]uint32{wdlKind: 0x5d23e871, dtzKind: 0xa50c66d7}
)

const (
	alignment    = 64
	checksumSize = 16 // it follows the last block
)

// A table is one file.
type table struct {
	path     string
	kind     kind
	material material
	load     func() error // once

	file *mmap.ReaderAt
	// parts are by the file of the leading pawn and by the side to move, as far as the table has those.
	parts [][]*part
}

// tableAt returns the table that a path names, or nil.
func tableAt(path string) *table {
	name, extension, _ := strings.Cut(filepath.Base(path), ".")
	m, ok := parseMaterial(name)
	k := slices.Index(extensions[:], "."+extension)
	if !ok || k < 0 {
		return nil
	}
	t := &table{path: path, kind: kind(k), material: m}
	t.load = sync.OnceValue(func() (err error) {
		if t.file, err = mmap.Open(path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		defer t.catch(&err, debug.SetPanicOnFault(true))
		if err = t.parse(); err != nil {
			return t.damaged(err)
		}
		return nil
	})
	return t
}

func (t *table) damaged(cause error) error {
	return fmt.Errorf("%s is damaged or cut short: %w", t.path, cause)
}

// catch makes an error of a read outside the file, or in a part that has gone since it was mapped.
// A check at every step would cost each probe for what only a damaged file does.
func (t *table) catch(err *error, panicOnFault bool) {
	debug.SetPanicOnFault(panicOnFault)
	switch fault := recover().(type) {
	case nil:
	case runtime.Error:
		*err = t.damaged(errors.New("it points outside itself"))
	default:
		panic(fault)
	}
	runtime.KeepAlive(t.file) // its finalizer unmaps it
}

// parse reads the header. Each of its sections has an entry for every part in turn.
func (t *table) parse() error {
	const mostChecked = 1 << 20
	in := &cursor{file: t.file}
	if in.uint32() != magics[t.kind] {
		return errors.New("it lacks the magic number")
	}
	if t.file.Len() <= mostChecked && !hasRightChecksum(in.file) {
		return errors.New("its checksum is wrong")
	}
	const hasPawns = 2
	if in.byte()&hasPawns != 0 != t.material.hasPawns() {
		return errOtherPieces
	}
	for file := range 1 + 3*count(t.material.hasPawns()) {
		sides, err := t.parsePieces(in, file)
		if err != nil {
			return err
		}
		t.parts = append(t.parts, sides)
	}
	all := slices.Concat(t.parts...)
	in.align(2)
	for _, p := range all {
		if err := p.parseCode(in); err != nil {
			return err
		}
	}
	if t.kind == dtzKind {
		for _, p := range all {
			p.parseDistances(in)
		}
		in.align(2)
	}
	for _, p := range all {
		p.landmarksAt = in.skip(landmarkSize * p.landmarks)
	}
	for _, p := range all {
		p.lengthsAt = in.skip(2 * p.lengths)
	}
	for _, p := range all {
		in.align(alignment)
		p.blocksAt = in.skip(p.blocks << p.blockBits)
	}
	if in.at+checksumSize > int64(t.file.Len()) {
		return fmt.Errorf("it has %d bytes, and its header tells of %d", t.file.Len(), in.at+checksumSize)
	}
	return nil
}

var errOtherPieces = errors.New("it is for other pieces than its name says")

// parsePieces returns the parts for one file of the leading pawn. A byte holds a nibble for each side to move.
func (t *table) parsePieces(in *cursor, file int) (sides []*part, err error) {
	m := t.material
	places := [2]int{in.byte(), 0xff}
	if m.of(chess.White, chess.Pawn) > 0 && m.of(chess.Black, chess.Pawn) > 0 {
		places[1] = in.byte()
	}
	codes := in.bytes(m.count())
	for side := range 1 + count(t.kind == wdlKind && m != m.swapped()) {
		var pieces []chess.Piece
		var listed material
		for _, code := range codes {
			code >>= 4 * side
			c, pieceType := chess.Color(code>>3&1), chess.PieceType(code&7)
			if pieceType < chess.Pawn || pieceType > chess.King {
				return nil, errOtherPieces
			}
			pieces, listed = append(pieces, chess.NewPiece(c, pieceType)), listed+1<<shiftOf(c, pieceType)
		}
		if listed != m || m.hasPawns() && pieces[0].Type() != chess.Pawn {
			return nil, errOtherPieces
		}
		x, err := newIndexer(m, pieces, [2]int{places[0] >> (4 * side) & 15, places[1] >> (4 * side) & 15}, file)
		if err != nil {
			return nil, err
		}
		sides = append(sides, &part{indexer: x})
	}
	return sides, nil
}

// locate returns the part and the index of a position, with its colours swapped if the table has them so.
func (t *table) locate(p *chess.Position, swapped bool) (found *part, index uint64, turn int) {
	flip, turn := chess.Square(56*count(swapped)), int(p.Turn())^count(swapped)
	squaresOf := func(piece chess.Piece) chess.Bitboard {
		return p.Pieces(piece.Color()^chess.Color(count(swapped)), piece.Type())
	}
	sides := t.parts[0]
	if len(t.parts) > 1 {
		file := leadingPawn(squaresOf(sides[0].pieces[0])).File()
		sides = t.parts[min(file, 7-file)]
	}
	found = sides[turn%len(sides)]
	var room [mostPieces]chess.Square
	left := p.Occupied()
	for i, piece := range found.pieces {
		s := (squaresOf(piece) & left).First()
		room[i], left = s^flip, left&^s.Bitboard()
	}
	return found, found.index(room[:len(found.pieces)]), turn
}

// lookUp returns the stored value: from a WDL file the result counted from a loss, and from a
// DTZ file the plies beyond the least that the result allows.
func (t *table) lookUp(p *chess.Position, swapped bool, result WDL) (value int, hasSide bool, err error) {
	if err := t.load(); err != nil {
		return 0, false, err
	}
	defer t.catch(&err, debug.SetPanicOnFault(true))
	found, index, turn := t.locate(p, swapped)
	if t.kind == wdlKind {
		if value = found.value(t.file, index); value > int(Win-Loss) {
			return 0, false, t.damaged(errors.New("it holds a value that is no result"))
		}
		return value, true, nil
	}
	if found.flags&blackToMove != turn && (t.material != t.material.swapped() || t.material.hasPawns()) {
		return 0, false, nil
	}
	return found.plies(found.value(t.file, index), result), true, nil
}
