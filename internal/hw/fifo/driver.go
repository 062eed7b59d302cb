package fifo

import (
	"errors"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
)

const maxPly = 128

// Driver makes a movegen.Generator of the chip on a bus. The chip gives one list for each
// request; the host sorts it and makes the moves. If the chip has no filter, the host also
// tests them.
type Driver struct {
	movegen.Line
	link   link
	meter  chip.CycleWatch
	err    error
	queues [maxPly + 1]movegen.Queue
	stages [maxPly + 1]movegen.Stage
}

// NewDriver checks that the bus has the chip on it, and returns its driver.
func NewDriver(bus chip.Bus) (*Driver, error) {
	l, err := newLink(bus)
	if err != nil {
		return nil, err
	}
	return &Driver{Line: movegen.NewLine(maxPly), link: l}, nil
}

// Load implements movegen.Generator.
func (d *Driver) Load(root *chess.Position) error {
	if root.IsChess960() {
		return errors.New("the fifo chip cannot play Chess960: it knows only standard castling")
	}
	d.Start(root)
	d.err, d.stages[0] = nil, movegen.Finished
	return nil
}

// Begin implements movegen.Generator.
func (d *Driver) Begin(r movegen.Request) {
	if d.Ply() == maxPly {
		d.err = movegen.ErrTooDeep
		return
	}
	q := &d.queues[d.Ply()]
	q.Begin(r, d.Last())
	d.stages[d.Ply()] = q.FirstStage()
}

// Next implements movegen.Generator.
func (d *Driver) Next() (m chess.Move) {
	q, stage := &d.queues[d.Ply()], &d.stages[d.Ply()]
	if *stage == movegen.Generate && d.err == nil {
		if err := d.fill(q); err != nil {
			d.err = fmt.Errorf("fifo: %w", err)
		}
		*stage = movegen.TakeListed
	}
	switch {
	case d.err != nil:
	case *stage == movegen.TryHash:
		m, *stage = q.Request().Hash, movegen.Generate
	case *stage == movegen.TakeListed:
		for m = q.Take(); d.link.paper && m != chess.NoMove && !movelist.IsSafe(d.Position(), m); {
			m = q.Take()
		}
	}
	if m != chess.NoMove {
		d.Push(m)
		d.stages[d.Ply()] = movegen.Finished
	}
	return m
}

// fill fetches the list of the current position.
func (d *Driver) fill(q *movegen.Queue) error {
	p := d.Position()
	if err := d.link.load(p); err != nil {
		return err
	}
	count, err := d.link.generate()
	if err != nil {
		return err
	}
	moves, err := d.link.readBack(count)
	if err != nil {
		return err
	}
	var checks movelist.Checks
	if q.Request().ChecksFirst {
		checks.Find(p)
	}
	own, mirror := p.ByColor(p.Turn()), 56*chess.Square(p.Turn())
	for _, m := range moves {
		from, to := chess.Square(chip.Transpose(m.from()))^mirror, chess.Square(chip.Transpose(m.to()))^mirror
		mover, victim := p.PieceAt(from).Type(), p.PieceAt(to).Type()
		switch {
		case m == 0:
			return errLost
		case !own.Has(from) || own.Has(to) || victim == chess.King:
			return fmt.Errorf("the chip is faulty: it gives %v in %v", chess.NewMove(from, to), p)
		case m&movePromotion != 0:
			q.AddPromotions(from, to, victim)
		case m&moveEnPassant != 0:
			q.Add(chess.NewEnPassant(from, to), mover, chess.Pawn, false)
		case m&moveCastling != 0:
			q.Add(chess.NewCastling(from, to), mover, victim, false)
		default:
			ordinary := chess.NewMove(from, to)
			q.Add(ordinary, mover, victim, checks.Gives(ordinary, mover))
		}
	}
	return nil
}

// Err implements movegen.Generator.
func (d *Driver) Err() error { return d.err }

// Usage implements movegen.Meter.
func (d *Driver) Usage() (movegen.Usage, error) {
	cycles, err := d.meter.Read(d.link.bus)
	return movegen.Usage{Cycles: cycles, Transfers: d.link.transfers}, err
}
