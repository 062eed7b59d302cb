package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/hw/chips"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	benchmark "github.com/gatechess/gatechess/internal/job/bench"
	"github.com/gatechess/gatechess/internal/search/onchip/gatemaster"
)

const againstOneCore = "0.1 s of chip time a move, against 0.1 s of one core"

// strongest is what `fpga build` gives the ULX3S.
var strongest = chips.Gatemaster.ForBoards[0]

// onULX3S returns the clock of a configuration's bitstream.
func onULX3S(c *chips.Chip, name string) float64 {
	config, _ := c.Config(name)
	return config.MHz["ecp5"]
}

func inChipTime(c *chips.Chip, config string, mhz float64, moveTime string) string {
	return fmt.Sprintf("machine=%s,config=%s,option.ChipMHz=%g,movetime=%s", c.Name(), config, mhz, moveTime)
}

func routedGatemaster(config, moveTime string) string {
	return inChipTime(chips.Gatemaster, config, onULX3S(chips.Gatemaster, config), moveTime)
}

// A chipMatch is a row of a table of Gatemaster's matches.
type chipMatch struct {
	name, title  string
	games        int
	ours, theirs string
}

func (b *bench) chipMatches(title string, matches ...chipMatch) error {
	header(title, "Games", "Wins", "Losses", "Draws", "Elo", "Faults")
	for _, m := range matches {
		s, err := b.match(m.name, m.games, m.ours, m.theirs, "--resign", "3,500", "--draw", "35,6,10")
		if err != nil {
			return err
		}
		faults := 0
		for _, f := range s.Faults {
			faults += f.Crashes + f.Hangs + f.TimeLosses + f.IllegalMoves
		}
		fmt.Printf("| %s | %d | %d | %d | %d | %s | %d |\n", m.title, s.Games, s.Wins, s.Losses, s.Draws, s.rating(), faults)
	}
	return nil
}

func atNodes(program string, nodes int) string {
	return fmt.Sprintf("%s,option.Hash=%d,nodes=%d", engineSpec(program), hashMegabytes, nodes)
}

func atMoveTime(program string) string {
	return fmt.Sprintf("%s,option.Hash=%d,movetime=100ms", engineSpec(program), hashMegabytes)
}

// gatemasterTable has the matches that no clock on the wall enters, and gatemasterTimedTable the others.
func gatemasterTable(b *bench) error {
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	single := routedGatemaster("single", "100ms")
	return b.chipMatches("0.1 s of chip time a move",
		chipMatch{"single-10k", "`single` against Stockfish 15.1 at 10,000 nodes", 400, single, atNodes(stockfish, 10_000)},
		chipMatch{"single-20k", "`single` against Stockfish 15.1 at 20,000 nodes", 100, single, atNodes(stockfish, 20_000)},
		chipMatch{"single-belle", "`single` against Belle at its own clock", 50, single, inChipTime(chips.Belle, "full", onULX3S(chips.Belle, "full"), "100ms")})
}

func strongestTable(b *bench) error {
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	return b.chipMatches("0.1 s of chip time a move",
		chipMatch{"strongest-20k", "`" + strongest + "` against Stockfish 15.1 at 20,000 nodes", 800, routedGatemaster(strongest, "100ms"), atNodes(stockfish, 20_000)})
}

func strongestTimedTable(b *bench) error {
	return b.chipMatches(againstOneCore,
		chipMatch{"strongest-cpu", "`" + strongest + "` against `cpu`", 200, routedGatemaster(strongest, "100ms"), atMoveTime(b.gatechess)})
}

func gatemasterTimedTable(b *bench) error {
	ethereal, err := peer("ethereal-chess")
	if err != nil {
		return err
	}
	stockfish17, err := peer(b.stockfish17)
	if err != nil {
		return err
	}
	single := routedGatemaster("single", "100ms")
	return b.chipMatches(againstOneCore,
		chipMatch{"single-ethereal", "`single` against Ethereal 12.00", 200, single, atMoveTime(ethereal)},
		chipMatch{"single-3000", "`single` against Stockfish 17.1 at `UCI_Elo` 3000", 100, single, atMoveTime(stockfish17) + ",option.UCI_LimitStrength=true,option.UCI_Elo=3000"})
}

func coresTable(b *bench) error {
	const moveTime = "20ms"
	single, mhz := routedGatemaster("single", moveTime), onULX3S(chips.Gatemaster, "single")
	dual := routedGatemaster("dual", moveTime)
	return b.chipMatches("20 ms of chip time a move",
		chipMatch{"dual-cycles", "`dual` against `single`, each at its own clock", 200, dual, single},
		chipMatch{"quad-cycles", "`quad` against `single`, both at the latter's clock", 200, inChipTime(chips.Gatemaster, "quad", mhz, moveTime), single},
		chipMatch{"strongest-dual", "`" + strongest + "` against `dual`, each at its own clock", 200, routedGatemaster(strongest, moveTime), dual})
}

func splittingTable(b *bench) error {
	quad := routedGatemaster(strongest, "5ms")
	return b.chipMatches("`"+strongest+"`, 5 ms of chip time a move", chipMatch{"splitting", "Splitting against Lazy SMP", 600, quad, quad + ",option.splitting=false"})
}

func heuristicsTable(b *bench) error {
	single := routedGatemaster("single", "5ms")
	var matches []chipMatch
	for _, h := range gatemaster.Heuristics {
		if h.Bit == gm.Splitting {
			continue
		}
		matches = append(matches, chipMatch{"without-" + h.Key, "`" + h.Key + "`", 200, single, single + ",option." + h.Key + "=false"})
	}
	return b.chipMatches("`single` against itself without one heuristic, 5 ms of chip time a move", matches...)
}

// gatemasterCyclesTable reads the model's tally, since the chip counts only all its cycles.
func gatemasterCyclesTable(*bench) error {
	header(append([]string{"Cycles of a core for each node"}, append(gm.PartNames[:], "All")...)...)
	for _, config := range []gm.Config{gm.Single, gm.Dual, gm.Quad} {
		model := gm.NewModel(config)
		e, err := engine.Open(chips.Gatemaster.Name(), engine.WithBus(model))
		if err != nil {
			return err
		}
		if _, err := benchmark.Run(context.Background(), e, 13, func(benchmark.Result) error { return nil }); err != nil {
			return err
		}
		tally, all := model.Tally(0), 0.0
		var cells []string
		for _, cycles := range tally.Cycles {
			each := float64(cycles) / float64(tally.Nodes)
			cells, all = append(cells, fmt.Sprintf("%.1f", each)), all+each
		}
		fmt.Printf("| `CORES` = %d | %s | %.1f |\n", config.Cores, strings.Join(cells, " | "), all)
	}
	return nil
}
