// Package match plays UCI engines against each other.
//
// [Play] plays one game between two [Player] values, and knows nothing of schedules or
// files. A [Match] schedules such games, counts them in [Standings], and stores them so
// that it can be resumed.
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/job/rating"
)

// Config describes a match of the first engine against each of the others, or of all against all.
type Config struct {
	Engines    []Spec
	Rules      Rules
	Openings   Openings
	RoundRobin bool
	// Games is the number of each pairing.
	Games       int
	Concurrency int
	// SPRT, if not nil, ends the match once it has decided, or once the games only repeat.
	SPRT *rating.SPRT

	// State and PGN are paths. Without State nothing is stored.
	State, PGN string
	// Resume goes on from State, if it exists.
	Resume bool
	// AllowRebuilt counts games together although an engine's program or files differ.
	AllowRebuilt bool
}

// A Match has its engines running and its files locked.
type Match struct {
	config    Config
	ctx       context.Context
	cancel    context.CancelFunc
	players   []*Player
	elsewhere Source // in place of players
	store     *store // or nil
	standings *Standings
}

// Open starts each engine and then opens the files, so that a match that cannot begin
// leaves none behind. The end of ctx stops the match.
func Open(ctx context.Context, c Config) (*Match, error) {
	if len(c.Engines) < 2 {
		return nil, errors.New("a match needs two engines")
	}
	m := &Match{config: c}
	m.ctx, m.cancel = context.WithCancel(ctx)
	err := m.config.Rules.Open()
	if err == nil {
		err = m.startPlayers()
	}
	if err == nil && c.State != "" {
		err = m.openStore(m.Lineup())
	}
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Match) startPlayers() error {
	for _, spec := range m.config.Engines {
		p, err := NewPlayer(m.ctx, spec, m.config.Rules)
		if err != nil {
			return err
		}
		p.mayChange = m.config.AllowRebuilt
		m.players = append(m.players, p)
	}
	names := distinctNames(m.players)
	for i, p := range m.players {
		p.name = names[i]
	}
	m.standings = NewStandings(names, m.config.RoundRobin)
	return nil
}

func (m *Match) openStore(lineup Lineup) error {
	h, err := newHeader(lineup, m.config)
	if err != nil {
		return err
	}
	m.store, err = openStore(m.config, h, func(r Record) error {
		if r.Index >= m.config.Games {
			return fmt.Errorf("the match has gone beyond %d games: it can be made longer, but not shorter", m.config.Games)
		}
		return m.standings.Add(r)
	})
	return err
}

// Standings returns the games so far, resumed ones included. Run changes them.
func (m *Match) Standings() *Standings { return m.standings }

// Notes returns what the user should know before the games.
func (m *Match) Notes() (notes []string) {
	if m.store != nil && slices.ContainsFunc(m.store.unrecorded, func(f program.Files) bool { return len(f) > 0 }) {
		notes = append(notes, m.config.State+" does not record the contents of the engines' files: they are taken to be unchanged, and are recorded with the next game")
	}
	return notes
}

// Close ends the engines and lets go of the files.
func (m *Match) Close() error {
	closeAll(m.players)
	m.cancel()
	return m.store.close()
}

func closeAll(players []*Player) {
	for _, p := range players {
		p.Close()
	}
}

// An outcome is what a worker makes of a slot.
type outcome struct {
	record Record
	err    error
}

// Run plays the games that are missing, and calls report for each once it is stored and
// counted. Games under way when it stops are dropped. It can be called once.
func (m *Match) Run(report func(Record) error) error {
	run := m.playHere
	if m.elsewhere != nil {
		run = m.collect
	}
	err := run(report)
	if err == nil && m.over() && !m.decided() {
		return ErrOnlyRepeats
	}
	return err
}

func (m *Match) playHere(report func(Record) error) error {
	slots, outcomes := make(chan Slot), make(chan outcome, max(m.config.Concurrency, 1))
	var workers sync.WaitGroup
	for i := range cap(outcomes) {
		players := slices.Clone(m.players)
		for j := 0; i > 0 && j < len(players); j++ {
			players[j] = players[j].twin()
		}
		workers.Go(func() {
			defer closeAll(players)
			for slot := range slots {
				outcomes <- m.play(players, slot)
			}
		})
	}
	running, err := m.schedule(slots, outcomes, report)
	if running > 0 {
		m.cancel()
	}
	close(slots)
	workers.Wait()
	return err
}

// schedule hands out no more slots than outcomes can hold, so no worker ever blocks on it.
func (m *Match) schedule(slots chan<- Slot, outcomes <-chan outcome, report func(Record) error) (running int, err error) {
	for n := 0; !m.over(); {
		for ; n < m.config.Places() && running < cap(outcomes); n++ {
			if slot, ok := m.config.slotAt(n); ok && !m.standings.has(slot) {
				slots <- slot
				running++
			}
		}
		if running == 0 {
			break
		}
		o := <-outcomes
		running--
		if o.err != nil {
			return running, o.err
		}
		if err := m.count(o.record, report); err != nil {
			return running, err
		}
	}
	return running, nil
}

// Places is the length of the schedule, in which the pairings take turns, a pair of games each.
func (c *Config) Places() int { return (c.Games + 1) / 2 * 2 * c.pairings() }

func (c *Config) pairings() int { return pairings(len(c.Engines), c.RoundRobin) }

// slotAt reports false for the second half of a last pair that is not played.
func (c *Config) slotAt(place int) (Slot, bool) {
	opponents := c.pairings()
	slot := Slot{Opponent: place / 2 % opponents, Index: place/2/opponents*2 + place%2}
	return slot, slot.Index < c.Games
}

func (m *Match) count(r Record, report func(Record) error) error {
	if err := m.store.add(r); err != nil {
		return err
	}
	if err := m.standings.Add(r); err != nil {
		return err
	}
	return cmp.Or(report(r), m.ctx.Err())
}

func (m *Match) decided() bool {
	return m.config.SPRT != nil && m.config.SPRT.Verdict(m.standings.Total.Pairs) != rating.Undecided
}

// over reports whether the match has a test that wants no more games.
func (m *Match) over() bool {
	return m.decided() || m.config.SPRT != nil && m.standings.onlyRepeats(len(m.config.Openings.List))
}

func (m *Match) play(players []*Player, slot Slot) (o outcome) {
	rules, engines := m.config.Rules, slot.engines(len(players))
	opening := m.config.Openings.At(slot.round(), rules.Chess960)
	game, err := Play(m.ctx, players[engines[chess.White]], players[engines[chess.Black]], opening, rules)
	if err != nil {
		return outcome{err: err}
	}
	o.record, o.err = game.Record(slot, m.config.pairings())
	return o
}
