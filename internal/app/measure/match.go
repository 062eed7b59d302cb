package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// A summary is the last JSON line of a match.
type summary struct {
	Games, Wins, Losses, Draws, Repeats int
	Elo                                 *float64 `json:"elo"`
	EloError                            *float64 `json:"elo_error"`
	Faults                              []struct {
		Name           string
		Crashes, Hangs int
		TimeLosses     int `json:"time_losses"`
		IllegalMoves   int `json:"illegal_moves"`
	}
}

func (s summary) rating() string {
	if s.Repeats > 0 {
		return fmt.Sprintf("%s, without %d repeated games", s.estimate(), s.Repeats)
	}
	return s.estimate()
}

func (s summary) estimate() string {
	switch {
	case s.Elo == nil:
		return "no finite estimate"
	case s.EloError == nil:
		return fmt.Sprintf("%+.0f ± ∞", *s.Elo)
	}
	return fmt.Sprintf("%+.0f ± %.0f", *s.Elo, *s.EloError)
}

func engineSpec(path string) string { return "cmd=" + strings.ReplaceAll(path, ",", ",,") }

// gamesOf is the path of a match's games.
func (b *bench) gamesOf(name string) string { return filepath.Join(b.out, name+".pgn") }

// match plays a match between two engine specs, or what an earlier run has left of it.
func (b *bench) match(name string, games int, first, second string, flags ...string) (summary, error) {
	return lastResult[summary](b, "", append([]string{
		"match", "--engine", first, "--engine", second, "--games", strconv.Itoa(cmp.Or(b.games, games)),
		"--concurrency", "2", "--openings", b.openings, "--seed", "1", "--pgn", b.gamesOf(name), "--resume",
	}, flags...)...)
}

// A pairing is a match against another engine.
type pairing struct {
	name, opponent, timeControl string
	games                       int
	threads                     int    // ours, if more than 1
	theirs                      string // more keys for the opponent
}

func (p pairing) table(b *bench) error {
	const margin = "50ms"
	opponent, err := peer(p.opponent)
	if err != nil {
		return err
	}
	spec := func(path string, threads int) string {
		return fmt.Sprintf("%s,option.Threads=%d,option.Hash=%d", engineSpec(path), threads, hashMegabytes)
	}
	threads := max(p.threads, 1)
	atOnce := strconv.Itoa(2 / threads)
	s, err := b.match(p.name, p.games, spec(b.gatechess, threads)+",name=gatechess", spec(opponent, 1)+p.theirs,
		"--tc", p.timeControl, "--time-margin", margin, "--concurrency", atOnce)
	if err != nil {
		return err
	}
	if len(s.Faults) != 2 {
		return errors.New("the match's summary does not have two engines")
	}
	header(fmt.Sprintf("%d games at %s", s.Games, p.timeControl), "Wins", "Losses", "Draws", "Elo", "Losses on time", "Crashes", "Hangs", "Illegal moves")
	scores := [2]string{
		fmt.Sprintf("%d | %d | %d | %s", s.Wins, s.Losses, s.Draws, s.rating()),
		fmt.Sprintf("%d | %d | %d | ", s.Losses, s.Wins, s.Draws),
	}
	for i, f := range s.Faults {
		fmt.Printf("| %s | %s | %d | %d | %d | %d |\n", f.Name, scores[i], f.TimeLosses, f.Crashes, f.Hangs, f.IllegalMoves)
	}
	fmt.Printf("\nGames %s at a time, played to the end by the rules. A move may be %s late. ± is half the 95%% interval.\n", atOnce, margin)
	return nil
}
