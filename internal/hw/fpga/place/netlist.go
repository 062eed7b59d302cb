package place

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A cell is one of nextpnr's.
type cell struct {
	Type        string            `json:"type"`
	Parameters  map[string]string `json:"parameters"`
	Attributes  map[string]string `json:"attributes"`
	Directions  map[string]string `json:"port_directions"`
	Connections map[string][]int  `json:"connections"`

	name, site string
	index      int
	unit       int32
}

const (
	lutType        = "TRELLIS_COMB"
	flipFlopType   = "TRELLIS_FF"
	ramType        = "DP16KD"
	multiplierType = "MULT18X18D"
)

// net returns what a port is connected to, or 0.
func (c *cell) net(port string) int {
	if nets := c.Connections[port]; len(nets) > 0 {
		return nets[0]
	}
	return 0
}

func (c *cell) isCarry() bool { return c.Parameters["MODE"] == "CCU2" }

func (c *cell) isConstant() bool {
	return c.Type == lutType && !c.isCarry() && c.net("A")|c.net("B")|c.net("C")|c.net("D") == 0
}

// A unit is what has one position: a LUT, a flip-flop or both, a block RAM, a multiplier, or a cell whose site is given.
type unit struct {
	main, flipFlop *cell
	pins           int8 // the inputs that the tile's wires must bring
	// A slice has one clock enable, and a tile one clock and reset. These number them; 0 is no flip-flop.
	enable, reset int32
	chain         int32 // from 1
}

// An arc is a connection from an output to an input.
type arc struct {
	from, to *cell
	fanOut   int
	isCarry  bool
}

type netlist struct {
	cells  []*cell
	units  []unit
	chains [][]int32 // of units, from the carry's start
	arcs   []arc
}

func readNetlist(text []byte) (*netlist, error) {
	var file struct {
		Modules struct {
			Top struct{ Cells map[string]*cell }
		}
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	n, named := new(netlist), file.Modules.Top.Cells
	if len(named) == 0 {
		return nil, errors.New("it has no cells")
	}
	drivers := map[int]*cell{}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		c := named[name]
		c.name, c.index, n.cells = name, len(n.cells), append(n.cells, c)
		for port, direction := range c.Directions {
			if direction == "output" && c.net(port) != 0 {
				drivers[c.net(port)] = c
			}
		}
	}
	n.findArcs(drivers)
	return n, n.findUnits(drivers)
}

// findArcs leaves out the clocks, which have wires of their own, and the constants, which are never late.
func (n *netlist) findArcs(drivers map[int]*cell) {
	var nets []int
	fanOut := map[int]int{}
	for _, c := range n.cells {
		for _, port := range slices.Sorted(maps.Keys(c.Directions)) {
			if from := drivers[c.net(port)]; from != nil && !from.isConstant() && c.Directions[port] == "input" && !strings.HasPrefix(port, "CLK") {
				n.arcs, nets = append(n.arcs, arc{from: from, to: c, isCarry: port == "FCI"}), append(nets, c.net(port))
				fanOut[c.net(port)]++
			}
		}
	}
	for i := range n.arcs {
		n.arcs[i].fanOut = fanOut[nets[i]]
	}
}

func (n *netlist) findUnits(drivers map[int]*cell) error {
	numbers := map[string]int32{}
	number := func(parts ...any) int32 {
		key := fmt.Sprintln(parts...)
		if numbers[key] == 0 {
			numbers[key] = int32(len(numbers) + 1)
		}
		return numbers[key]
	}
	isPaired := func(c *cell) bool { return c.Type == flipFlopType && c.net("DI") != 0 }
	for _, c := range n.cells {
		if !isPaired(c) {
			c.unit, n.units = int32(len(n.units)), append(n.units, unit{main: c})
		}
	}
	for _, c := range n.cells {
		if isPaired(c) {
			c.unit = drivers[c.net("DI")].unit
		}
		u, p := &n.units[c.unit], c.Parameters
		switch {
		case c.Type == flipFlopType:
			u.flipFlop, u.enable = c, number(c.net("CE"), p["CEMUX"], p["GSR"])
			u.reset = number(c.net("CLK"), p["CLKMUX"], c.net("LSR"), p["LSRMUX"], p["SRMODE"] == "ASYNC")
		case c.Type == lutType && (!c.isCarry() && p["MODE"] != "" && p["MODE"] != "LOGIC" || c.net("M") != 0):
			return errors.New("it has LUT RAM or wide multiplexers, which must be left out of the synthesis")
		}
		for _, port := range [...]string{"A", "B", "C", "D", "M"} {
			u.pins += int8(min(c.net(port), 1))
		}
	}
	n.findChains()
	return nil
}

func (n *netlist) findChains() {
	next := map[*cell]*cell{}
	for _, a := range n.arcs {
		if a.isCarry {
			next[a.from] = a.to
		}
	}
	for _, first := range n.cells {
		if !first.isCarry() || first.net("FCI") != 0 {
			continue
		}
		var chain []int32
		for c := first; c != nil; c = next[c] {
			chain, n.units[c.unit].chain = append(chain, c.unit), int32(len(n.chains)+1)
		}
		n.chains = append(n.chains, chain)
	}
}
