package place

import (
	"fmt"
	"slices"
)

// A point is a tile's column and row.
type point struct{ x, y int16 }

func (p point) distance(q point) int32 {
	return int32(max(p.x-q.x, q.x-p.x) + max(p.y-q.y, q.y-p.y))
}

// The part's tiles. A logic tile has four slices, each of two LUTs with their flip-flops.
const (
	width, height = 127, 96
	firstColumn   = 2
	lastColumn    = 124
	tileCells     = 8
)

var (
	ramRows        = []int16{22, 46, 70, 82}
	multiplierRows = []int16{10, 34, 58}
)

func isLogic(p point) bool {
	return p.x >= firstColumn && p.x <= lastColumn && p.y >= 2 && p.y <= height-3 && !slices.Contains(ramRows, p.y) && !slices.Contains(multiplierRows, p.y)
}

// A site is the place of a block RAM or a multiplier.
type site struct {
	point
	name string
}

// A row of those has 13 groups of four, and a gap for the clock's spine after the seventh.
const rowSites = 52

func sitesOf(rows []int16, offsets [4]int16, names [4]string) (sites []site) {
	for _, y := range rows {
		for i := range int16(rowSites) {
			x := 4 + 9*(i/4) + offsets[i%4] + 2*(i/28)
			sites = append(sites, site{point{x, y}, fmt.Sprintf("X%d/Y%d/%s", x, y, names[i%4])})
		}
	}
	return sites
}

func ramSites() []site {
	return sitesOf(ramRows, [4]int16{0, 2, 4, 6}, [4]string{"EBR0", "EBR1", "EBR2", "EBR3"})
}

func multiplierSites() []site {
	return sitesOf(multiplierRows, [4]int16{0, 1, 4, 5}, [4]string{"MULT18_0", "MULT18_1", "MULT18_4", "MULT18_5"})
}

// The delays of the slowest speed grade, in nanoseconds.
const (
	lutDelay        = 0.24
	intoCarryDelay  = 0.45
	carryDelay      = 0.035
	outOfCarryDelay = 0.3
	flipFlopDelay   = 0.52
	ramDelay        = 5.83
	multiplierDelay = 3.93
)

// wireDelay is that of a typical route. The first tiles each way take the short wires, which are slower.
func wireDelay(from, to point) float32 {
	along := func(a, b int16) float32 {
		tiles := float32(max(a-b, b-a))
		return 0.055*tiles + 0.075*min(tiles, 4)
	}
	return 0.45 + along(from.x, to.x) + along(from.y, to.y)
}
