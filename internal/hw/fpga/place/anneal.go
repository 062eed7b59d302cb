package place

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A link is an arc as one of its units sees it.
type link struct {
	other  int32
	weight float32
}

// An annealer lowers the sum of all arcs' lengths, each times its weight.
type annealer struct {
	*grid
	rng    *rand.PCG
	timing *timing

	links []link
	first []int32    // by unit, of its links
	ends  [][2]int32 // by arc, its two links, or -1
	// An arc's weight is its share of its net's wire, and its criticality of late.
	shares, criticalities []float32

	movable     []int32
	temperature float32
	reach       int // how far a move may go
}

// The schedule, in units of a tile's length on an arc of weight 1, and what timing counts for.
const (
	hottest, coldest = 100.0, 0.5
	timingWeight     = 0.4 // of all critical arcs together, against the wire of all
	lastExponent     = 18
)

func newAnnealer(n *netlist, seed uint64) (a *annealer, err error) {
	a = &annealer{rng: rand.NewPCG(seed, 0), timing: newTiming(n), first: make([]int32, len(n.units)+1), reach: width}
	if a.grid, err = newGrid(n, a.random); err != nil {
		return nil, err
	}
	a.ends, a.shares, a.criticalities = make([][2]int32, len(n.arcs)), make([]float32, len(n.arcs)), make([]float32, len(n.arcs))
	pulls := func(c *arc) bool { return !c.isCarry && c.from.unit != c.to.unit }
	for i := range n.arcs {
		if c := &n.arcs[i]; pulls(c) {
			a.first[c.from.unit+1]++
			a.first[c.to.unit+1]++
		}
	}
	for id := range n.units {
		a.first[id+1] += a.first[id]
	}
	a.links = make([]link, a.first[len(n.units)])
	next := slices.Clone(a.first)
	for i := range n.arcs {
		c := &n.arcs[i]
		a.ends[i] = [2]int32{-1, -1}
		if pulls(c) {
			a.ends[i] = [2]int32{next[c.from.unit], next[c.to.unit]}
			a.links[a.ends[i][0]].other, a.links[a.ends[i][1]].other = c.to.unit, c.from.unit
			next[c.from.unit]++
			next[c.to.unit]++
			a.shares[i] = float32(1 / math.Sqrt(float64(c.fanOut))) // a net's sinks share much of its wire
		}
	}
	for id, u := range n.units {
		// Of a chain, its first unit stands for it, and so does one in each tile beyond.
		isLogic := u.main.Type == lutType || u.main.Type == flipFlopType
		if u.chain != 0 && a.tile(a.at[id]).units[0] == int32(id) || u.chain == 0 && (isLogic || a.banks[u.main.Type] != nil) {
			a.movable = append(a.movable, int32(id))
		}
	}
	return a, nil
}

func (a *annealer) random(n int) int { return int(a.rng.Uint64() >> 32 * uint64(n) >> 32) }

// run cools step by step. Each step weighs the arcs anew, and sets the reach so that about a quarter of the moves are kept.
func (a *annealer) run(ctx context.Context, o Options) error {
	const steps, wantedPart, lastPart = 1000, 0.25, 0.9
	reach, best := float64(a.reach), float32(math.Inf(1))
	var kept grid
	for step := range steps + 1 {
		done := float64(step) / steps
		period := a.weigh(done)
		if done >= lastPart && period < best {
			best, kept = period, a.snapshot()
		}
		o.Progress(done, float64(period))
		if ctx.Err() != nil || step == steps {
			break
		}
		a.temperature = float32(hottest * math.Pow(coldest/hottest, done))
		moves, accepted := o.Effort*len(a.movable), 0
		for range moves {
			if a.move(a.movable[a.random(len(a.movable))]) {
				accepted++
			}
		}
		reach = min(max(reach*(1-wantedPart+float64(accepted)/float64(moves)), 2), width)
		a.reach = int(reach)
	}
	*a.grid = kept
	return ctx.Err()
}

func (g *grid) snapshot() grid {
	kept := *g
	kept.banks = map[string]*bank{}
	for kind, b := range g.banks {
		kept.banks[kind] = &bank{b.sites, slices.Clone(b.units)}
	}
	return kept
}

// weigh returns the longest path. As the placement cools, ever fewer arcs count as critical, and they count for more.
func (a *annealer) weigh(done float64) (period float32) {
	const memory = 0.9
	exponent := 2 + (lastExponent-2)*done
	var shares, criticalities float32
	period = a.timing.analyse(a.at, func(i int32, criticality float32) {
		a.criticalities[i] = memory*a.criticalities[i] + float32(math.Pow(float64(criticality), exponent))
		if a.ends[i][0] >= 0 {
			shares, criticalities = shares+a.shares[i], criticalities+a.criticalities[i]
		}
	})
	scale := timingWeight * shares / criticalities
	for i, ends := range a.ends {
		if ends[0] >= 0 {
			weight := a.shares[i] + scale*a.criticalities[i]
			a.links[ends[0]].weight, a.links[ends[1]].weight = weight, weight
		}
	}
	return period
}

// shift puts a unit at p, as far as the wires are concerned, and returns what that costs.
func (a *annealer) shift(id int32, p point) (cost float32) {
	old := a.at[id]
	for _, l := range a.links[a.first[id]:a.first[id+1]] {
		other := a.at[l.other]
		cost += l.weight * float32(p.distance(other)-old.distance(other))
	}
	a.at[id] = p
	return cost
}

// isKept is Metropolis' rule.
func (a *annealer) isKept(cost float32) bool {
	const hopeless = 16
	return cost <= 0 || cost < hopeless*a.temperature && float64(a.rng.Uint64()>>11)/(1<<53) < math.Exp(float64(-cost/a.temperature))
}

func (a *annealer) move(id int32) bool {
	from, u := a.at[id], &a.units[id]
	if !a.tile(from).isLogic {
		return a.moveBlock(id)
	}
	to := point{from.x + int16(a.random(2*a.reach+1)-a.reach), from.y + int16(a.random(2*a.reach+1)-a.reach)}
	switch {
	case to == from || uint16(to.x) >= width || uint16(to.y) >= height || !a.tile(to).isLogic:
		return false
	case u.chain != 0:
		chain := a.chains[u.chain-1]
		start := a.at[chain[0]]
		return a.swapSpans(start, point{start.x + to.x - from.x, to.y}, tilesOf(chain))
	}
	return a.tile(to).chain == 0 && a.moveUnit(id, from, to)
}

// moveUnit takes a unit to a free slot of a tile, or swaps it with what is there.
func (a *annealer) moveUnit(id int32, from, to point) bool {
	source, target := a.tile(from), a.tile(to)
	slot, other := min(int8(a.random(tileCells)), target.count), int32(-1)
	if slot == target.count && int(target.pins+a.units[id].pins) > mostPins {
		slot = int8(a.random(int(target.count)))
	}
	cost := a.shift(id, to)
	if slot < target.count {
		other = target.units[slot]
		cost += a.shift(other, from)
	}
	if a.isKept(cost) && a.accepts(target, slot, id) {
		if own := int8(slices.Index(source.units[:], id)); other < 0 {
			a.remove(source, own)
			a.put(to, slot, id)
			return true
		} else if a.accepts(source, own, other) {
			a.put(from, own, other)
			a.put(to, slot, id)
			return true
		}
	}
	a.at[id] = from
	if other >= 0 {
		a.at[other] = to
	}
	return false
}

// swapSpans moves a chain's tiles along their row or to another. What they displace takes the place that they leave.
func (a *annealer) swapSpans(from, to point, tiles int16) bool {
	if to.x < firstColumn || to.x+tiles-1 > lastColumn {
		return false
	}
	own := a.tile(from).chain
	isCut := func(left point) bool {
		chain := a.tile(left).chain
		return chain != 0 && chain != own && chain == a.tile(point{left.x + 1, left.y}).chain
	}
	if isCut(point{to.x - 1, to.y}) || isCut(point{to.x + tiles - 1, to.y}) {
		return false
	}
	// Where the spans overlap, the displaced tiles go round to the other end.
	displaced, back, others := to, from, tiles
	if step := to.x - from.x; to.y == from.y && step > 0 && step < tiles {
		displaced.x, others = from.x+tiles, step
	} else if to.y == from.y && step < 0 && -step < tiles {
		back.x, others = to.x+tiles, -step
	}
	cost := a.shiftSpan(a.span(from, tiles), to) + a.shiftSpan(a.span(displaced, others), back)
	if !a.isKept(cost) {
		a.shiftSpan(a.span(from, tiles), from)
		a.shiftSpan(a.span(displaced, others), displaced)
		return false
	}
	var room [16]tile
	moved := append(room[:0], a.span(from, tiles)...)
	copy(a.span(back, others), a.span(displaced, others))
	copy(a.span(to, tiles), moved)
	return true
}

func (a *annealer) shiftSpan(tiles []tile, to point) (cost float32) {
	for i := range tiles {
		for _, id := range tiles[i].units[:tiles[i].count] {
			cost += a.shift(id, point{to.x + int16(i), to.y})
		}
	}
	return cost
}

// moveBlock swaps a RAM or a multiplier with another site's, nearby in its row or in any other.
func (a *annealer) moveBlock(id int32) bool {
	b, from := a.banks[a.units[id].main.Type], a.site[id]
	reach := a.reach/2 + 2
	row, column := a.random(len(b.sites)/rowSites), int(from)%rowSites+a.random(2*reach+1)-reach
	to := int32(row*rowSites + column)
	if column < 0 || column >= rowSites || to == from {
		return false
	}
	other, cost := b.units[to], a.shift(id, b.sites[to].point)
	if other >= 0 {
		cost += a.shift(other, b.sites[from].point)
	}
	if !a.isKept(cost) {
		a.at[id] = b.sites[from].point
		if other >= 0 {
			a.at[other] = b.sites[to].point
		}
		return false
	}
	b.units[from], b.units[to], a.site[id] = other, id, to
	if other >= 0 {
		a.site[other] = from
	}
	return true
}
