package place

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// mostPins leaves a tile's wires room for the routes that pass it.
const mostPins = 22

// A tile holds some units, or a part of one carry chain, which runs to the right from a tile's first LUT.
type tile struct {
	units   [tileCells]int32
	count   int8
	pins    int8
	isLogic bool
	chain   int32
}

// A bank is the sites of one kind of block, with the unit on each, or -1.
type bank struct {
	sites []site
	units []int32
}

// A grid is a legal placement.
type grid struct {
	*netlist
	at    []point // by unit
	tiles [width * height]tile
	banks map[string]*bank
	site  []int32 // by unit, of a block
}

func (g *grid) tile(p point) *tile { return &g.tiles[int(p.y)*width+int(p.x)] }

// accepts reports whether a tile can hold a unit in that slot, which may be the one after its last.
func (g *grid) accepts(t *tile, slot int8, id int32) bool {
	u := &g.units[id]
	pins := int(t.pins + u.pins)
	if slot < t.count {
		pins -= int(g.units[t.units[slot]].pins)
	}
	if pins > mostPins || slot == tileCells {
		return false
	}
	if u.flipFlop == nil {
		return true
	}
	// Two flip-flops share a slice if they have one enable. LUTs alone fill the rest.
	var odd [tileCells]int32
	slices, unpaired := 1, append(odd[:0], u.enable)
	for i, other := range t.units[:t.count] {
		switch o := &g.units[other]; {
		case int8(i) == slot || o.flipFlop == nil:
		case o.reset != u.reset:
			return false
		default:
			var opened bool
			unpaired, opened = pairUp(unpaired, o.enable)
			if opened {
				slices++
			}
		}
	}
	return slices <= tileCells/2
}

func pairUp(unpaired []int32, enable int32) (_ []int32, opened bool) {
	if i := slices.Index(unpaired, enable); i >= 0 {
		return slices.Delete(unpaired, i, i+1), false
	}
	return append(unpaired, enable), true
}

// put fills a slot of the tile at p.
func (g *grid) put(p point, slot int8, id int32) {
	t := g.tile(p)
	if slot < t.count {
		t.pins -= g.units[t.units[slot]].pins
	} else {
		t.count++
	}
	t.units[slot], t.pins, g.at[id] = id, t.pins+g.units[id].pins, p
}

func (g *grid) remove(t *tile, slot int8) {
	t.pins -= g.units[t.units[slot]].pins
	t.count--
	t.units[slot] = t.units[t.count]
}

func tilesOf(chain []int32) int16 { return int16((len(chain) + tileCells - 1) / tileCells) }

var errFull = errors.New("the design has more logic than can be routed on the part")

// newGrid puts everything somewhere.
func newGrid(n *netlist, random func(int) int) (*grid, error) {
	g := &grid{netlist: n, at: make([]point, len(n.units)), site: make([]int32, len(n.units))}
	g.banks = map[string]*bank{ramType: {sites: ramSites()}, multiplierType: {sites: multiplierSites()}}
	for i := range g.tiles {
		g.tiles[i].isLogic = isLogic(point{int16(i % width), int16(i / width)})
	}
	somewhere := func(fits func(point) bool) (point, error) {
		for range 100 * len(g.tiles) {
			if p := (point{int16(random(width)), int16(random(height))}); g.tile(p).isLogic && fits(p) {
				return p, nil
			}
		}
		return point{}, errFull
	}
	for i, chain := range n.chains {
		start, err := somewhere(func(p point) bool {
			return p.x+tilesOf(chain)-1 <= lastColumn && !slices.ContainsFunc(g.span(p, tilesOf(chain)), func(t tile) bool { return t.chain != 0 })
		})
		if err != nil {
			return nil, err
		}
		for j, id := range chain {
			p := point{start.x + int16(j/tileCells), start.y}
			g.put(p, int8(j%tileCells), id)
			g.tile(p).chain = int32(i + 1)
		}
	}
	for id := range int32(len(n.units)) {
		switch c := n.units[id].main; {
		case n.units[id].chain != 0:
		case c.Type == lutType || c.Type == flipFlopType:
			p, err := somewhere(func(p point) bool { return g.tile(p).chain == 0 && g.accepts(g.tile(p), g.tile(p).count, id) })
			if err != nil {
				return nil, err
			}
			g.put(p, g.tile(p).count, id)
		case g.banks[c.Type] != nil:
			b := g.banks[c.Type]
			if len(b.units) == len(b.sites) {
				return nil, fmt.Errorf("the design has more than %d cells of the type %s", len(b.sites), c.Type)
			}
			g.site[id], g.at[id], b.units = int32(len(b.units)), b.sites[len(b.units)].point, append(b.units, id)
		default:
			if _, err := fmt.Sscanf(cmp.Or(c.Attributes["BEL"], c.Attributes["NEXTPNR_BEL"]), "X%d/Y%d/", &g.at[id].x, &g.at[id].y); err != nil {
				return nil, fmt.Errorf("a cell of the type %s has no site", c.Type)
			}
		}
	}
	for _, b := range g.banks {
		b.units = append(b.units, slices.Repeat([]int32{-1}, len(b.sites)-len(b.units))...)
	}
	return g, nil
}

func (g *grid) span(p point, tiles int16) []tile { return g.tiles[int(p.y)*width+int(p.x):][:tiles] }

// assignSites gives every cell its site, but those that nextpnr has given one.
func (g *grid) assignSites() {
	for _, b := range g.banks {
		for i, id := range b.units {
			if id >= 0 {
				g.units[id].main.site = b.sites[i].name
			}
		}
	}
	for i := range g.tiles {
		for slot, id := range g.arrange(&g.tiles[i]) {
			if id < 0 {
				continue
			}
			slice, u := fmt.Sprintf("X%d/Y%d/SLICE%c.", i%width, i/width, 'A'+slot/2), &g.units[id]
			u.main.site = fmt.Sprint(slice, "K", slot%2)
			if u.flipFlop != nil {
				u.flipFlop.site = fmt.Sprint(slice, "FF", slot%2)
			}
		}
	}
}

// arrange returns a tile's units by slot, with -1 for none, so that the flip-flops of a slice have one enable.
func (g *grid) arrange(t *tile) []int32 {
	if t.chain != 0 {
		return t.units[:t.count]
	}
	units := slices.Clone(t.units[:t.count])
	slices.SortStableFunc(units, func(a, b int32) int { return int(g.units[b].enable - g.units[a].enable) })
	var slots []int32
	for _, id := range units {
		enable := g.units[id].enable
		if free := slices.Index(slots, -1); enable == 0 && free >= 0 {
			slots[free] = id
			continue
		}
		if enable != 0 && len(slots)%2 == 1 && g.units[slots[len(slots)-1]].enable != enable {
			slots = append(slots, -1)
		}
		slots = append(slots, id)
	}
	return slots
}
