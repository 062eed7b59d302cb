package match

import (
	"context"
	"errors"
	"io"

	"github.com/gatechess/gatechess/internal/rating"
)

// A Lineup is the engines of a match, as they were found when they were started.
type Lineup struct {
	Names   []string
	Engines []identity
}

// Lineup describes the engines that Open has started.
func (m *Match) Lineup() (l Lineup, err error) {
	for _, p := range m.players {
		digest, err := fileDigest(p.config.Path)
		if err != nil {
			return l, err
		}
		l.Names, l.Engines = append(l.Names, p.name), append(l.Engines, identity{p.spec, digest})
	}
	return l, nil
}

// A Head is where a match stands when its remaining games are handed out.
type Head struct {
	Games []Counted
	Pairs rating.Pairs
}

// A Counted is a game that a match has already, with the first engine's half points.
type Counted struct {
	Slot
	Halves int
}

// PlayPlaces plays a stretch of whole pairs of the schedule, but for the games of the head, and
// stores nothing. It also returns the pairs that its games complete. It can be called once.
func (m *Match) PlayPlaces(from, to int, head Head) (records []Record, pairs rating.Pairs, err error) {
	for _, game := range head.Games {
		m.standings.halves[game.Slot] = game.Halves
	}
	for place := from; place < min(to, m.config.Places()); place++ {
		if slot, ok := m.config.slotAt(place); ok && !m.standings.has(slot) {
			o := m.play(m.players, slot)
			if o.err != nil {
				return nil, pairs, o.err
			}
			m.standings.Add(o.record)
			records = append(records, o.record)
		}
	}
	return records, m.standings.Total.Pairs, nil
}

// A Source has games played elsewhere. It gives those that the head lacks, a few at a time, and then io.EOF.
type Source func(Head) (next func() ([]Record, error), err error)

// OpenElsewhere is Open for a match whose games come from a source.
func OpenElsewhere(ctx context.Context, c Config, lineup Lineup, source Source) (*Match, error) {
	m := &Match{config: c, standings: NewStandings(lineup.Names), elsewhere: source}
	if m.ctx, m.cancel = context.WithCancel(ctx); c.State != "" {
		if err := m.openStore(lineup); err != nil {
			return nil, errors.Join(err, m.Close())
		}
	}
	return m, nil
}

// collect counts each game once, however often it comes.
func (m *Match) collect(report func(Record) error) error {
	if m.decided() {
		return nil
	}
	head := Head{Pairs: m.standings.Total.Pairs}
	for slot, halves := range m.standings.halves {
		head.Games = append(head.Games, Counted{slot, halves})
	}
	next, err := m.elsewhere(head)
	for err == nil && !m.decided() {
		var records []Record
		records, err = next()
		for _, r := range records {
			if err == nil && !m.decided() && !m.standings.has(r.Slot) {
				err = m.count(r, report)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
