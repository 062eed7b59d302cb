package match

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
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

// PlayPlaces plays a stretch of the schedule, but for the slots to skip. It counts and stores nothing.
func (m *Match) PlayPlaces(from, to int, skip func(Slot) bool) (records []Record, err error) {
	for place := from; place < min(to, m.config.Places()); place++ {
		if slot, ok := m.config.slotAt(place); ok && !skip(slot) {
			o := m.play(m.players, slot)
			if o.err != nil {
				return nil, o.err
			}
			records = append(records, o.record)
		}
	}
	return records, nil
}

// A Source has games played elsewhere. It is told the slots that the match has already, with their
// score, and gives the others a few at a time, and then io.EOF.
type Source func(have []Slot, score Score) (next func() ([]Record, error), err error)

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
	next, err := m.elsewhere(slices.Collect(maps.Keys(m.standings.halves)), m.standings.Total)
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
