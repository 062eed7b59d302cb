package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Lineup is the engines of a match, as they were found when they were started.
type Lineup struct {
	Names   []string
	Engines []identity
}

// Lineup describes the engines that Open has started.
func (m *Match) Lineup() (l Lineup) {
	for _, p := range m.players {
		l.Names, l.Engines = append(l.Names, p.name), append(l.Engines, identity{p.spec, p.build})
	}
	return l
}

// check fails if another computer's engines are other builds. This program's own machines may
// be compiled for another system, so for them only the files count.
func (l Lineup) check(other Lineup) error {
	for i, e := range l.Engines[:min(len(l.Engines), len(other.Engines))] {
		if e.Machine != "" {
			e.Program = other.Engines[i].Program
		}
		if what := e.Difference(other.Engines[i].Build); what != "" {
			return fmt.Errorf("%s of engine %d is not the one that the match began with: make it the same on all workers, or %s", what, i+1, rebuiltAdvice)
		}
	}
	return nil
}

// A Head is the games that a match has when its remaining ones are handed out.
type Head []Counted

// PlayPlaces plays a stretch of the schedule, but for the games of the head, and stores
// nothing. The engines must be those that the match began with. It can be called once.
func (m *Match) PlayPlaces(from, to int, began Lineup, head Head) (records []Record, err error) {
	if err := began.check(m.Lineup()); err != nil && !m.config.AllowRebuilt {
		return nil, err
	}
	for place := from; place < min(to, m.config.Places()); place++ {
		slot, ok := m.config.slotAt(place)
		if !ok || slices.ContainsFunc(head, func(game Counted) bool { return game.Slot == slot }) {
			continue
		}
		o := m.play(m.players, slot)
		if o.err != nil {
			return nil, o.err
		}
		records = append(records, o.record)
	}
	return records, nil
}

// A Source has games played elsewhere.
type Source interface {
	// Begin asks for the games that the head lacks.
	Begin(Head) error
	// Next gives a few of them, or after the last io.EOF.
	Next() ([]Record, error)
	// Enough says that no more are wanted.
	Enough()
}

// OpenElsewhere is Open for a match whose games come from a source.
func OpenElsewhere(ctx context.Context, c Config, lineup Lineup, source Source) (*Match, error) {
	m := &Match{config: c, standings: NewStandings(lineup.Names, c.RoundRobin), elsewhere: source}
	m.ctx, m.cancel = context.WithCancel(ctx)
	if c.State != "" {
		if err := m.openStore(lineup); err != nil {
			return nil, errors.Join(err, m.Close())
		}
	}
	return m, nil
}

// IsOver reports whether a match that began at the head ends early, given the games from
// next. It runs no engine and stores nothing.
func IsOver(ctx context.Context, c Config, head Head, next func() ([]Record, error)) (bool, error) {
	m := &Match{config: c, ctx: ctx, standings: NewStandings(make([]string, len(c.Engines)), c.RoundRobin)}
	for _, game := range head {
		m.standings.count(game)
	}
	err := m.countAll(next, func(Record) error { return nil })
	return m.over(), err
}

func (m *Match) collect(report func(Record) error) error {
	if m.over() {
		return nil
	}
	if err := m.elsewhere.Begin(slices.Clone(m.standings.games)); err != nil {
		return err
	}
	err := m.countAll(m.elsewhere.Next, report)
	if m.over() {
		m.elsewhere.Enough()
	}
	return err
}

// countAll counts each game once, however often it comes.
func (m *Match) countAll(next func() ([]Record, error), report func(Record) error) (err error) {
	for err == nil && !m.over() {
		var records []Record
		records, err = next()
		for _, r := range records {
			if err == nil && !m.over() && !m.standings.has(r.Slot) {
				err = m.count(r, report)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
