package codeblue

// A treeWalk is the state of the model's perft.
type treeWalk struct {
	walking, done bool
	plies         uint8
	underpromotes bool // the node's move is to be made again, with a lesser piece
	leaves        uint64
}

// cyclesPerPoll is the time that passes with a look at the walk, so that it ends even
// behind a bus that hides Idle.
const cyclesPerPoll = 1 << 14

func (m *Model) startWalk(plies uint8) {
	m.walk = treeWalk{walking: plies != 0 && m.loaded, plies: plies}
	if m.walk.walking {
		m.writeState(stateResetDepth | stateResetNode)
	}
}

// Idle implements chip.Idler.
func (m *Model) Idle(cycles int) error {
	m.advance(cycles)
	return nil
}

func (m *Model) advance(cycles int) {
	for end := m.cycles + uint64(cycles); m.walk.walking && m.cycles < end; {
		if !m.descend() {
			m.ascend()
		}
	}
}

// descend makes the node's next move, and reports whether to go on below it.
func (m *Model) descend() bool {
	w, n := &m.walk, &m.nodes[m.depth]
	if !w.underpromotes {
		if _, found := m.generate(n, 0); !found {
			return false
		}
	}
	w.underpromotes = false
	switch reply := m.make(n); {
	case reply.isMove() && m.depth == w.plies:
		w.leaves++
	case reply.isMove():
		return true
	case reply.special() == replyRefused:
		w.walking = false
		return true
	case m.depth != w.plies:
		m.cycles++ // BACK_OUT
	}
	return false
}

func (m *Model) ascend() {
	if !m.unmake() {
		m.walk.walking, m.walk.done = false, true
	} else if n := &m.nodes[m.depth]; n.Special() == movePromotion && n.Promotion != 0 {
		n.Promotion--
		m.walk.underpromotes = true
	}
}
