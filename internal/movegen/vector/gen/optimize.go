package main

import "slices"

// uses returns how often each node's result is needed, directly or not, by a store.
func uses(nodes []*node) map[*node]int {
	count := map[*node]int{}
	for _, n := range slices.Backward(nodes) {
		if n.writes() || count[n] > 0 {
			for _, in := range n.inputs() {
				count[in]++
			}
		}
	}
	return count
}

// prune drops what no store needs, and the reads, which are emitted on demand.
func prune(nodes []*node) []*node {
	count := uses(nodes)
	return slices.DeleteFunc(nodes, func(n *node) bool { return n.reads() || !n.writes() && count[n] == 0 })
}

// fuse folds logic that is used once into the logic that uses it, wherever the
// two have at most three inputs between them: AVX-512 does that in one instruction.
func fuse(nodes []*node) {
	count := uses(nodes)
	for _, n := range nodes {
		for _, in := range slices.Clone(n.inputs()) {
			if n.logic() && in.logic() && count[in] == 1 {
				absorb(n, in)
			}
		}
	}
}

func absorb(outer, inner *node) {
	var leaves []*node
	for _, in := range slices.Concat(outer.inputs(), inner.inputs()) {
		if in != inner && !slices.Contains(leaves, in) {
			leaves = append(leaves, in)
		}
	}
	if len(leaves) > 3 {
		return
	}
	for len(leaves) < 3 {
		leaves = append(leaves, leaves[0])
	}
	columns := truthColumns([3]*node(leaves))
	columns[inner] = truthTable(inner, columns)
	*outer = node{op: opTernary, args: [3]*node(leaves), imm: int(truthTable(outer, columns))}
}

// truthColumns gives three inputs their values in the eight rows of a truth table.
func truthColumns(inputs [3]*node) map[*node]uint8 {
	return map[*node]uint8{inputs[0]: 0xf0, inputs[1]: 0xcc, inputs[2]: 0xaa}
}

// truthTable evaluates a logic node in all eight rows at once.
func truthTable(n *node, columns map[*node]uint8) (table uint8) {
	a, b, c := columns[n.args[0]], columns[n.args[1]], columns[n.args[2]]
	switch n.op {
	case opAnd:
		return a & b
	case opOr:
		return a | b
	case opXor:
		return a ^ b
	case opClear:
		return a &^ b
	}
	for row := range 8 {
		entry := a>>row&1<<2 | b>>row&1<<1 | c>>row&1
		table |= uint8(n.imm) >> entry & 1 << row
	}
	return table
}
