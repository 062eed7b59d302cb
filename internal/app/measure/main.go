// Command measure is `make bench`, `make strength` and `make fpga`: it runs the built
// program and its peers side by side, and prints their figures as Markdown tables.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
)

// hashMegabytes is the transposition table that every figure assumes.
const hashMegabytes = 16

// A section is one table.
type section struct {
	name string
	run  func(*bench) error
}

var speedSections = []section{
	{"engine", engineTable}, {"perft", perftTable}, {"generators", generatorsTable}, {"memory", memoryTable}, {"pgn", pgnTable},
	{"library", libraryTable},
}

// bench is what every section needs.
type bench struct {
	gatechess string
	rounds    int
	fpga      string // the folder for the tools' output
	strength
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.gatechess, "gatechess", "./gatechess", "the program to measure")
	flag.IntVar(&b.rounds, "rounds", 3, "times to run each timing; the best counts")
	flag.StringVar(&b.out, "strength", "", "measure strength instead of speed, and keep the results in this `folder`")
	flag.StringVar(&b.fpga, "fpga", "", "synthesise and route instead, in this `folder`")
	flag.StringVar(&b.openings, "openings", "", "the `file` of openings for the matches")
	flag.StringVar(&b.tactics, "tactics", "", "the EPD `file` of tactical positions, or with -fpga of those for Belle's cycles")
	flag.StringVar(&b.stockfish17, "stockfish17", "", "the `program` of Stockfish 17.1")
	flag.IntVar(&b.games, "games", 0, "games in each match, and at most in each ending; 0 for the usual numbers")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string) error {
	sections := speedSections
	if b.out != "" {
		sections = strengthSections
	} else if b.fpga != "" {
		sections = fpgaSections
	}
	sections, err := choose(sections, names)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, %s\n", cpuName(), runtime.NumCPU(), runtime.Version())
	if b.out != "" {
		if err := b.prepareStrength(sections); err != nil {
			return err
		}
	}
	for _, s := range sections {
		if err := s.run(b); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// choose returns the sections with those names, or for no names all of them.
func choose(sections []section, names []string) (chosen []section, err error) {
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
		if len(names) == 0 || slices.Contains(names, s.name) {
			chosen = append(chosen, s)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no section %q: the sections are %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

func cpuName() string {
	text, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(text)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return runtime.GOARCH
}

func header(columns ...string) {
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}

// bestRates takes turns between the contenders, so that a slow spell of the computer
// hits them alike, and returns each one's best rate.
func (b *bench) bestRates(contenders ...func() (float64, error)) ([]float64, error) {
	best := make([]float64, len(contenders))
	for range max(b.rounds, 1) {
		for i, run := range contenders {
			rate, err := run()
			if err != nil {
				return nil, err
			}
			best[i] = max(best[i], rate)
		}
	}
	return best, nil
}
